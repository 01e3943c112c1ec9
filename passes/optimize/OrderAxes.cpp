#include "passes/Passes.h"
#include "passes/analysis/accesses/Coalescing.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_ORDERAXESPASS
#include "passes/Passes.h.inc"

namespace {

struct OrderAxes : impl::OrderAxesPassBase<OrderAxes> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    unsigned best = bestDimensionForX(kernel);
    if (best == 0 || kernel.getUnoptimized())
      return;
    std::array<int32_t, 3> axes{0, 1, 2};
    std::rotate(axes.begin(), axes.begin() + best, axes.begin() + best + 1);
    kernel.setAxes(axes);
    emitRemark(kernel.getLoc()) << "neighbouring threads run along dimension "
                                << best << " [axes-ordered]";
  }
};

} // namespace
} // namespace mlir::jtg
