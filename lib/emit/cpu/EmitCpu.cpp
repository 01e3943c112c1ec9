#include "lib/emit/cpu/EmitCpu.h"

#include "dialects/utils/DeviceForm.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/cpu/DryRun.h"
#include "lib/emit/cpu/Link.h"
#include "lib/emit/cpu/lanes/Body.h"
#include "lib/emit/math/MathLibrary.h"

#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::jtg {
namespace cpu {
namespace {

/// It keeps a subtarget for each instruction set, which takes long to make.
llvm::TargetMachine &theMachine() {
  static thread_local const std::unique_ptr<llvm::TargetMachine> machine([] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    llvm::Triple triple("x86_64-unknown-linux-gnu");
    std::string ignored;
    llvm::TargetOptions options;
    options.EmitStackSizeSection = true;
    return llvm::TargetRegistry::lookupTarget(triple, ignored)
        ->createTargetMachine(triple, "x86-64", "", options, llvm::Reloc::PIC_,
                              llvm::CodeModel::Small,
                              llvm::CodeGenOptLevel::Less);
  }());
  return *machine;
}

std::string chooseCallee(Operation *op, InstructionSet set) {
  if (!isa<math::FmaOp>(op) || set != InstructionSet::Baseline)
    return chooseMath(op, {"fmod", "remainder", "round"});
  StringRef caller = op->getParentOfType<FunctionOpInterface>().getName();
  return mathSymbol(caller.starts_with(mathPrefix) ? "moderateFma" : "fma", op);
}

/// The code is already free of repeats, and LLVM's combiner would undo the form
/// of its masks.
void tidy(llvm::Module &module) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&theMachine());
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager passes;
  llvm::cantFail(
      builder.parsePassPipeline(passes, "function(adce,loop-mssa(licm))"));
  passes.run(module, modules);
}

class Translation {
public:
  Translation() : module("kernels", context) {
    module.setTargetTriple(theMachine().getTargetTriple());
    module.setDataLayout(theMachine().createDataLayout());
  }

  llvm::Error run(gpu::GPUModuleOp source) {
    OwningOpRef<gpu::GPUModuleOp> fused = source.clone();
    fused->walk([](LoopLikeOpInterface loop) { moveLoopInvariantCode(loop); });
    SmallVector<Role> roles;
    bool followsGuarded = false;
    for (auto kernel : llvm::to_vector(fused->getOps<gpu::GPUFuncOp>())) {
      // A dry run cannot stand for several dispatches.
      bool isParallelLoop = kernel->hasAttr(scheduledAttribute);
      roles.push_back(followsGuarded && !isParallelLoop ? Role::Fallback
                                                        : Role::Main);
      followsGuarded = kernel->hasAttr(guardedAttribute);
      if (roles.back() == Role::Main && !isParallelLoop && addDryRun(kernel))
        roles.push_back(Role::DryRun);
    }
    // The baseline takes `fma` from the library, and so has a copy of its own.
    OwningOpRef<gpu::GPUModuleOp> plain = fused->clone();
    if (llvm::Error error = link(*plain, InstructionSet::Baseline))
      return error;
    if (llvm::Error error = link(*fused, InstructionSet::Avx2))
      return error;
    for (auto [forBaseline, kernel, role] :
         llvm::zip_equal(plain->getOps<gpu::GPUFuncOp>(),
                         fused->getOps<gpu::GPUFuncOp>(), roles))
      for (const Plan &plan : planEntry(kernel, role))
        entries.push_back(emitEntry(
            module, plan.set == InstructionSet::Baseline ? forBaseline : kernel,
            plan));

    std::string problem;
    llvm::raw_string_ostream stream(problem);
    if (llvm::verifyModule(module, &stream))
      return llvm::createStringError("jtg wrote invalid code: " + problem);
    tidy(module);
    return llvm::Error::success();
  }

  llvm::Expected<std::vector<uint8_t>> assemble() {
    SmallString<0> object;
    llvm::raw_svector_ostream stream(object);
    llvm::legacy::PassManager passes;
    theMachine().addPassesToEmitFile(passes, stream, nullptr,
                                     llvm::CodeGenFileType::ObjectFile);
    passes.run(module);
    return linkModule(object, entries);
  }

  llvm::Expected<std::vector<uint8_t>> print() {
    std::string text;
    llvm::raw_string_ostream(text) << module;
    return std::vector<uint8_t>(text.begin(), text.end());
  }

private:
  static llvm::Error link(gpu::GPUModuleOp copy, InstructionSet set) {
    if (llvm::Error error = linkMath(
            copy, [&](Operation *op) { return chooseCallee(op, set); }))
      return error;
    Operation *foreign = nullptr;
    copy.walk([&](Operation *op) { foreign = isSupported(op) ? foreign : op; });
    if (foreign)
      return llvm::createStringError("a CPU cannot run this '" +
                                     foreign->getName().getStringRef() + "'");
    return llvm::Error::success();
  }

  llvm::LLVMContext context;
  llvm::Module module;
  SmallVector<EntryFunction> entries;
};

::jtg::Module
translate(gpu::GPUModuleOp source,
          llvm::Expected<std::vector<uint8_t>> (Translation::*finish)()) {
  Translation translation;
  if (llvm::Error error = translation.run(source))
    return {.unsupportedReason = llvm::toString(std::move(error))};
  llvm::Expected<std::vector<uint8_t>> code = (translation.*finish)();
  if (!code)
    return {.unsupportedReason = llvm::toString(code.takeError())};
  return {.code = std::move(*code)};
}

} // namespace
} // namespace cpu

::jtg::Module emitCpu(gpu::GPUModuleOp module) {
  return cpu::translate(module, &cpu::Translation::assemble);
}

::jtg::Module emitCpuLlvmIr(gpu::GPUModuleOp module) {
  return cpu::translate(module, &cpu::Translation::print);
}

} // namespace mlir::jtg
