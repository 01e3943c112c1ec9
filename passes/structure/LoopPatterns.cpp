#include "passes/structure/LoopPatterns.h"

#include "dialects/utils/Builder.h"
#include "passes/analysis/integers/Conditions.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::jtg {

static SmallVector<Location> locationsOf(ValueRange values) {
  return llvm::map_to_vector(values,
                             [](Value value) { return value.getLoc(); });
}

static Block *addBlockLike(OpBuilder &builder, Region &region,
                           ValueRange arguments) {
  return builder.createBlock(&region, {}, arguments.getTypes(),
                             locationsOf(arguments));
}

scf::WhileOp convertToWhile(scf::ForOp loop) {
  CodeBuilder b(loop);
  SmallVector<Value> inits{loop.getLowerBound()};
  llvm::append_range(inits, loop.getInitArgs());
  auto result = scf::WhileOp::create(b, ValueRange(inits).getTypes(), inits);
  Block *body = loop.getBody();
  Block *test = addBlockLike(b, result.getBefore(), body->getArguments());
  scf::ConditionOp::create(
      b, b.compare(test->getArgument(0), Predicate::slt, loop.getUpperBound()),
      test->getArguments());

  result.getAfter().takeBody(loop.getRegion());
  b.setInsertionPoint(body->getTerminator());
  body->getTerminator()->insertOperands(
      0, b.add(body->getArgument(0), loop.getStep()));
  loop.replaceAllUsesWith(result.getResults().drop_front());
  loop.erase();
  return result;
}

/// Lifting leaves a loop's body in its test:
///
///   scf.while { %r = scf.if %c { body }; scf.condition(%c) %r } do { rest }
///   scf.while { scf.condition(%c) ... } do { body; rest }
static LogicalResult sinkLoopBody(scf::WhileOp loop,
                                  PatternRewriter &rewriter) {
  scf::ConditionOp test = loop.getConditionOp();
  Operation *last = test->getPrevNode();
  while (last && !isa<scf::IfOp>(last) && isPure(last))
    last = last->getPrevNode();
  auto branch = dyn_cast_if_present<scf::IfOp>(last);
  if (!branch)
    return rewriter.notifyMatchFailure(loop, "the test ends in no branch");
  bool continuesOnTrue = branch.getCondition() == test.getCondition();
  if (!continuesOnTrue &&
      !areOpposite(branch.getCondition(), test.getCondition()))
    return rewriter.notifyMatchFailure(loop,
                                       "the branch has its own condition");
  Region &body = branch->getRegion(continuesOnTrue ? 0 : 1);
  Region &leaving = branch->getRegion(continuesOnTrue ? 1 : 0);
  if (body.empty() ||
      (!leaving.empty() && !llvm::hasSingleElement(leaving.front())))
    return rewriter.notifyMatchFailure(loop,
                                       "the last iteration does work too");
  if (!llvm::all_of(branch->getUsers(),
                    [&](Operation *user) { return user == test; }))
    return rewriter.notifyMatchFailure(loop,
                                       "the test uses the body's results");

  auto forwardedThrough = [&](Region &side) {
    return llvm::map_to_vector(test.getArgs(), [&](Value value) {
      return value.getDefiningOp() == branch
                 ? side.front().back().getOperand(
                       cast<OpResult>(value).getResultNumber())
                 : value;
    });
  };
  SmallVector<Value> onExit = forwardedThrough(leaving);
  SmallVector<Value> onRepeat = forwardedThrough(body);
  SetVector<Value> forwarded;
  getUsedValuesDefinedAbove(body, forwarded);
  forwarded.insert_range(onExit);
  forwarded.insert_range(onRepeat);
  forwarded.remove_if([&](Value value) {
    return value.getParentBlock() != loop.getBeforeBody();
  });
  ValueRange passed = forwarded.getArrayRef();

  auto result = scf::WhileOp::create(rewriter, loop.getLoc(), passed.getTypes(),
                                     loop.getInits());
  Block *after = addBlockLike(rewriter, result.getAfter(), passed);
  rewriter.eraseOp(body.front().getTerminator());
  rewriter.mergeBlocks(&body.front(), after);
  rewriter.mergeBlocks(loop.getAfterBody(), after, onRepeat);
  for (auto [value, argument] : llvm::zip(passed, after->getArguments()))
    rewriter.replaceUsesWithIf(value, argument, [&](OpOperand &use) {
      return result.getAfter().isAncestor(use.getOwner()->getParentRegion());
    });
  rewriter.modifyOpInPlace(test, [&] { test.getArgsMutable().assign(passed); });
  rewriter.eraseOp(branch);
  rewriter.inlineRegionBefore(loop.getBefore(), result.getBefore(),
                              result.getBefore().end());

  IRMapping outside;
  outside.map(passed, result.getResults());
  for (Value &value : onExit)
    value = outside.lookupOrDefault(value);
  rewriter.replaceOp(loop, onExit);
  return success();
}

/// A loop's test runs at least once, so moving what it repeats out is free. It
/// shows that a bound such as `a.length - 1` is fixed.
static LogicalResult hoistFromTest(scf::WhileOp loop,
                                   PatternRewriter &rewriter) {
  bool moved = false;
  for (Operation &op :
       llvm::make_early_inc_range(loop.getBeforeBody()->without_terminator()))
    if (op.getNumRegions() == 0 && isPure(&op) &&
        llvm::all_of(op.getOperands(), [&](Value operand) {
          return loop.isDefinedOutsideOfLoop(operand);
        })) {
      rewriter.moveOpBefore(&op, loop);
      moved = true;
    }
  return success(moved);
}

std::optional<CountedLoop> matchCountedLoop(scf::WhileOp loop) {
  scf::ConditionOp test = loop.getConditionOp();
  auto compare = test.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!compare || !compare->hasOneUse() ||
      &loop.getBeforeBody()->front() != compare ||
      compare->getNextNode() != test)
    return std::nullopt;
  Fact fact{compare.getLhs(), compare.getPredicate(), compare.getRhs()};
  if (loop.isDefinedOutsideOfLoop(fact.lhs))
    fact = fact.mirrored();
  auto counter = dyn_cast<BlockArgument>(fact.lhs);
  bool inclusive = fact.predicate == Predicate::sle;
  if (!counter || counter.getOwner() != loop.getBeforeBody() ||
      counter.getType().getIntOrFloatBitWidth() < 32 ||
      !loop.isDefinedOutsideOfLoop(fact.rhs) ||
      (fact.predicate != Predicate::slt && !inclusive))
    return std::nullopt;

  auto next = loop.getYieldOp()
                  .getOperand(counter.getArgNumber())
                  .getDefiningOp<arith::AddIOp>();
  auto current = next ? dyn_cast<BlockArgument>(next.getLhs()) : nullptr;
  if (!current || current.getOwner() != loop.getAfterBody() ||
      test.getArgs()[current.getArgNumber()] != counter)
    return std::nullopt;

  if (!loop.isDefinedOutsideOfLoop(next.getRhs()))
    return std::nullopt;
  return CountedLoop{counter, fact.rhs, inclusive, next.getRhs()};
}

std::optional<int64_t> CountedLoop::safeBound() const {
  std::optional<int64_t> by = getConstantIntValue(step);
  if (!by || *by <= 0)
    return std::nullopt;
  int64_t largest = llvm::maxIntN(counter.getType().getIntOrFloatBitWidth());
  return largest - (*by - (inclusive ? 0 : 1));
}

/// Upstream's pattern for this ignores overflow, and gets the counter's final
/// value wrong. Here the counter is also carried, for as long as that is used.
void convertToFor(scf::WhileOp loop, const CountedLoop &counted,
                  RewriterBase &rewriter) {
  CodeBuilder b(loop.getLoc(), rewriter);
  b.setInsertionPoint(loop);
  Value end = counted.bound;
  if (counted.inclusive)
    end = b.add(end, b.integer(1, end.getType()));
  auto result = scf::ForOp::create(
      b, loop.getInits()[counted.counter.getArgNumber()], end, counted.step,
      loop.getInits(), [](OpBuilder &, Location, Value, ValueRange) {});
  result.getInductionVar().setLoc(counted.counter.getLoc());
  for (auto [carried, original] :
       llvm::zip(result.getRegionIterArgs(), loop.getBeforeArguments()))
    BlockArgument(carried).setLoc(original.getLoc());

  auto forwarded = [&](ValueRange carried, Value counter) {
    IRMapping mapping;
    mapping.map(loop.getBeforeArguments(), carried);
    if (counter)
      mapping.map(counted.counter, counter);
    return llvm::map_to_vector(
        loop.getConditionOp().getArgs(),
        [&](Value value) { return mapping.lookupOrDefault(value); });
  };
  rewriter.mergeBlocks(
      loop.getAfterBody(), result.getBody(),
      forwarded(result.getRegionIterArgs(), result.getInductionVar()));
  rewriter.replaceOp(loop, forwarded(result.getResults(), Value()));
}

static LogicalResult recoverFor(scf::WhileOp loop, PatternRewriter &rewriter) {
  std::optional<CountedLoop> counted = matchCountedLoop(loop);
  if (!counted || !counted->safeBound() ||
      getConstantIntValue(counted->bound)
              .value_or(llvm::maxIntN(
                  counted->bound.getType().getIntOrFloatBitWidth())) >
          counted->safeBound())
    return rewriter.notifyMatchFailure(loop, "no counter that cannot wrap");
  convertToFor(loop, *counted, rewriter);
  return success();
}

void populateLoopPatterns(RewritePatternSet &patterns) {
  patterns.add(sinkLoopBody).add(hoistFromTest).add(recoverFor);
}

} // namespace mlir::jtg
