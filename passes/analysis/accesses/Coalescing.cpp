#include "passes/analysis/accesses/Coalescing.h"

#include "dialects/jtg/Layout.h"
#include "dialects/utils/ValueFlow.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::jtg {

/// From here on, each work-item's access has a memory transaction to itself.
static constexpr int64_t scatteredBytes = 128;
static constexpr double assumedIterations = 16;

int64_t distanceAlong(const Polynomial &index, SymbolId id,
                      const IndexAnalysis &indices) {
  int64_t distance = 0;
  for (const auto &[symbols, factor] : index.terms())
    for (SymbolId each : symbols) {
      int64_t step = each == id;
      if (indices[each].kind == Symbol::Minimum ||
          indices[each].kind == Symbol::Maximum)
        for (const Polynomial &operand : indices[each].operands)
          step = std::max(step, distanceAlong(operand, id, indices));
      if (indices[each].kind == Symbol::Remainder)
        step = distanceAlong(indices[each].operands.front(), id, indices);
      distance +=
          step * (symbols.size() > 1 ? scatteredBytes : std::abs(factor));
    }
  return std::min(distance, scatteredBytes);
}

bool isScattered(AccessOpInterface access, unsigned dimension,
                 IndexAnalysis &indices) {
  Value array = withoutMembers(access.getMemory());
  if (!asParameter(array) || spaceOf(array.getType()) == Space::Local)
    return false;
  int64_t stride = distanceAlong(indices.formOf(access.getIndex()),
                                 indices.idsOf(dimension).back(), indices);
  return stride > 1 && stride * layoutOf(elementTypeOf(array.getType())).size >=
                           scatteredBytes;
}

unsigned bestDimensionForX(KernelOp kernel) {
  // Raw code may ask the device where it is.
  if (kernel.observesGroup() || contains<RawOp>(kernel) ||
      kernel.getOpenclAttributes())
    return 0;
  IndexAnalysis indices(kernel);
  std::array<double, 3> cost{0, HUGE_VAL, HUGE_VAL};
  kernel.walk([&](GlobalIdOp id) { cost[id.getDimension()] = 0; });
  kernel.walk([&](AccessOpInterface access) {
    double runs = 1;
    for (Operation *op = access; op != kernel; op = op->getParentOp())
      runs *= isa<LoopLikeOpInterface>(op) ? assumedIterations : 1;
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      cost[dimension] += isScattered(access, dimension, indices) ? runs : 0;
  });
  unsigned best = llvm::min_element(cost) - cost.begin();
  return 2 * cost[best] < cost[0] ? best : 0;
}

} // namespace mlir::jtg
