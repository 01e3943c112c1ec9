#include "dialects/jtg/NativeOps.h"

namespace mlir::jtg {

#define GET_nativeOps_IMPL
#include "dialects/jtg/NativeOps.inc"

ArrayRef<NativeOp> allNativeOps() { return nativeOps; }

const NativeOp *findNativeOp(Operation *op) {
  const NativeOp *found = llvm::find_if(nativeOps, [&](const NativeOp &row) {
    return op->getName().getStringRef() == row.op;
  });
  return found == std::end(nativeOps) ? nullptr : found;
}

} // namespace mlir::jtg
