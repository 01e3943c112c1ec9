#include "dialects/jtg/Source.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/values/Uniformity.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYBARRIERSPASS
#include "passes/Passes.h.inc"

namespace {

struct VerifyBarriers : impl::VerifyBarriersPassBase<VerifyBarriers> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    KernelOp kernel = getOperation();
    if (kernel.getAssumeUniform() || !needsWholeGroup(kernel))
      return;

    Uniformity uniformity(kernel);
    kernel.walk([&](Operation *barrier) {
      Operation *control = isa<BarrierOp, ShuffleOp, BallotOp>(barrier)
                               ? uniformity.divergentAncestor(barrier)
                               : nullptr;
      if (!control)
        return;
      SmallVector<Frame> frames = framesOf(control->getLoc());
      std::string line =
          frames.empty() || frames.front().line == 0
              ? ""
              : " at line " + std::to_string(frames.front().line);
      StringRef what = isa<BarrierOp>(barrier) ? "barrier" : "group operation";
      refuse(barrier->getLoc(), "divergent-barrier",
             "only part of a group may reach this " + what + ", because the " +
                 (isa<scf::IfOp>(control) ? "branch" : "loop") + line +
                 " depends on the work-item",
             "let every work-item reach the " + what +
                 ", and put only the work under the condition; if they all "
                 "do, say so with @GPUAssumeUniform");
      signalPassFailure();
    });
  }
};

} // namespace
} // namespace mlir::jtg
