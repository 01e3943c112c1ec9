#include "passes/Passes.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/lower/OpaqueZero.h"
#include "passes/utils/Entries.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_HIDELOOPSTEPSPASS
#include "passes/Passes.h.inc"

/// The constant step of `counter`, if the loop's test is of that and it may
/// wrap.
static OpOperand *wrappingStep(scf::WhileOp loop, BlockArgument counter) {
  Value next = loop.getYieldOp().getOperand(counter.getArgNumber());
  if (auto forwarded = dyn_cast<BlockArgument>(next);
      forwarded && forwarded.getOwner() == loop.getAfterBody())
    next = loop.getConditionOp().getArgs()[forwarded.getArgNumber()];
  Operation *op = next.getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::SubIOp>(op) ||
      cast<arith::ArithIntegerOverflowFlagsInterface>(op).hasNoSignedWrap())
    return nullptr;
  // A step of one cannot jump over the end.
  int64_t step = getConstantIntValue(op->getOperand(1)).value_or(1);
  if (step == 1 || step == -1)
    return nullptr;
  for (const Fact &fact : factsFrom(loop.getConditionOp().getCondition(), true))
    for (Value tested : {fact.lhs, fact.rhs})
      if (tested == counter || tested == next)
        return &op->getOpOperand(1);
  return nullptr;
}

/// Whether a counter that does not wrap may still start 2^31 or more from its
/// end.
static bool mayReachFar(scf::ForOp loop, RangeAnalysis &ranges) {
  if (!loop.getStep().getType().isInteger(32) ||
      getConstantIntValue(loop.getStep()).value_or(1) == 1)
    return false;
  Range first = ranges.rangeOf(loop.getLowerBound(), loop->getBlock());
  int64_t end = getConstantIntValue(loop.getUpperBound()).value_or(INT32_MAX);
  LaunchAlgebra &algebra = ranges.getAlgebra();
  return !first.assumptions.empty() ||
         !algebra.alwaysLessEqual(algebra.constant(end - INT32_MAX), first.low);
}

static void hide(OpOperand &step) {
  CodeBuilder b(step.getOwner());
  step.set(b.add(opaqueZero(b), step.get()));
}

namespace {

struct HideLoopSteps : impl::HideLoopStepsPassBase<HideLoopSteps> {
  void runOnOperation() override {
    if (isForCpu(getOperation()))
      return;
    RangeAnalysis ranges(getOperation());
    SmallVector<scf::ForOp> farReaching;
    getOperation().walk([&](scf::ForOp loop) {
      if (mayReachFar(loop, ranges))
        farReaching.push_back(loop);
    });
    getOperation().walk([](scf::WhileOp loop) {
      for (BlockArgument counter : loop.getBeforeArguments())
        if (OpOperand *step = wrappingStep(loop, counter);
            step && counter.getType().isInteger(32))
          hide(*step);
    });
    for (scf::ForOp loop : farReaching)
      hide(loop.getStepMutable());
  }
};

} // namespace
} // namespace mlir::jtg
