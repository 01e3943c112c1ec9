#include "lib/emit/cpu/DryRun.h"

#include "dialects/utils/Simplify.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/cpu/lanes/Rows.h"
#include "lib/emit/cpu/lanes/Weight.h"

namespace mlir::jtg::cpu {

/// Past this, a copy of what a work-item writes costs less than its checks.
static constexpr int64_t mostWeight = 400;

static bool isSharedWrite(Operation *op) {
  return isa<StoreOp, AtomicOp>(op) && op->use_empty() &&
         spaceOf(cast<AccessOpInterface>(op).getMemory().getType()) ==
             Space::Global;
}

static bool suitsDryRun(Operation *op, gpu::GPUFuncOp kernel) {
  if (isa<LoopLikeOpInterface>(op))
    return isBrief(op);
  auto access = dyn_cast<AccessOpInterface>(op);
  if (!access)
    return !isa<MathOp, gpu::BarrierOp, FenceOp>(op);
  auto array = dyn_cast<BlockArgument>(access.getMemory());
  return spaceOf(access.getMemory().getType()) != Space::Global ||
         (array &&
          kernel.getArgAttr(array.getArgNumber(), parameter::readOnly));
}

gpu::GPUFuncOp addDryRun(gpu::GPUFuncOp kernel) {
  if (!contains<RecordOp>(kernel) || !hasDistinctArrays(kernel) ||
      weightInside(kernel) > 4 * mostWeight)
    return nullptr;
  OpBuilder builder(kernel.getContext());
  builder.setInsertionPointAfter(kernel);
  auto copy = cast<gpu::GPUFuncOp>(builder.clone(*kernel));
  copy.setName((kernel.getName() + ::jtg::backend::cpu::dryRunSuffix).str());
  copy.walk([](Operation *op) {
    if (isSharedWrite(op))
      op->erase();
  });
  simplify(copy,
           withExactCanonicalization(RewritePatternSet(copy.getContext())));

  bool suits = weightInside(copy) <= mostWeight;
  copy.walk([&](Operation *op) { suits &= suitsDryRun(op, copy); });
  if (suits)
    return copy;
  copy.erase();
  return nullptr;
}

} // namespace mlir::jtg::cpu
