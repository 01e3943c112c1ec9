#include "passes/Builder.h"
#include "passes/Passes.h"
#include "passes/analysis/RangeAnalysis.h"
#include "passes/analysis/ValueFlow.h"
#include "passes/optimize/Unroll.h"
#include "passes/structure/LoopPatterns.h"
#include "passes/structure/Simplify.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_COUNTLOOPSPASS
#include "passes/Passes.h.inc"

static bool readsFixedMemory(LoadOp load, KernelOp kernel) {
  BlockArgument array = asParameter(withoutMembers(load.getMemory()));
  return array && load.getUnchecked() &&
         kernel.getArgAttr(array.getArgNumber(), parameter::readOnly) &&
         kernel.getArgAttr(array.getArgNumber(), parameter::noAlias);
}

/// The test runs at least once, so a bound such as `start[row + 1]` is read
/// anyway, unless something before it faults.
static LogicalResult hoistBound(scf::WhileOp loop, PatternRewriter &rewriter) {
  for (Operation &op : *loop.getBeforeBody()) {
    if (auto load = dyn_cast<LoadOp>(op);
        load && readsFixedMemory(load, loop->getParentOfType<KernelOp>()) &&
        loop.isDefinedOutsideOfLoop(load.getMemory()) &&
        loop.isDefinedOutsideOfLoop(load.getIndex())) {
      rewriter.moveOpBefore(load, loop);
      return success();
    }
    if (!isPure(&op))
      break;
  }
  return rewriter.notifyMatchFailure(loop, "the test reads nothing fixed");
}

/// Whether `value` is the same in every turn.
static bool isInvariant(Value value, scf::ForOp loop, unsigned depth = 6) {
  Operation *op = value.getDefiningOp();
  return loop.isDefinedOutsideOfLoop(value) ||
         (depth > 0 &&
          isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                          arith::MaxSIOp>(op) &&
          llvm::all_of(op->getOperands(), [&](Value operand) {
            return isInvariant(operand, loop, depth - 1);
          }));
}

static void hoist(Value value, scf::ForOp loop, PatternRewriter &rewriter) {
  if (loop.isDefinedOutsideOfLoop(value))
    return;
  for (Value operand : value.getDefiningOp()->getOperands())
    hoist(operand, loop, rewriter);
  rewriter.moveOpBefore(value.getDefiningOp(), loop);
  // It now runs even if the loop does not, where nothing says that it fits.
  rewriter.modifyOpInPlace(value.getDefiningOp(),
                           [&] { forgetNoWrap(value.getDefiningOp()); });
}

/// A variable that each turn moves by the same amount, as in `a[next++]`, is a
/// function of the counter. Both forms wrap alike.
static LogicalResult deriveFromCounter(scf::ForOp loop,
                                       PatternRewriter &rewriter) {
  if (!countsByOnes(loop))
    return rewriter.notifyMatchFailure(loop, "it does not count by ones");
  for (auto [first, carried, next, last] :
       llvm::zip(loop.getInitArgs(), loop.getRegionIterArgs(),
                 loop.getYieldedValues(), loop.getResults())) {
    auto sum = next.getDefiningOp<arith::AddIOp>();
    if (!sum || !sum.getType().isInteger(32) ||
        !llvm::is_contained(sum->getOperands(), carried))
      continue;
    Value step = sum.getLhs() == carried ? sum.getRhs() : sum.getLhs();
    if (!isInvariant(step, loop))
      continue;
    hoist(step, loop, rewriter);
    CodeBuilder b(loop.getLoc(), rewriter);
    auto valueAt = [&, start = first](Value counter) {
      return b.add(start, b.mul(b.sub(counter, loop.getLowerBound()), step));
    };
    b.setInsertionPoint(loop);
    rewriter.replaceAllUsesWith(
        last, valueAt(b.max(loop.getUpperBound(), loop.getLowerBound())));
    b.setInsertionPointToStart(loop.getBody());
    rewriter.replaceAllUsesWith(carried, valueAt(loop.getInductionVar()));
    return success();
  }
  return rewriter.notifyMatchFailure(loop, "nothing follows the counter");
}

/// Shows that an index such as `row * n + column` names one element throughout.
static LogicalResult hoistStoreIndex(StoreOp store, PatternRewriter &rewriter) {
  auto loop = dyn_cast<scf::ForOp>(store->getParentOp());
  if (!loop || loop.isDefinedOutsideOfLoop(store.getIndex()) ||
      !isInvariant(store.getIndex(), loop))
    return rewriter.notifyMatchFailure(store, "its index cannot move");
  hoist(store.getIndex(), loop, rewriter);
  return success();
}

/// Makes `for` loops of those whose counter could wrap only in odd launches.
static void countUnderGuard(KernelOp entry) {
  RangeAnalysis ranges(entry);
  LaunchAlgebra &algebra = ranges.getAlgebra();
  SmallVector<scf::WhileOp> proven;
  entry.walk([&](scf::WhileOp loop) {
    std::optional<CountedLoop> counted = matchCountedLoop(loop);
    if (!counted)
      return;
    Range bound = ranges.rangeOf(counted->bound, loop->getBlock());
    if (!ranges.assume(
            algebra.lessEqual(bound.high, algebra.constant(counted->safeBound)),
            bound.assumptions))
      return;
    for (ExprAttr condition : bound.assumptions)
      entry.addGuard(condition);
    proven.push_back(loop);
  });
  // Only now, as the analysis remembers values.
  IRRewriter rewriter(entry.getContext());
  for (scf::WhileOp loop : proven)
    if (std::optional<CountedLoop> counted = matchCountedLoop(loop))
      convertToFor(loop, *counted, rewriter);
}

namespace {

struct CountLoops : impl::CountLoopsPassBase<CountLoops> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet own(context);
    populateLoopPatterns(own);
    own.add(hoistBound).add(deriveFromCounter).add(hoistStoreIndex);
    patterns = withExactCanonicalization(std::move(own));
    return success();
  }

  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!entry.getSpecializes())
      return;
    countUnderGuard(entry);
    simplify(entry, patterns);
  }

  FrozenRewritePatternSet patterns;
};

} // namespace
} // namespace mlir::jtg
