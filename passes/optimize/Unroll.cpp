#include "passes/optimize/Unroll.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

bool countsByOnes(scf::ForOp loop) {
  return loop.getStep().getType().isInteger(32) &&
         getConstantIntValue(loop.getStep()) == 1;
}

Value endOfWholeBatches(CodeBuilder &b, scf::ForOp loop, unsigned turns) {
  Value end = b.max(loop.getUpperBound(), loop.getLowerBound());
  // The count may wrap, but its low bits are right.
  Value count = b.sub(end, loop.getLowerBound());
  return b.sub(end, b.both(count, b.i32(turns - 1)));
}

void unroll(scf::ForOp loop, unsigned factor, TurnCopier copy) {
  if (!countsByOnes(loop))
    return;
  CodeBuilder b(loop);
  Value first = loop.getLowerBound();
  Value middle = endOfWholeBatches(b, loop, factor);
  auto unrolled =
      scf::ForOp::create(b, first, middle, b.i32(factor), loop.getInitArgs(),
                         [](OpBuilder &, Location, Value, ValueRange) {});
  unrolled.getInductionVar().setLoc(loop.getInductionVar().getLoc());
  b.inside(unrolled.getBody(), [&] {
    SmallVector<Value> carried(unrolled.getRegionIterArgs());
    for (unsigned turn = 0; turn < factor; ++turn) {
      IRMapping mapping;
      mapping.map(loop.getInductionVar(),
                  b.addExact(unrolled.getInductionVar(), b.i32(turn)));
      mapping.map(loop.getRegionIterArgs(), carried);
      for (Operation &op : loop.getBody()->without_terminator())
        if (copy)
          copy(b, op, turn, mapping);
        else
          b.clone(op, mapping);
      for (auto [value, next] : llvm::zip(carried, loop.getYieldedValues()))
        value = mapping.lookupOrDefault(next);
    }
    scf::YieldOp::create(b, carried);
  });
  loop.setLowerBound(middle);
  loop.getInitArgsMutable().assign(unrolled.getResults());
}

} // namespace mlir::jtg
