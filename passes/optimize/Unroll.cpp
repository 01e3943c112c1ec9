#include "passes/optimize/Unroll.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

bool countsByOnes(scf::ForOp loop) {
  return loop.getStep().getType().isInteger(32) &&
         getConstantIntValue(loop.getStep()) == 1;
}

std::optional<int64_t> constantIterationsOf(scf::ForOp loop) {
  std::optional<int64_t> first = getConstantIntValue(loop.getLowerBound());
  std::optional<int64_t> end = getConstantIntValue(loop.getUpperBound());
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  if (!first || !end || !step || !llvm::isInt<30>(*first) ||
      !llvm::isInt<30>(*end) || !llvm::isInt<30>(*step) || *step <= 0)
    return std::nullopt;
  return llvm::divideCeilSigned(std::max<int64_t>(*end - *first, 0), *step);
}

/// Gives the values that `count` iterations from `first` on leave.
static SmallVector<Value> copyIterations(CodeBuilder &b, scf::ForOp loop,
                                         Value first, int64_t count,
                                         ValueRange initial) {
  SmallVector<Value> carried(initial);
  for (int64_t done = 0; done < count; ++done) {
    IRMapping mapping;
    mapping.map(loop.getInductionVar(),
                b.addExact(first, b.mulExact(b.integer(done, first.getType()),
                                             loop.getStep())));
    mapping.map(loop.getRegionIterArgs(), carried);
    for (Operation &op : loop.getBody()->without_terminator())
      b.clone(op, mapping);
    for (auto [value, next] : llvm::zip(carried, loop.getYieldedValues()))
      value = mapping.lookupOrDefault(next);
  }
  return carried;
}

void unroll(scf::ForOp loop, unsigned factor) {
  if (!countsByOnes(loop))
    return;
  CodeBuilder b(loop);
  Value first = loop.getLowerBound();
  Value end = b.max(loop.getUpperBound(), first);
  // The count may wrap, but its low bits are right.
  Value middle = b.sub(end, b.both(b.sub(end, first), b.i32(factor - 1)));
  loop.getInitArgsMutable().assign(
      b.loop(first, middle, b.i32(factor), loop.getInitArgs(),
             [&](Value counter, ValueRange carried) {
               counter.setLoc(loop.getInductionVar().getLoc());
               return copyIterations(b, loop, counter, factor, carried);
             }));
  loop.setLowerBound(middle);
}

/// What the body adds to the counter that `compare` tests, if that is fixed.
static Value strideOf(scf::WhileOp loop, arith::CmpIOp compare) {
  auto counter = dyn_cast<BlockArgument>(compare.getLhs());
  if (!counter || counter.getOwner() != loop.getBeforeBody() ||
      !counter.getType().isInteger(32) ||
      compare.getPredicate() != Predicate::slt ||
      !loop.isDefinedOutsideOfLoop(compare.getRhs()))
    return {};
  auto next = loop.getYieldOp()
                  .getOperand(counter.getArgNumber())
                  .getDefiningOp<arith::AddIOp>();
  if (!next ||
      next.getLhs() != loop.getAfterArguments()[counter.getArgNumber()])
    return {};
  Operation *source = next.getRhs().getDefiningOp();
  if (source && loop->isAncestor(source) && source->getNumOperands() == 0 &&
      isPure(source))
    source->moveBefore(loop);
  return loop.isDefinedOutsideOfLoop(next.getRhs()) ? next.getRhs() : Value();
}

void unrollStrided(scf::WhileOp loop, unsigned factor) {
  scf::ConditionOp test = loop.getConditionOp();
  auto compare = dyn_cast<arith::CmpIOp>(loop.getBeforeBody()->front());
  if (!compare || compare->getNextNode() != test ||
      test.getCondition() != compare ||
      !llvm::equal(test.getArgs(), loop.getBeforeArguments()))
    return;
  Value stride = strideOf(loop, compare);
  if (!stride)
    return;
  // Below this limit, the counter stays under the end for `factor` iterations,
  // and does not wrap. Nothing lies below the least `int`.
  CodeBuilder b(loop);
  Type wide = b.getI64Type();
  auto widen = [&](Value value) {
    return b.createOrFold<arith::ExtSIOp>(wide, value);
  };
  Value least = b.integer(INT32_MIN, wide);
  Value room = b.sub(widen(compare.getRhs()),
                     b.mul(widen(stride), b.integer(factor - 1, wide)));
  Value limit = b.createOrFold<arith::TruncIOp>(
      b.getI32Type(), b.select(b.compare(stride, Predicate::sgt, b.i32(0)),
                               b.max(room, least), least));

  auto ahead = cast<scf::WhileOp>(b.clone(*loop));
  ahead.getBeforeBody()->front().setOperand(1, limit);
  scf::YieldOp yield = ahead.getYieldOp();
  b.setInsertionPoint(yield);
  for (unsigned done = 1; done < factor; ++done) {
    IRMapping mapping;
    mapping.map(loop.getAfterArguments(), yield.getOperands());
    for (Operation &op : loop.getAfterBody()->without_terminator())
      b.clone(op, mapping);
    yield->setOperands(
        llvm::map_to_vector(loop.getYieldOp().getOperands(), [&](Value next) {
          return mapping.lookupOrDefault(next);
        }));
  }
  loop.getInitsMutable().assign(ahead.getResults());
}

void unrollWhole(scf::ForOp loop) {
  CodeBuilder b(loop);
  loop.replaceAllUsesWith(copyIterations(b, loop, loop.getLowerBound(),
                                         constantIterationsOf(loop).value_or(0),
                                         loop.getInitArgs()));
  loop.erase();
}

} // namespace mlir::jtg
