#include "dialects/jtg/Source.h"
#include "passes/Passes.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYFEATURESPASS
#include "passes/Passes.h.inc"

static constexpr StringLiteral capabilities[] = {
    "fp64",      "images",  "int64-atomics",
    "subgroups", "atomics", "image3d-writes"};

namespace {

struct VerifyFeatures : impl::VerifyFeaturesPassBase<VerifyFeatures> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    KernelOp kernel = getOperation();
    if (!kernel.getRequiredFeatures())
      return;

    SmallVector<StringRef> backends;
    for (StringRef feature :
         kernel.getRequiredFeaturesAttr().getAsValueRange<StringAttr>()) {
      if (feature.consume_front("backend:")) {
        backends.push_back(feature);
      } else if (!feature.starts_with("vendor:") &&
                 !feature.starts_with("class:") &&
                 !llvm::is_contained(capabilities, feature)) {
        refuse(kernel.getLoc(), "unknown-feature",
               "no device has the required feature '" + feature + "'",
               "the features are " + llvm::join(ArrayRef(capabilities), ", "));
        signalPassFailure();
      }
    }

    if (backends.empty() || llvm::is_contained(backends, "opencl"))
      return;
    kernel.walk([&](RawOp raw) {
      refuse(
          raw.getLoc(), "unsupported-by-target",
          "raw code runs only on OpenCL, but the kernel is confined to " +
              llvm::join(backends, " and "),
          "write the helper in Java, or allow OPENCL in @GPUDeviceConstraint");
      signalPassFailure();
    });
  }
};

} // namespace
} // namespace mlir::jtg
