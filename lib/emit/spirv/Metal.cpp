// Metal source, from the Vulkan module through SPIRV-Cross.

#include "lib/emit/spirv/EmitSpirV.h"

#include "llvm/Support/FormatVariadic.h"

#include <spirv_cross/spirv_msl.hpp>

using namespace mlir;
using spirv_cross::CompilerMSL;

namespace {

/// SPIRV-Cross knows atomics on variables, but not on a buffer's address.
class Translator : public CompilerMSL {
public:
  using CompilerMSL::CompilerMSL;

protected:
  void emit_instruction(const spirv_cross::Instruction &instruction) override {
    const uint32_t *operands = stream(instruction);
    const char *function = atomicFunction(instruction.op);
    if (!function || maybe_get_backing_variable(operands[2]))
      return CompilerMSL::emit_instruction(instruction);

    uint32_t type = operands[0], result = operands[1];
    auto call = [&](const std::string &arguments) {
      return llvm::formatv("atomic_{0}_explicit((device atomic_int*){1}, {2}, "
                           "memory_order_relaxed)",
                           function, to_enclosed_expression(operands[2]),
                           arguments)
          .str();
    };
    auto asInt = [&](uint32_t id) { return "int(" + to_expression(id) + ")"; };
    if (instruction.op != spv::OpAtomicCompareExchange) {
      emit_op(type, result, "uint(" + call(asInt(operands[5])) + ")", false);
      return;
    }
    // Metal's exchange is weak: it may fail on the value that it expected.
    std::string seen = to_name(result) + "_seen", expected = asInt(operands[7]);
    statement("int ", seen, " = ", expected, ";");
    statement(
        "while (!",
        call("&" + seen + ", " + asInt(operands[6]) + ", memory_order_relaxed"),
        " && ", seen, " == ", expected, ") {}");
    emit_op(type, result, "uint(" + seen + ")", false);
  }

private:
  static const char *atomicFunction(unsigned opcode) {
    switch (opcode) {
    case spv::OpAtomicIAdd:
      return "fetch_add";
    case spv::OpAtomicISub:
      return "fetch_sub";
    case spv::OpAtomicSMin:
      return "fetch_min";
    case spv::OpAtomicSMax:
      return "fetch_max";
    case spv::OpAtomicAnd:
      return "fetch_and";
    case spv::OpAtomicOr:
      return "fetch_or";
    case spv::OpAtomicXor:
      return "fetch_xor";
    case spv::OpAtomicExchange:
      return "exchange";
    case spv::OpAtomicCompareExchange:
      return "compare_exchange_weak";
    default:
      return nullptr;
    }
  }
};

} // namespace

/// One entry point's source, with its helpers and types.
static std::string translate(const std::vector<uint32_t> &words,
                             const std::string &entry) {
  Translator compiler(words);
  // Otherwise a load from an address may move past a store to it.
  spirv_cross::CompilerGLSL::Options common = compiler.get_common_options();
  common.force_temporary = true;
  compiler.set_common_options(common);
  CompilerMSL::Options options;
  options.set_msl_version(2, 3);
  compiler.set_msl_options(options);
  compiler.set_entry_point(entry, spv::ExecutionModelGLCompute);
  return compiler.compile();
}

::jtg::Module mlir::jtg::emitMetal(gpu::GPUModuleOp module) {
  ::jtg::Module vulkan = emitVulkanSpirV(module);
  if (vulkan.code.empty())
    return {.unsupportedReason = vulkan.unsupportedReason};
  std::vector<uint32_t> words(vulkan.code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), vulkan.code.data(), vulkan.code.size());

  // SPIRV-Cross writes one entry point at a time, so a macro picks among them.
  std::string source;
  try {
    auto needs = spirv_cross::Compiler(words).get_declared_capabilities();
    if (llvm::is_contained(needs, spv::CapabilityFloat64))
      return {.unsupportedReason =
                  "Metal has no double, which the kernel or one of its math "
                  "functions needs"};
    if (llvm::is_contained(needs, spv::CapabilityInt64Atomics))
      return {.unsupportedReason = "Metal has no atomics on 64 bits"};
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
