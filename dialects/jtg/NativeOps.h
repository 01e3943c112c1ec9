// The math ops that C has names for, from NativeOps.td.

#ifndef JTG_DIALECTS_JTG_NATIVEOPS_H
#define JTG_DIALECTS_JTG_NATIVEOPS_H

#include "mlir/IR/Operation.h"

namespace mlir::jtg {

struct NativeOp {
  /// Such as `math.powf`.
  const char *op;
  /// What C calls the `double` form, such as `pow`.
  const char *name;
  unsigned arity;
  /// The math library's function that the op stands for; empty if it is exact.
  const char *function;

  bool isExact() const { return StringRef(function).empty(); }
};

ArrayRef<NativeOp> allNativeOps();

/// The row for `op`, or null.
const NativeOp *findNativeOp(Operation *op);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_JTG_NATIVEOPS_H
