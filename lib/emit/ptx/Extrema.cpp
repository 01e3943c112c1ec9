#include "lib/emit/ptx/Extrema.h"

#include "lib/emit/ptx/Architecture.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

namespace mlir::jtg {

static void replaceExtremum(llvm::CallInst &call, llvm::Intrinsic::ID native) {
  llvm::IRBuilder<> builder(&call);
  llvm::Value *a = call.getArgOperand(0);
  llvm::Value *b = call.getArgOperand(1);
  llvm::Value *number = builder.CreateIntrinsic(native, {a, b});
  call.replaceAllUsesWith(
      builder.CreateSelect(builder.CreateFCmpUNO(a, b),
                           llvm::ConstantFP::getQNaN(call.getType()), number));
  call.eraseFromParent();
}

void selectExtrema(llvm::Module &module, llvm::StringRef arch) {
  using namespace llvm::Intrinsic;
  auto replaceAll = [&](llvm::StringRef name, ID native) {
    if (llvm::Function *function = module.getFunction(name))
      for (llvm::User *call : llvm::make_early_inc_range(function->users()))
        replaceExtremum(*llvm::cast<llvm::CallInst>(call), native);
  };
  replaceAll("llvm.minimum.f64", nvvm_fmin_d);
  replaceAll("llvm.maximum.f64", nvvm_fmax_d);
  // From Ampere on, an instruction for `float` passes NaN on by itself.
  if (architecture::capabilityOf(arch) >= architecture::ampere)
    return;
  replaceAll("llvm.minimum.f32", nvvm_fmin_f);
  replaceAll("llvm.maximum.f32", nvvm_fmax_f);
}

} // namespace mlir::jtg
