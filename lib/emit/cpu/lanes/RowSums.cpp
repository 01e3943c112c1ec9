// Under `fastMath`, a sum along each work-item's own row needs no transposing.
// The work-items take turns, and the lanes hold the iterations of one.

#include "lib/emit/cpu/lanes/Body.h"
#include "lib/emit/cpu/lanes/Weight.h"

#include "mlir/Transforms/RegionUtils.h"

namespace mlir::jtg::cpu {

/// So many registers of partial sums hide the latency of adding to them.
static constexpr unsigned registersOfSum = 4;

static bool mayRegroup(Value total) {
  auto update = total.getDefiningOp<arith::ArithFastMathInterface>();
  return update && update.getFastMathFlagsAttr() &&
         bitEnumContainsAll(update.getFastMathFlagsAttr().getValue(),
                            arith::FastMathFlags::reassoc);
}

bool Body::isRowSum(scf::ForOp loop) const {
  if (loop.getNumResults() == 0 ||
      !llvm::all_of(loop.getYieldedValues(), mayRegroup) ||
      llvm::any_of(loop.getRegionIterArgs(),
                   [&](Value total) { return shapes.isUniform(total); }))
    return false;
  Shapes along(loop);
  return llvm::all_of(loop.getBody()->without_terminator(), [&](Operation &op) {
    auto load = dyn_cast<LoadOp>(op);
    if (!load)
      return isPure(&op) && op.getNumRegions() == 0;
    Stride stride = along.strideOf(load.getIndex());
    return isa<BlockArgument>(load.getMemory()) &&
           shapes.isUniform(load.getMemory()) && (stride == 0 || stride == 1);
  });
}

Ir Body::sumWholeVectors(scf::ForOp loop, const Variables &totals, Ir from,
                         Ir to) {
  constexpr int64_t stripIterations = 2048;
  unsigned lanes = std::min(registersOfSum * registerBytesOf(b.set) / 4, 32U);
  Ir count = b.CreateAnd(
      b.CreateSub(b.CreateBinaryIntrinsic(llvm::Intrinsic::smax, to, from),
                  from),
      -int64_t{lanes});
  Ir end = b.CreateAdd(from, count);
  Variable next = b.variable(from);
  auto runStrip = [&] {
    Ir first = b.read(next);
    Ir length = b.CreateBinaryIntrinsic(
        llvm::Intrinsic::umin, b.CreateSub(end, first),
        llvm::ConstantInt::get(first->getType(), stripIterations));
    Ir last = b.CreateAdd(first, length);
    b.forEachLane([&](Ir lane) {
      for (auto [total, sum] :
           llvm::zip_equal(totals, sumInLane(loop, lane, lanes, first, last))) {
        Ir all = b.read(total);
        Ir own = b.CreateFAdd(b.CreateExtractElement(all, lane), sum);
        b.CreateStore(b.CreateInsertElement(all, own, lane), total);
      }
    });
    place.thread->spend(b, b.CreateMul(b.CreateZExt(length, b.getInt64Ty()),
                                       b.getInt64(weightInside(loop))));
    b.CreateStore(last, next);
    return b.CreateICmpNE(last, end);
  };
  b.when(b.CreateIsNotNull(count), [&] { b.doWhile(runStrip); });
  return end;
}

SmallVector<Ir> Body::sumInLane(scf::ForOp loop, Ir lane, unsigned lanes,
                                Ir from, Ir to) {
  LaneBuilder iterations(b.GetInsertBlock(), b.set, lanes);
  Shapes along(loop);
  Body inner(iterations, along, {.thread = place.thread});
  visitUsedValuesDefinedAbove(
      loop.getRegion(), loop.getRegion(), [&](OpOperand *use) {
        inner.values[use->get()] = laneOf(use->get(), lane);
      });
  ValueRange carried = loop.getRegionIterArgs();
  auto partials = llvm::map_to_vector<6>(carried, [&](Value total) {
    return iterations.variable(
        llvm::ConstantFP::getNegativeZero(inner.typeOf(total)));
  });
  iterations.repeat(from, to, llvm::ConstantInt::get(from->getType(), lanes),
                    [&](Ir counter) {
                      inner.values[loop.getInductionVar()] = counter;
                      inner.define(carried, partials);
                      inner.emit(*loop.getBody());
                      inner.assign(partials, carried, loop.getYieldedValues());
                    });
  b.SetInsertPoint(iterations.GetInsertBlock());
  return llvm::map_to_vector<6>(partials, [&](Variable partial) -> Ir {
    Ir parts = b.read(partial);
    llvm::CallInst *sum = b.CreateFAddReduce(
        llvm::ConstantFP::getNegativeZero(parts->getType()->getScalarType()),
        parts);
    sum->setHasAllowReassoc(true);
    return sum;
  });
}

} // namespace mlir::jtg::cpu
