#include "lib/emit/cpu/lanes/Weight.h"

#include "dialects/utils/Unroll.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg::cpu {

static constexpr int64_t callWeight = 40;
static constexpr int64_t briefWeight = 8192;

/// Of all iterations; 0 unless the loop is brief.
static int64_t weightIfBrief(Operation *loop) {
  auto counted = dyn_cast<scf::ForOp>(loop);
  std::optional<int64_t> iterations =
      counted ? constantIterationsOf(counted) : std::nullopt;
  if (!iterations || *iterations > briefWeight)
    return 0;
  int64_t weight = *iterations * weightInside(loop);
  return weight <= briefWeight ? weight : 0;
}

bool isBrief(Operation *loop) { return weightIfBrief(loop) != 0; }

int64_t weightInside(Operation *op) {
  int64_t weight = 0;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      weight +=
          1 + (isa<func::CallOp>(nested)          ? callWeight
               : isa<LoopLikeOpInterface>(nested) ? weightIfBrief(&nested)
                                                  : weightInside(&nested));
  return weight;
}

} // namespace mlir::jtg::cpu
