#include "lib/emit/ptx/EmitPtx.h"

#include "dialects/utils/DeviceForm.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/math/MathLibrary.h"
#include "lib/emit/ptx/Architecture.h"
#include "lib/emit/ptx/AssemblerFaults.h"
#include "lib/emit/ptx/Coefficients.h"
#include "lib/emit/ptx/DeviceToNVVM.h"
#include "lib/emit/ptx/Extrema.h"
#include "lib/emit/ptx/LineInfo.h"
#include "lib/emit/ptx/Optimize.h"
#include "lib/emit/ptx/PassBudget.h"
#include "lib/emit/ptx/Toolkit.h"

#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::jtg {
namespace {

using Machine = std::unique_ptr<llvm::TargetMachine>;

llvm::Expected<Machine> createMachine(StringRef arch, bool multipliesBytes) {
  static const llvm::Triple triple("nvptx64-nvidia-cuda");
  static const llvm::Target *target = [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    // Shared memory gets 32-bit addresses. LLVM has no other switch for that.
    llvm::cl::getRegisteredOptions()["nvptx-short-ptr"]->addOccurrence(0, "",
                                                                       "true");
    std::string ignored;
    return llvm::TargetRegistry::lookupTarget(triple, ignored);
  }();
  std::unique_ptr<llvm::MCSubtargetInfo> known(
      target->createMCSubtargetInfo(triple, "", ""));
  if (!known->isCPUStringValid(arch))
    return llvm::createStringError("unknown CUDA architecture '" + arch +
                                   "'; expected one such as sm_75 or sm_90");
  unsigned capability = architecture::capabilityOf(arch);
  if (capability < architecture::maxwell)
    return llvm::createStringError(arch + " is too old; the oldest is sm_50");
  if (multipliesBytes && capability < architecture::turing)
    return llvm::createStringError(arch + " has no tensor cores for bytes");
  // Each architecture gets the first ISA that has it, unless that lacks the
  // shuffles or the products.
  StringRef isa = capability < architecture::volta ? "+ptx60"
                  : multipliesBytes && capability == architecture::turing
                      ? "+ptx65"
                      : "";
  // By default LLVM fuses only what has the `contract` flag.
  return Machine(target->createTargetMachine(
      triple, arch, isa, {}, std::nullopt, std::nullopt,
      llvm::CodeGenOptLevel::Aggressive));
}

std::string printAssembly(llvm::Module &module, llvm::TargetMachine &machine) {
  SmallString<0> ptx;
  llvm::raw_svector_ostream stream(ptx);
  llvm::legacy::PassManager passes;
  machine.addPassesToEmitFile(passes, stream, nullptr,
                              llvm::CodeGenFileType::AssemblyFile);
  passes.run(module);
  return std::string(ptx);
}

llvm::Expected<std::string> compile(gpu::GPUModuleOp source,
                                    const PtxOptions &options,
                                    ::jtg::Fields &fields) {
  StringRef arch = options.cudaArch;
  if (contains<HalfMmaOp>(source) &&
      architecture::capabilityOf(arch) < architecture::ampere)
    return llvm::createStringError(arch +
                                   " has no tensor cores for this product");
  llvm::Expected<Machine> machine =
      createMachine(arch, contains<MmaOp>(source));
  if (!machine)
    return machine.takeError();

  OwningOpRef<gpu::GPUModuleOp> clone = source.clone();
  if (llvm::Error error = linkMath(*clone, [](Operation *op) {
        return chooseMath(op, {"fmod", "remainder", "round"});
      }))
    return error;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  if (succeeded(convertDeviceToNVVM(*clone, arch))) {
    if (options.lineInfo)
      addLineInfo(*clone);
    module = translateModuleToLLVMIR(*clone, context);
  }
  if (!module)
    return llvm::createStringError("the kernel is not in the device form");
  module->setTargetTriple((*machine)->getTargetTriple());
  module->setDataLayout((*machine)->createDataLayout());

  for (auto kernel : source.getOps<gpu::GPUFuncOp>())
    if (kernel->hasAttr(scheduledAttribute))
      module->getFunction(kernel.getName())->addFnAttr(scheduledMark);
  PassBudget budget(*module);
  optimizeForPtx(*module, **machine);
  selectExtrema(*module, arch);
  storeCoefficients(*module);

  std::string ptx = avoidAssemblerFaults(printAssembly(*module, **machine));
  fields["ptx.version"] =
      StringRef(ptx).split("\n.version ").second.split('\n').first;
  fields["ptx.target"] = arch;
  return ptx;
}

::jtg::Module moduleOf(llvm::Expected<std::string> code, ::jtg::Fields fields) {
  if (!code)
    return {.unsupportedReason = llvm::toString(code.takeError())};
  return {.code = {code->begin(), code->end()}, .fields = std::move(fields)};
}

} // namespace

void registerPtxDialects(DialectRegistry &registry) {
  registerGPUDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerNVVMDialectTranslation(registry);
}

::jtg::Module emitPtx(gpu::GPUModuleOp module, const PtxOptions &options) {
  ::jtg::Fields fields;
  llvm::Expected<std::string> ptx = compile(module, options, fields);
  return moduleOf(std::move(ptx), std::move(fields));
}

::jtg::Module emitCubin(gpu::GPUModuleOp module, const PtxOptions &options) {
  ::jtg::Fields fields{{"cuda.target", options.cudaArch}};
  llvm::Expected<std::string> code = compile(module, options, fields);
  if (code)
    code = assembleCubin(*code, options.cudaArch,
                         fields[::jtg::assemblerLogField]);
  fields.erase("ptx.version");
  fields.erase("ptx.target");
  return moduleOf(std::move(code), std::move(fields));
}

::jtg::Module emitFatbin(gpu::GPUModuleOp module, const PtxOptions &options) {
  ::jtg::Fields fields{{"cuda.target", options.cudaArch}};
  llvm::Expected<std::string> code = compile(module, options, fields);
  if (code)
    code = assembleFatbin(*code, options.cudaArch,
                          fields[::jtg::assemblerLogField]);
  return moduleOf(std::move(code), std::move(fields));
}

} // namespace mlir::jtg
