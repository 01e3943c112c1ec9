#include "dialects/jtg/Source.h"
#include "passes/Passes.h"
#include "passes/peephole/Families.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYOPTIONSPASS
#include "passes/Passes.h.inc"

static void verifyFamily(KernelOp kernel, StringRef name, bool isEnabled) {
  const Family *family = findFamily(name);
  if (!family)
    warn(kernel.getLoc(), "optimizer-option",
         "the optimizer has no family '" + name + "'",
         "the families are " +
             llvm::join(
                 llvm::map_range(allFamilies(), std::mem_fn(&Family::name)),
                 ", "));
  else if (isEnabled && family->needsFastMath && !kernel.getFastMath())
    warn(kernel.getLoc(), "optimizer-option",
         "the family '" + name + "' changes results, so it does not run",
         "allow that with fastMath = true");
}

namespace {

struct VerifyOptions : impl::VerifyOptionsPassBase<VerifyOptions> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    KernelOp kernel = getOperation();
    for (bool isEnabled : {true, false})
      if (ArrayAttr names = isEnabled ? kernel.getEnabledFamiliesAttr()
                                      : kernel.getDisabledFamiliesAttr())
        for (StringRef name : names.getAsValueRange<StringAttr>())
          verifyFamily(kernel, name, isEnabled);
    StringRef wish = kernel.getVectorization().value_or("auto");
    if (!llvm::is_contained({"auto", "prefer", "avoid"}, wish))
      warn(kernel.getLoc(), "optimizer-option",
           "the vectorization '" + wish + "' is taken as 'auto'",
           "choose auto, prefer or avoid");
  }
};

} // namespace
} // namespace mlir::jtg
