#include "dialects/utils/Builder.h"
#include "dialects/utils/Simplify.h"
#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/structure/LoopPatterns.h"
#include "passes/utils/LoopIndices.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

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

/// A variable that each iteration moves by the same amount, as in `a[next++]`,
/// is a function of the counter. Both forms wrap alike.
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
    auto valueFor = [&, start = first](Value counter) {
      return b.add(start, b.mul(b.sub(counter, loop.getLowerBound()), step));
    };
    b.setInsertionPoint(loop);
    rewriter.replaceAllUsesWith(
        last, valueFor(b.max(loop.getUpperBound(), loop.getLowerBound())));
    b.setInsertionPointToStart(loop.getBody());
    rewriter.replaceAllUsesWith(carried, valueFor(loop.getInductionVar()));
    return success();
  }
  return rewriter.notifyMatchFailure(loop, "nothing follows the counter");
}

/// `for (j = first; j >= last; j--)` gets a counter that rises from 0, where
/// the guard can keep the two ends less than 2^31 apart.
static void countUpwards(scf::WhileOp loop, KernelOp entry) {
  scf::ConditionOp test = loop.getConditionOp();
  auto compare = test.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!compare || !compare->hasOneUse() ||
      loop.getBeforeBody()->getOperations().size() != 2 ||
      compare->getNextNode() != test)
    return;
  Fact fact{compare.getLhs(), compare.getPredicate(), compare.getRhs()};
  fact = loop.isDefinedOutsideOfLoop(fact.lhs) ? fact.mirrored() : fact;
  auto counter = dyn_cast<BlockArgument>(fact.lhs);
  if (!counter || counter.getOwner() != loop.getBeforeBody() ||
      !counter.getType().isInteger(32) ||
      !loop.isDefinedOutsideOfLoop(fact.rhs) ||
      (fact.predicate != Predicate::sge && fact.predicate != Predicate::sgt) ||
      llvm::count(test.getArgs(), counter) != 1)
    return;
  size_t forwarded =
      llvm::find(test.getArgs(), counter) - test.getArgs().begin();
  Value current = loop.getAfterArguments()[forwarded];
  OpOperand &next = loop.getYieldOp()->getOpOperand(counter.getArgNumber());
  Operation *step = next.get().getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::SubIOp>(step) ||
      step->getOperand(0) != current ||
      getConstantIntValue(step->getOperand(1)) !=
          (isa<arith::AddIOp>(step) ? -1 : 1))
    return;

  OpOperand &initial = loop->getOpOperand(counter.getArgNumber());
  Value first = initial.get();
  RangeAnalysis ranges(entry);
  LaunchAlgebra &algebra = ranges.getAlgebra();
  Assumptions needs;
  for (Value end : {first, fact.rhs}) {
    Range range = ranges.rangeOf(end, loop->getBlock());
    addAssumptions(needs, range.assumptions);
    if (!ranges.assume(
            algebra.lessEqual(algebra.constant(1 - (1 << 30)), range.low),
            needs) ||
        !ranges.assume(
            algebra.lessEqual(range.high, algebra.constant((1 << 30) - 1)),
            needs))
      return;
  }
  for (ExprAttr condition : needs)
    entry.addGuard(condition);

  CodeBuilder b(loop);
  Value count =
      b.add(b.sub(first, fact.rhs), b.i32(fact.predicate == Predicate::sge));
  Value one = b.i32(1);
  initial.set(b.i32(0));
  compare.setPredicate(Predicate::slt);
  compare->setOperands({counter, count});
  auto mirror = [&](Value rising) {
    auto falling = arith::SubIOp::create(b, first, rising,
                                         arith::IntegerOverflowFlags::nsw);
    rising.replaceAllUsesExcept(falling, falling);
  };
  b.setInsertionPointAfter(loop);
  mirror(loop.getResult(forwarded));
  b.setInsertionPointToStart(loop.getAfterBody());
  mirror(current);
  next.set(b.add(current, one));
}

/// Makes `for` loops of those whose counter could wrap only in odd launches.
static void countUnderGuard(KernelOp entry) {
  RangeAnalysis ranges(entry);
  LaunchAlgebra &algebra = ranges.getAlgebra();
  SmallVector<scf::WhileOp> proven;
  entry.walk([&](scf::WhileOp loop) {
    std::optional<CountedLoop> counted = matchCountedLoop(loop);
    std::optional<int64_t> safe = counted ? counted->safeBound() : std::nullopt;
    if (!safe)
      return;
    Range bound = ranges.rangeOf(counted->bound, loop->getBlock());
    if (!ranges.assume(algebra.lessEqual(bound.high, algebra.constant(*safe)),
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
    own.add(hoistBound).add(deriveFromCounter);
    patterns = withExactCanonicalization(std::move(own));
    return success();
  }

  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!entry.getSpecializes())
      return;
    entry.walk([&](scf::WhileOp loop) { countUpwards(loop, entry); });
    countUnderGuard(entry);
    simplify(entry, patterns);
  }

  FrozenRewritePatternSet patterns;
};

} // namespace
} // namespace mlir::jtg
