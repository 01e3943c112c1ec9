#include "dialects/utils/Target.h"
#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/schedule/source/LoopSplit.h"
#include "passes/utils/Entries.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_ADDCPUENTRYPASS
#include "passes/Passes.h.inc"

/// The taps of a small stencil and the channels of a pixel then have constant
/// offsets, and share their index arithmetic.
static void unrollIfTiny(scf::ForOp loop) {
  constexpr int64_t mostIterations = 5;
  constexpr int64_t mostOperations = 256;
  int64_t iterations = constantIterationsOf(loop).value_or(0);
  if (iterations < 1 || iterations > mostIterations || needsWholeGroup(loop) ||
      contains<PrintfOp, AllocOp>(loop))
    return;
  int64_t operations = 0;
  loop.getBody()->walk([&](Operation *) { ++operations; });
  if (iterations * operations <= mostOperations)
    unrollWhole(loop);
}

/// Lanes run both sides of a branch anyway, and a `select` shows a clamp such
/// as `x > 0 ? x - 1 : 0` for what it is.
static void flattenIfTiny(scf::IfOp branch) {
  constexpr size_t mostOperations = 6;
  auto isTiny = [](Block *arm) {
    return llvm::hasNItemsOrLess(*arm, mostOperations) &&
           llvm::all_of(arm->without_terminator(), [](Operation &op) {
             return isa<arith::ArithDialect>(op.getDialect()) && isPure(&op) &&
                    !isa<arith::DivFOp, arith::RemFOp, arith::DivSIOp,
                         arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op);
           });
  };
  if (branch.getNumResults() == 0 ||
      !llvm::all_of(branch.getResultTypes(), isPrimitive) ||
      !isTiny(branch.thenBlock()) || !isTiny(branch.elseBlock()))
    return;
  for (Block *arm : {branch.thenBlock(), branch.elseBlock()})
    for (Operation &op :
         llvm::make_early_inc_range(arm->without_terminator())) {
      forgetNoWrap(&op);
      op.moveBefore(branch);
    }
  CodeBuilder b(branch);
  for (auto [result, yes, no] :
       llvm::zip_equal(branch.getResults(), branch.thenYield().getResults(),
                       branch.elseYield().getResults()))
    result.replaceAllUsesWith(b.select(branch.getCondition(), yes, no));
  branch.erase();
}

/// Makes `for (i = s; i < s + n; i++)` count from a fixed start, so that it has
/// the same bounds for all work-items if `n` is the same. One for which it runs
/// at all has `n` iterations, as an unsigned number.
static void alignIterations(scf::ForOp loop) {
  Value start = loop.getLowerBound();
  auto end = loop.getUpperBound().getDefiningOp<arith::AddIOp>();
  if (!countsByOnes(loop) || !end ||
      !llvm::is_contained(end.getOperands(), start) || needsWholeGroup(loop) ||
      !dependsOn(start, llvm::IsaPred<GlobalIdOp>))
    return;
  Value count = end.getLhs() == start ? end.getRhs() : end.getLhs();
  CodeBuilder b(loop);
  Value least = b.i32(INT32_MIN);
  Value offset = b.sub(start, least);
  loop.setLowerBound(least);
  loop.setUpperBound(b.add(count, least));
  scf::IfOp runs = b.choose(
      loop.getResultTypes(), b.compare(start, Predicate::slt, end),
      [&] { return SmallVector<Value>(loop.getResults()); },
      [&] { return SmallVector<Value>(loop.getInitArgs()); });
  loop->moveBefore(runs.thenYield());
  loop->replaceUsesWithIf(runs.getResults(), [&](OpOperand &use) {
    return use.getOwner() != runs.thenYield();
  });
  b.setInsertionPointToStart(loop.getBody());
  auto counter = arith::AddIOp::create(b, offset, loop.getInductionVar());
  loop.getInductionVar().replaceAllUsesExcept(counter, counter);
}

/// The device form does not know of `fastMath`, and so the last update of each
/// sum says that it may be regrouped.
static void markRegroupedSums(scf::ForOp loop) {
  for (auto [position, total] : llvm::enumerate(loop.getYieldedValues())) {
    auto update = total.getDefiningOp<arith::ArithFastMathInterface>();
    if (update && reductionAt(loop, position) == AtomicKind::Add)
      update->setAttr(
          update.getFastMathAttrName(),
          arith::FastMathFlagsAttr::get(
              loop.getContext(), update.getFastMathFlagsAttr().getValue() |
                                     arith::FastMathFlags::reassoc));
  }
}

namespace {

struct AddCpuEntry : impl::AddCpuEntryPassBase<AddCpuEntry> {
  void runOnOperation() override {
    for (KernelOp fast : llvm::to_vector(getOperation().getOps<KernelOp>())) {
      if (!fast.getSpecializes() || fast.getThreads())
        continue;
      auto copy = cast<KernelOp>(OpBuilder(fast).clone(*fast));
      nameAsEntry(copy, *fast.getEntry());
      copy.setTarget(cpuTarget.name);
      copy.removeRegistersAttr();
      copy.walk(flattenIfTiny);
      copy.walk(unrollIfTiny);
      copy.walk(alignIterations);
      copy.walk(markRegroupedSums);
    }
  }
};

} // namespace
} // namespace mlir::jtg
