#include "dialects/jtg/Source.h"
#include "passes/Passes.h"
#include "passes/analysis/Uniformity.h"
#include "passes/analysis/ValueFlow.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYBARRIERSPASS
#include "passes/Passes.h.inc"

namespace {

struct VerifyBarriers : impl::VerifyBarriersPassBase<VerifyBarriers> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    KernelOp kernel = getOperation();
    if (kernel.getAssumeUniform() || !contains<BarrierOp>(kernel))
      return;

    Uniformity uniformity(kernel);
    kernel.walk([&](BarrierOp barrier) {
      Operation *control = uniformity.divergentAncestor(barrier);
      if (!control)
        return;
      SmallVector<Frame> frames = framesOf(control->getLoc());
      std::string line =
          frames.empty() || frames.front().line == 0
              ? ""
              : " at line " + std::to_string(frames.front().line);
      refuse(
          barrier.getLoc(), "divergent-barrier",
          Twine("only part of a group may reach this barrier, because the ") +
              (isa<scf::IfOp>(control) ? "branch" : "loop") + line +
              " depends on the work-item",
          "let every work-item reach the barrier, and put only the work "
          "under the condition; if they all do, say so with "
          "@GPUAssumeUniform");
      signalPassFailure();
    });
  }
};

} // namespace
} // namespace mlir::jtg
