// Chooses how many work-items of an entry point run at a time.

#ifndef JTG_LIB_EMIT_CPU_PLAN_H
#define JTG_LIB_EMIT_CPU_PLAN_H

#include "lib/emit/cpu/builders/LaneBuilder.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg::cpu {

struct Plan {
  InstructionSet set = InstructionSet::Baseline;
  /// Of the code that is right for any work-items.
  unsigned lanes = 1;
  /// Of a copy that is tried first, has no mask to begin with, and speculates;
  /// 0 if there is none.
  unsigned interiorLanes = 0;
  /// The group size along x that suits the accesses.
  unsigned row = 0;
};

/// The less a function matters, the less code it gets. A fallback is `general`,
/// where there is a `fast`.
enum class Role : uint8_t { Main, DryRun, Fallback };

/// One for each instruction set that gains on the one before it, from the
/// baseline on.
SmallVector<Plan> planEntry(gpu::GPUFuncOp kernel, Role role);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_PLAN_H
