#include "dialects/jtg/Source.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/accesses/Coalescing.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_WARNOFSCATTERINGPASS
#include "passes/Passes.h.inc"

static void warnOfScattering(KernelOp kernel) {
  IndexAnalysis indices(kernel);
  DenseSet<Value> scattered;
  kernel.walk([&](AccessOpInterface access) {
    Value array = withoutMembers(access.getMemory());
    if (isScattered(access, kernel.getDimensionOnAxis(0), indices) &&
        scattered.insert(array).second)
      warn(access.getLoc(), "uncoalesced-access",
           "neighbouring work-items touch distant elements of '" +
               nameOfArray(array) + "', which is slow on a GPU",
           "let get_global_id(0) choose the column rather than the row");
  });
}

namespace {

struct WarnOfScattering : impl::WarnOfScatteringPassBase<WarnOfScattering> {
  void runOnOperation() override {
    // The entry points of a kernel stand before it.
    bool isMended = false;
    for (KernelOp kernel : getOperation().getOps<KernelOp>()) {
      isMended |= kernel->removeAttr(coalescesAttribute) != nullptr;
      if (!kernel.getSpecializes() && !std::exchange(isMended, false))
        warnOfScattering(kernel);
    }
  }
};

} // namespace
} // namespace mlir::jtg
