#include "lib/driver/Formats.h"

#include "lib/emit/MathLibrary.h"
#include "lib/emit/c/EmitC.h"
#include "lib/emit/cpu/EmitCpu.h"
#include "lib/emit/ptx/EmitPtx.h"
#include "lib/emit/spirv/EmitSpirV.h"

namespace mlir::jtg {

using ::jtg::ModuleFormat;

/// For the formats whose languages have every exact op.
template <auto emitter>
static ::jtg::Module withMath(gpu::GPUModuleOp module,
                              const CompileOptions &options) {
  if (llvm::Error error =
          linkMath(module, [](Operation *op) { return chooseMath(op); }))
    return {.unsupportedReason = llvm::toString(std::move(error))};
  return emitter(module);
}

template <auto emitter>
static ::jtg::Module forCuda(gpu::GPUModuleOp module,
                             const CompileOptions &options) {
  return emitter(module, PtxOptions{options.cudaArch, options.lineInfo});
}

template <auto emitter>
static ::jtg::Module withoutOptions(gpu::GPUModuleOp module,
                                    const CompileOptions &) {
  return emitter(module);
}

const Target &Format::targetFor(const CompileOptions &options) const {
  if (isForCpu)
    return cpuTarget;
  constexpr unsigned turing = 75;
  StringRef arch = options.cudaArch;
  unsigned capability = 0;
  bool isPtx = format == ModuleFormat::Ptx || format == ModuleFormat::Cubin ||
               format == ModuleFormat::Fatbin;
  return isPtx && arch.consume_front("sm_") &&
                 !arch.consumeInteger(10, capability) && capability >= turing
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
       .emit = withMath<emitOpenClC>},
      {.name = "cuda-c",
       .extension = "cu",
       .format = ModuleFormat::CudaC,
       .printsRecords = true,
       .hasCalls = true,
       .emit = withMath<emitCudaC>},
      {.name = "ptx",
       .extension = "ptx",
       .format = ModuleFormat::Ptx,
       .bundledByDefault = true,
       .hasShuffles = true,
       .addsFloats = true,
       .hasCalls = true,
       .emit = forCuda<emitPtx>},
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
       .emit = withMath<emitOpenClSpirV>},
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
