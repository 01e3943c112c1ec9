// When an emitter may promise its compiler that a pointer has no aliases.

#ifndef JTG_LIB_EMIT_RESTRICT_H
#define JTG_LIB_EMIT_RESTRICT_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// `jtg.noalias` speaks of the kernel's other parameters. C's `restrict` and
/// LLVM's `noalias` rule out other threads too, and so let an access cross a
/// barrier or a fence.
inline bool isRestrict(BlockArgument pointer) {
  auto kernel = cast<gpu::GPUFuncOp>(pointer.getOwner()->getParentOp());
  unsigned position = pointer.getArgNumber();
  if (!kernel.getArgAttr(position, parameter::noAlias))
    return false;
  if (kernel.getArgAttr(position, parameter::readOnly))
    return true;
  // NVIDIA's OpenCL compiler takes a choice between two such pointers for a
  // third that aliases neither.
  if (llvm::any_of(pointer.getUsers(), llvm::IsaPred<arith::SelectOp>))
    return false;
  return !kernel
              .walk([](Operation *op) {
                return isa<gpu::BarrierOp, FenceOp, RawOp>(op)
                           ? WalkResult::interrupt()
                           : WalkResult::advance();
              })
              .wasInterrupted();
}

/// NVIDIA's C compilers merge the loads of `c ? in[j] : out[i]` into one. If
/// `in` is restricted, that goes through a cache which misses stores to `out`.
inline bool isRestrictInC(BlockArgument pointer) {
  auto kernel = cast<gpu::GPUFuncOp>(pointer.getOwner()->getParentOp());
  auto isReadOnly = [&](Value memory) {
    auto argument = dyn_cast<BlockArgument>(memory);
    return argument &&
           kernel.getArgAttr(argument.getArgNumber(), parameter::readOnly);
  };
  auto findWritten = [&](LoadOp load) {
    Value memory = load.getMemory();
    return cast<PointerType>(memory.getType()).getSpace() == Space::Global &&
                   !isReadOnly(memory)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return isRestrict(pointer) &&
         !(isReadOnly(pointer) && kernel.walk(findWritten).wasInterrupted());
}

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_RESTRICT_H
