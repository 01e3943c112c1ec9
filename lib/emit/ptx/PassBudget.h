// Some of LLVM's passes take time in the square of a function's branches. An
// entry point with hundreds of checks or loops goes without those, and leaves
// their work to the assembler. A scheduled one goes without straight-line
// strength reduction, which takes time in the square of its accesses. One with
// thousands of instructions goes without the passes that study each as a
// recurrence.

#ifndef JTG_LIB_EMIT_PTX_PASSBUDGET_H
#define JTG_LIB_EMIT_PTX_PASSBUDGET_H

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"

namespace mlir::jtg {

/// Gates the passes of `module`'s context for as long as it lives.
class PassBudget final : public llvm::OptPassGate {
public:
  explicit PassBudget(llvm::Module &module);
  ~PassBudget() override;

  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef unit) const override;

private:
  llvm::LLVMContext &context;
  llvm::OptPassGate &previous;
  /// By function.
  llvm::StringMap<llvm::StringSet<>> skipped;
};

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_PASSBUDGET_H
