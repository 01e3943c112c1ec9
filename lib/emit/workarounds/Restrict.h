// When an emitter may promise its compiler that a pointer has no aliases.

#ifndef JTG_LIB_EMIT_WORKAROUNDS_RESTRICT_H
#define JTG_LIB_EMIT_WORKAROUNDS_RESTRICT_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

class RestrictRules {
public:
  explicit RestrictRules(gpu::GPUFuncOp kernel) : kernel(kernel) {
    kernel.walk([&](Operation *op) {
      synchronizes |= isa<gpu::BarrierOp, FenceOp, RawOp>(op);
      if (auto load = dyn_cast<LoadOp>(op))
        loadsWritten |= spaceOf(load.getMemory().getType()) == Space::Global &&
                        !isReadOnly(load.getMemory());
    });
  }

  /// `jtg.noalias` speaks of the kernel's other parameters. C's `restrict` and
  /// LLVM's `noalias` rule out other threads too, and so let an access cross a
  /// barrier or a fence.
  bool allow(BlockArgument pointer) {
    if (!kernel.getArgAttr(pointer.getArgNumber(), parameter::noAlias))
      return false;
    // NVIDIA's OpenCL compiler (driver 580) takes a choice between two such
    // pointers for a third that aliases neither.
    return isReadOnly(pointer) ||
           (!synchronizes &&
            llvm::none_of(pointer.getUsers(), llvm::IsaPred<arith::SelectOp>));
  }

  /// NVIDIA's C compilers (driver 580, CUDA 13.0) merge the loads of `c ? in[j]
  /// : out[i]` into one. If `in` is restricted, that goes through a cache which
  /// misses stores to `out`.
  bool allowInC(BlockArgument pointer) {
    return allow(pointer) && !(isReadOnly(pointer) && loadsWritten);
  }

private:
  bool isReadOnly(Value memory) {
    auto argument = dyn_cast<BlockArgument>(memory);
    return argument &&
           kernel.getArgAttr(argument.getArgNumber(), parameter::readOnly);
  }

  gpu::GPUFuncOp kernel;
  bool synchronizes = false;
  bool loadsWritten = false;
};

/// C assumes that pointers to different types never overlap. But a host may
/// pass one memory as two types, and floats that take atomics are addressed as
/// integers while an alias of theirs is not.
inline bool mayOverlapAcrossTypes(FunctionOpInterface function) {
  // A driver may inline a helper beside any other access.
  if (!isa<gpu::GPUFuncOp>(*function))
    return true;
  llvm::SmallDenseSet<Type> types;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto slot = function.getArgAttrOfType<SlotAttr>(position, parameter::slot);
    if (slot && slot.getKind() == SlotKind::Array &&
        spaceOf(type) == Space::Global &&
        !function.getArgAttr(position, parameter::noAlias))
      types.insert(type);
  }
  return types.size() > 1;
}

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_WORKAROUNDS_RESTRICT_H
