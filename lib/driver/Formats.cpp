#include "lib/driver/Formats.h"

#include "lib/emit/c/EmitC.h"
#include "lib/emit/ptx/EmitPtx.h"
#include "lib/emit/spirv/EmitSpirV.h"

namespace mlir::jtg {

using ::jtg::ModuleFormat;

template <auto emitter>
static ::jtg::Module plain(gpu::GPUModuleOp module, const CompileOptions &) {
  return emitter(module);
}

template <auto emitter>
static ::jtg::Module forCuda(gpu::GPUModuleOp module,
                             const CompileOptions &options) {
  return emitter(module, PtxOptions{options.cudaArch, options.lineInfo});
}

template <auto emitter>
static ::jtg::Module withSoftMath(gpu::GPUModuleOp module,
                                  const CompileOptions &options) {
  return emitter(module,
                 SpirVOptions{options.libraryFolder + "/jtg-softmath.mlirbc"});
}

ArrayRef<Format> allFormats() {
  static constexpr Format formats[] = {
      {.name = "opencl-c",
       .extension = "cl",
       .format = ModuleFormat::OpenClC,
       .bundledByDefault = true,
       .printsRecords = true,
       .takesRawCode = true,
       .emit = plain<emitOpenClC>},
      {.name = "cuda-c",
       .extension = "cu",
       .format = ModuleFormat::CudaC,
       .printsRecords = true,
       .emit = plain<emitCudaC>},
      {.name = "ptx",
       .extension = "ptx",
       .format = ModuleFormat::Ptx,
       .bundledByDefault = true,
       .hasShuffles = true,
       .emit = forCuda<emitPtx>},
      {.name = "cubin",
       .extension = "cubin",
       .format = ModuleFormat::Cubin,
       .hasShuffles = true,
       .emit = forCuda<emitCubin>},
      {.name = "fatbin",
       .extension = "fatbin",
       .format = ModuleFormat::Fatbin,
       .hasShuffles = true,
       .emit = forCuda<emitFatbin>},
      {.name = "spir-v",
       .extension = "spv",
       .format = ModuleFormat::SpirV,
       .bundledByDefault = true,
       .emit = withSoftMath<emitVulkanSpirV>},
      {.name = "spir-v-opencl",
       .extension = "cl.spv",
       .format = ModuleFormat::SpirV,
       .emit = plain<emitOpenClSpirV>},
      {.name = "metal-shading-language",
       .extension = "metal",
       .format = ModuleFormat::MetalShadingLanguage,
       .emit = withSoftMath<emitMetal>},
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
