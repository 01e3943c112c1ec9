#include "lib/emit/ptx/PassBudget.h"

#include "lib/emit/ptx/Optimize.h"

namespace mlir::jtg {

/// A check takes four. SHA-256, unrolled, has about half as many.
static constexpr size_t maxBlocks = 1200;

PassBudget::PassBudget(llvm::Module &module)
    : context(module.getContext()), previous(context.getOptPassGate()) {
  for (const llvm::Function &function : module) {
    if (function.size() > maxBlocks)
      longFunctions.push_back(function.getName().str());
    if (function.hasFnAttribute(scheduledMark))
      scheduledFunctions.push_back(function.getName().str());
  }
  context.setOptPassGate(*this);
}

PassBudget::~PassBudget() { context.setOptPassGate(previous); }

bool PassBudget::shouldRunPass(llvm::StringRef pass,
                               llvm::StringRef unit) const {
  static constexpr llvm::StringLiteral costly[] = {"constraint-elimination",
                                                   "correlated-propagation",
                                                   "gvn",
                                                   "instcombine",
                                                   "nary-reassociate",
                                                   "slsr"};
  // Code generation spells the function's name otherwise than the optimizer.
  if (unit.consume_front("function ("))
    unit.consume_back(")");
  if (pass == "slsr" && llvm::is_contained(scheduledFunctions, unit))
    return false;
  return !llvm::is_contained(costly, pass) ||
         !llvm::is_contained(longFunctions, unit);
}

} // namespace mlir::jtg
