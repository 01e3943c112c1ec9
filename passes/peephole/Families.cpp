#include "passes/peephole/Families.h"

#include "passes/peephole/Rules.h"

namespace mlir::jtg {

ArrayRef<Family> allFamilies() {
  static constexpr Family families[] = {
      {"cse", populateSharingRules},
      {"dead-code", populateDeadCodeRules},
      {"narrowing", populateNarrowingRules},
      {"casts", populateCastRules},
      {"constant-folding", populateConstantRules},
      {"clamp", populateClampRules},
      {"min-max", populateMinMaxRules},
      {"step", populateStepRules},
      {"mix", populateMixRules, /*needsFastMath=*/true},
      {"dot", populateDotRules, /*needsFastMath=*/true},
      {"mad-fma", populateFusionRules, /*needsFastMath=*/true},
      {"division"},
      {"loop-vectorization"},
  };
  return families;
}

const Family *findFamily(StringRef name) {
  const Family *found = llvm::find_if(
      allFamilies(), [&](const Family &family) { return family.name == name; });
  return found == allFamilies().end() ? nullptr : found;
}

bool allows(KernelOp kernel, StringRef family) {
  auto isIn = [&](ArrayAttr names) {
    return names &&
           llvm::is_contained(names.getAsValueRange<StringAttr>(), family);
  };
  ArrayAttr chosen = kernel.getEnabledFamiliesAttr();
  return !kernel.getUnoptimized() && !isIn(kernel.getDisabledFamiliesAttr()) &&
         (!chosen || chosen.empty() || isIn(chosen)) &&
         (kernel.getFastMath() || !findFamily(family)->needsFastMath);
}

} // namespace mlir::jtg
