#include "lib/driver/Formats.h"

#include "dialects/utils/ValueFlow.h"
#include "lib/emit/c/EmitC.h"
#include "lib/emit/cpu/EmitCpu.h"
#include "lib/emit/math/MathLibrary.h"
#include "lib/emit/ptx/Architecture.h"
#include "lib/emit/ptx/EmitPtx.h"
#include "lib/emit/spirv/EmitSpirV.h"

namespace mlir::jtg {

using ::jtg::ModuleFormat;

static ::jtg::Module forOpenClSpirV(gpu::GPUModuleOp module,
                                    const CompileOptions &) {
  if (llvm::Error error =
          linkMath(module, [](Operation *op) { return chooseMath(op); }))
    return {.unsupportedReason = llvm::toString(std::move(error))};
  return emitOpenClSpirV(module);
}

/// The oldest GPU that a bundle serves, and the oldest that today's toolkit
/// does.
constexpr StringLiteral pascal = "sm_60";
constexpr StringLiteral turing = "sm_75";
constexpr StringLiteral ampere = "sm_80";

/// A bundle has fallback modules for older GPUs.
static StringRef defaultArchitecture(gpu::GPUModuleOp module,
                                     bool hasStandIns) {
  if (contains<HalfMmaOp>(module))
    return hasStandIns ? architecture::hopper : ampere;
  return hasStandIns && !contains<MmaOp>(module) ? pascal : turing;
}

template <auto emitter>
static ::jtg::Module forCuda(gpu::GPUModuleOp module,
                             const CompileOptions &options) {
  StringRef arch = options.cudaArch;
  if (arch.empty())
    arch =
        defaultArchitecture(module, emitter == emitPtx && options.emit.empty());
  return emitter(module, PtxOptions{arch.str(), options.lineInfo});
}

template <const StringLiteral &arch>
static ::jtg::Module forArchitecture(gpu::GPUModuleOp module,
                                     const CompileOptions &options) {
  return emitPtx(module, PtxOptions{arch.str(), options.lineInfo});
}

static StringRef olderPtx(const ::jtg::Module &ptx,
                          const CompileOptions &options) {
  StringRef arch = ptx.fields.at("ptx.target");
  if (!options.cudaArch.empty() || arch == pascal)
    return "";
  return arch == architecture::hopper ? "ptx-ampere" : "ptx-pascal";
}

static StringRef mesaOpenClC(const ::jtg::Module &, const CompileOptions &) {
  return "opencl-c-mesa";
}

template <auto emitter>
static ::jtg::Module withoutOptions(gpu::GPUModuleOp module,
                                    const CompileOptions &) {
  return emitter(module);
}

bool Format::isPtx() const {
  return format == ModuleFormat::Ptx || format == ModuleFormat::Cubin ||
         format == ModuleFormat::Fatbin;
}

const Target &Format::targetFor(const CompileOptions &options) const {
  if (isForCpu)
    return cpuTarget;
  StringRef arch = cudaArch.empty() ? StringRef(options.cudaArch) : cudaArch;
  return isPtx() && (arch.empty() ||
                     architecture::capabilityOf(arch) >= architecture::turing)
             ? cudaTarget
             : portableTarget;
}

ArrayRef<Format> allFormats() {
  static constexpr Format formats[] = {
      {.name = "opencl-c",
       .extension = "cl",
       .format = ModuleFormat::OpenClC,
       .bundledByDefault = true,
       .printsRecords = true,
       .takesRawCode = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = withoutOptions<emitOpenClC>,
       .standIn = mesaOpenClC},
      {.name = "opencl-c-mesa",
       .extension = "mesa.cl",
       .format = ModuleFormat::OpenClC,
       .printsRecords = true,
       .takesRawCode = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = withoutOptions<emitOpenClCForMesa>},
      {.name = "cuda-c",
       .extension = "cu",
       .format = ModuleFormat::CudaC,
       .printsRecords = true,
       .hasCalls = true,
       .emit = withoutOptions<emitCudaC>},
      {.name = "ptx",
       .extension = "ptx",
       .format = ModuleFormat::Ptx,
       .bundledByDefault = true,
       .hasShuffles = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = forCuda<emitPtx>,
       .standIn = olderPtx},
      {.name = "ptx-ampere",
       .extension = "ampere.ptx",
       .format = ModuleFormat::Ptx,
       .hasShuffles = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = forArchitecture<ampere>,
       .standIn = olderPtx,
       .cudaArch = ampere},
      {.name = "ptx-pascal",
       .extension = "pascal.ptx",
       .format = ModuleFormat::Ptx,
       .hasShuffles = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = forArchitecture<pascal>,
       .cudaArch = pascal},
      {.name = "cubin",
       .extension = "cubin",
       .format = ModuleFormat::Cubin,
       .hasShuffles = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = forCuda<emitCubin>},
      {.name = "fatbin",
       .extension = "fatbin",
       .format = ModuleFormat::Fatbin,
       .hasShuffles = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = forCuda<emitFatbin>},
      {.name = "spir-v",
       .extension = "spv",
       .format = ModuleFormat::SpirV,
       .bundledByDefault = true,
       .emit = withoutOptions<emitVulkanSpirV>},
      {.name = "spir-v-opencl",
       .extension = "cl.spv",
       .format = ModuleFormat::SpirV,
       .emit = forOpenClSpirV},
      {.name = "metal-shading-language",
       .extension = "metal",
       .format = ModuleFormat::MetalShadingLanguage,
       .emit = withoutOptions<emitMetal>},
      {.name = "cpu",
       .extension = "bin",
       .format = ModuleFormat::Cpu,
       .bundledByDefault = true,
       .printsRecords = true,
       .isForCpu = true,
       .emit = withoutOptions<emitCpu>},
      {.name = "cpu-llvm-ir",
       .extension = "ll",
       .format = ModuleFormat::Unknown,
       .printsRecords = true,
       .isForCpu = true,
       .emit = withoutOptions<emitCpuLlvmIr>},
  };
  return formats;
}

const Format *findFormat(StringRef name) {
  const Format *found = llvm::find_if(
      allFormats(), [&](const Format &format) { return format.name == name; });
  return found == allFormats().end() ? nullptr : found;
}

void registerTargetDialects(DialectRegistry &registry) {
  registerPtxDialects(registry);
}

} // namespace mlir::jtg
