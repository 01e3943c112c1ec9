// What outlasts one attempt at translating a kernel.

#ifndef JTG_LIB_IMPORT_SESSION_H
#define JTG_LIB_IMPORT_SESSION_H

#include "lib/import/Emitter.h"
#include "lib/import/ObjectGraph.h"

#include "llvm/ADT/StringSet.h"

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
  /// The links that are written, with the descriptor of what is stored.
  std::map<Member, std::string> stored;
  size_t storedClasses = 0;
  /// The labels of the fixed arrays whose index no unrolling makes a constant.
  llvm::StringSet<> indexedFreely;
  /// Whether one of the graph's objects is compared with a static constant.
  bool comparesStatics = false;

  size_t size() const {
    return compared.size() + mutated.size() + written.size() + pinsStatics +
           endless.size() + assigned.size() + stored.size() + storedClasses +
           indexedFreely.size() + comparesStatics;
  }
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_SESSION_H
