#include "lib/emit/ptx/PassBudget.h"

#include "lib/emit/ptx/Optimize.h"

namespace mlir::jtg {

/// A check takes four. SHA-256, unrolled, has about half as many.
static constexpr size_t maxBlocks = 1200;
static constexpr unsigned maxInstructions = 4000;

PassBudget::PassBudget(llvm::Module &module)
    : context(module.getContext()), previous(context.getOptPassGate()) {
  for (const llvm::Function &function : module) {
    llvm::StringSet<> &passes = skipped[function.getName()];
    if (function.size() > maxBlocks)
      passes.insert_range(
          std::array{"constraint-elimination", "correlated-propagation", "gvn",
                     "instcombine", "nary-reassociate", "slsr"});
    if (function.hasFnAttribute(scheduledMark))
      passes.insert("slsr");
    else if (function.getInstructionCount() > maxInstructions)
      passes.insert_range(std::array{"indvars", "nary-reassociate", "slsr"});
  }
  context.setOptPassGate(*this);
}

PassBudget::~PassBudget() { context.setOptPassGate(previous); }

bool PassBudget::shouldRunPass(llvm::StringRef pass,
                               llvm::StringRef unit) const {
  // Each kind of pass spells the function's name in its own way.
  if (unit.consume_front("function ("))
    unit.consume_back(")");
  else if (unit.starts_with("loop "))
    unit = unit.rsplit(" in function ").second;
  auto passes = skipped.find(unit);
  return passes == skipped.end() || !passes->second.contains(pass);
}

} // namespace mlir::jtg
