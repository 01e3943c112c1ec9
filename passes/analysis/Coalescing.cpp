#include "passes/analysis/Coalescing.h"

#include "dialects/jtg/Layout.h"
#include "passes/analysis/ValueFlow.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::jtg {

/// From here on, each work-item's access has a memory transaction to itself.
static constexpr int64_t scatteredBytes = 128;
static constexpr double assumedTurnsOfLoop = 16;

/// Roughly how far `index` moves from one work-item to the next. A factor that
/// is known only at launch counts as large.
static int64_t strideOf(Value index, unsigned dimension, unsigned depth = 8) {
  Operation *op = index.getDefiningOp();
  if (auto id = dyn_cast_if_present<GlobalIdOp>(op))
    return id.getDimension() == dimension;
  if (depth == 0 ||
      !isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                       arith::ShLIOp, arith::MinSIOp, arith::MaxSIOp>(op))
    return 0;
  int64_t stride = 0;
  for (unsigned side : {0, 1}) {
    int64_t part = strideOf(op->getOperand(side), dimension, depth - 1);
    std::optional<int64_t> other =
        getConstantIntValue(op->getOperand(1 - side));
    if (isa<arith::MulIOp>(op))
      part *=
          std::min(std::abs(other.value_or(scatteredBytes)), scatteredBytes);
    else if (isa<arith::ShLIOp>(op))
      part *= other ? int64_t{1} << (*other & 31) : scatteredBytes;
    stride = std::min(stride + part, scatteredBytes);
  }
  return stride;
}

bool isScattered(AccessOpInterface access, unsigned dimension) {
  Value array = withoutMembers(access.getMemory());
  if (!asParameter(array) || spaceOf(array.getType()) == Space::Local)
    return false;
  int64_t stride = strideOf(access.getIndex(), dimension);
  return stride > 1 && stride * layoutOf(elementTypeOf(array.getType())).size >=
                           scatteredBytes;
}

unsigned bestDimensionForX(KernelOp kernel) {
  // Raw code may ask the device where it is.
  if (kernel.observesGroup() || contains<RawOp>(kernel) ||
      kernel.getOpenclAttributes())
    return 0;
  std::array<double, 3> cost{0, HUGE_VAL, HUGE_VAL};
  kernel.walk([&](GlobalIdOp id) { cost[id.getDimension()] = 0; });
  kernel.walk([&](AccessOpInterface access) {
    double runs = 1;
    for (Operation *op = access; op != kernel; op = op->getParentOp())
      runs *= isa<LoopLikeOpInterface>(op) ? assumedTurnsOfLoop : 1;
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      cost[dimension] += isScattered(access, dimension) ? runs : 0;
  });
  unsigned best = llvm::min_element(cost) - cost.begin();
  return 2 * cost[best] < cost[0] ? best : 0;
}

} // namespace mlir::jtg
