#include "passes/Builder.h"
#include "passes/Passes.h"
#include "passes/analysis/Conditions.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_HIDELOOPSTEPSPASS
#include "passes/Passes.h.inc"

/// A smaller step needs millions of turns to cross half of the `int` range.
static constexpr int64_t largeStep = 1024;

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

static void hide(OpOperand &step) {
  CodeBuilder b(step.getOwner());
  Value zero = arith::ShRUIOp::create(b, GlobalSizeOp::create(b, 0), b.i32(31));
  step.set(b.add(zero, step.get()));
}

namespace {

struct HideLoopSteps : impl::HideLoopStepsPassBase<HideLoopSteps> {
  void runOnOperation() override {
    getOperation().walk([](scf::WhileOp loop) {
      for (BlockArgument counter : loop.getBeforeArguments())
        if (OpOperand *step = wrappingStep(loop, counter);
            step && counter.getType().isInteger(32))
          hide(*step);
    });
    getOperation().walk([](scf::ForOp loop) {
      std::optional<int64_t> first = getConstantIntValue(loop.getLowerBound());
      if (loop.getStep().getType().isInteger(32) && first.value_or(-1) < 0 &&
          getConstantIntValue(loop.getStep()).value_or(0) >= largeStep)
        hide(loop.getStepMutable());
    });
  }
};

} // namespace
} // namespace mlir::jtg
