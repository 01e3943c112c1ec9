// Metal source, from the Vulkan module through SPIRV-Cross.

#include "lib/emit/spirv/EmitSpirV.h"

#include "llvm/Support/FormatVariadic.h"

#include <spirv_cross/spirv_msl.hpp>

using namespace mlir;
using spirv_cross::CompilerMSL;

/// One entry point's source, with its helpers and types.
static std::string translate(const std::vector<uint32_t> &words,
                             const std::string &entry) {
  CompilerMSL compiler(words);
  CompilerMSL::Options options;
  options.set_msl_version(2, 3);
  compiler.set_msl_options(options);
  compiler.set_entry_point(entry, spv::ExecutionModelGLCompute);
  return compiler.compile();
}

static bool usesDouble(const std::vector<uint32_t> &words) {
  return llvm::is_contained(
      spirv_cross::Compiler(words).get_declared_capabilities(),
      spv::CapabilityFloat64);
}

::jtg::Module mlir::jtg::emitMetal(gpu::GPUModuleOp module,
                                   const SpirVOptions &options) {
  ::jtg::Module vulkan = emitVulkanSpirV(module, options);
  if (vulkan.code.empty())
    return {.unsupportedReason = vulkan.unsupportedReason};
  std::vector<uint32_t> words(vulkan.code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), vulkan.code.data(), vulkan.code.size());

  // SPIRV-Cross writes one entry point at a time, so a macro picks among them.
  std::string source;
  try {
    if (usesDouble(words))
      return {.unsupportedReason =
                  "Metal has no double, which the kernel or one of its math "
                  "functions needs"};
    auto kernels = llvm::to_vector(module.getOps<gpu::GPUFuncOp>());
    for (auto [position, kernel] : llvm::enumerate(kernels))
      source += llvm::formatv("#if JTG_ENTRY == {0}\n{1}#endif\n", position,
                              translate(words, kernel.getName().str()));
    source =
        llvm::formatv("#ifndef JTG_ENTRY\n#define JTG_ENTRY {0}\n#endif\n{1}",
                      kernels.size() - 1, source);
  } catch (const spirv_cross::CompilerError &error) {
    return {.unsupportedReason = std::string("SPIRV-Cross: ") + error.what()};
  }
  return {.code = {source.begin(), source.end()}};
}
