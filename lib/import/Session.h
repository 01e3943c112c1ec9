// What outlasts one attempt at translating a kernel.

#ifndef JTG_LIB_IMPORT_SESSION_H
#define JTG_LIB_IMPORT_SESSION_H

#include "lib/import/Emitter.h"

namespace mlir::jtg::importer {

struct Complaint {
  Location loc;
  Refusal refusal;
};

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

  size_t size() const {
    return compared.size() + mutated.size() + written.size() + pinsStatics;
  }
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_SESSION_H
