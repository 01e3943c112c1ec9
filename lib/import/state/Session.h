// What outlasts one attempt at translating a kernel.

#ifndef JTG_LIB_IMPORT_STATE_SESSION_H
#define JTG_LIB_IMPORT_STATE_SESSION_H

#include "lib/import/program/ObjectGraph.h"
#include "lib/import/state/Emitter.h"

#include "llvm/ADT/StringSet.h"

#include <variant>

namespace mlir::jtg::importer {

struct Complaint {
  Location loc;
  Refusal refusal;
};

/// The rule of a complaint that no user sees. It has the loop around it
/// unrolled, and its message is the label of the array that asks for that.
inline constexpr StringLiteral unrollRule = "unroll";

/// What the translations into one module share.
struct Session {
  Session(const classfile::ClassPath &classPath, ModuleOp module)
      : program(classPath), statics(program),
        shapes(program, module.getContext()), tables(module) {}

  Program program;
  Statics statics;
  Shapes shapes;
  Tables tables;
  std::vector<Complaint> complaints;
  std::vector<Complaint> warnings;
  /// Null unless a running JVM has asked for the kernel.
  const ObjectGraph *graph = nullptr;
  GraphAnswer answer;
};

/// What a kernel turned out to do. Translation assumes that it does none of
/// this, and starts again when it learns better.
struct Findings {
  /// The immutable classes whose instances are compared by `==`.
  DenseSet<const Class *> compared;
  /// The kinds of buffer element that are changed through references.
  DenseSet<const Shape *> mutated;
  /// The parts of buffers' elements that are written.
  llvm::SetVector<const Shape *> written;
  /// Whether it needs, when compiling, the value of static state that is live.
  bool pinsStatics = false;
  /// The methods whose recursion did not end.
  DenseSet<const Method *> endless;

  /// A node of the graph, and one of its fields or links.
  using Member = std::pair<int32_t, std::string>;
  /// The numbers in single objects that are written.
  std::set<Member> assigned;
  /// The fields that are written through a choice among several nodes.
  llvm::StringSet<> assignedByChoice;
  /// What may be stored in each link that is written, and in each part of that.
  /// See StoredValues.h.
  using Alternative = std::variant<const Class *, const GraphNode *>;
  std::map<Member, std::vector<Alternative>> stored;
  size_t alternatives = 0;
  /// The labels of the fixed arrays whose index no unrolling makes a constant.
  llvm::StringSet<> indexedFreely;
  /// Whether a static constant is compared with one of the graph's objects, or
  /// stored in one.
  bool comparesStatics = false;

  size_t size() const {
    return compared.size() + mutated.size() + written.size() + pinsStatics +
           endless.size() + assigned.size() + assignedByChoice.size() +
           stored.size() + alternatives + indexedFreely.size() +
           comparesStatics;
  }
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_SESSION_H
