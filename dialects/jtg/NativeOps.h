// The math ops that device libraries have, from NativeOps.td.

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
};

ArrayRef<NativeOp> allNativeOps();

/// The row for `op`, or null.
const NativeOp *findNativeOp(Operation *op);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_JTG_NATIVEOPS_H
