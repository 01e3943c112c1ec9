#include "dialects/utils/Unroll.h"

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

scf::ForOp unroll(scf::ForOp loop, unsigned factor) {
  if (!countsByOnes(loop))
    return {};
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
  return cast<scf::ForOp>(loop->getPrevNode());
}

void unrollWhole(scf::ForOp loop) {
  CodeBuilder b(loop);
  loop.replaceAllUsesWith(copyIterations(b, loop, loop.getLowerBound(),
                                         constantIterationsOf(loop).value_or(0),
                                         loop.getInitArgs()));
  loop.erase();
}

} // namespace mlir::jtg
