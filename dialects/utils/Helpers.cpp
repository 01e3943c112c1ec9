#include "dialects/utils/Helpers.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::jtg {

int64_t compileWeightOf(Operation *op) {
  constexpr int64_t loopWeight = 30;
  constexpr int64_t mathWeight = 60;
  constexpr int64_t heaviest = 1 << 30;
  if (auto call = dyn_cast<func::CallOp>(op))
    return compileWeightOf(
        SymbolTable::lookupNearestSymbolFrom(op, call.getCalleeAttr()));
  int64_t weight = isa<LoopLikeOpInterface>(op) ? loopWeight
                   : isa<MathOp>(op) ? mathWeight
                                     : !op->hasTrait<OpTrait::ConstantLike>();
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      weight = std::min(weight + compileWeightOf(&nested), heaviest);
  return weight;
}

} // namespace mlir::jtg
