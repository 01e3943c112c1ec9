#include "lib/emit/spirv/Binary.h"

#include "llvm/ADT/DenseMap.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp>

using llvm::ArrayRef;

namespace {

constexpr size_t headerWords = 5;

spv::Op opcodeOf(ArrayRef<uint32_t> instruction) {
  return static_cast<spv::Op>(instruction.front() & spv::OpCodeMask);
}

std::vector<ArrayRef<uint32_t>> instructionsOf(ArrayRef<uint32_t> words) {
  std::vector<ArrayRef<uint32_t>> instructions;
  for (words = words.drop_front(headerWords); !words.empty();
       words = words.drop_front(instructions.back().size()))
    instructions.push_back(
        words.take_front(words.front() >> spv::WordCountShift));
  return instructions;
}

} // namespace

std::vector<uint32_t> mlir::jtg::applySpecialization(ArrayRef<uint32_t> words) {
  std::vector<uint32_t> result(words.begin(), words.begin() + headerWords);
  llvm::DenseMap<uint32_t, uint32_t> specConstantOfLength;
  llvm::DenseMap<uint64_t, uint32_t> constants;
  size_t decorationsEnd = 0;
  uint32_t groupSize = 0;
  for (ArrayRef<uint32_t> instruction : instructionsOf(words)) {
    llvm::append_range(result, instruction);
    switch (opcodeOf(instruction)) {
    case spv::OpDecorate:
      if (instruction[2] == spv::DecorationSpecId)
        specConstantOfLength[specializedLength + instruction[3]] =
            instruction[1];
      decorationsEnd = result.size();
      break;
    case spv::OpConstant:
      constants[instruction[2]] = instruction[3];
      break;
    case spv::OpSpecConstantComposite:
      groupSize = instruction[2];
      break;
    case spv::OpTypeArray:
      result.back() = specConstantOfLength.lookup_or(
          constants.lookup(instruction[3]), instruction[3]);
      break;
    default:
      break;
    }
  }
  result.insert(result.begin() + decorationsEnd,
                {4U << spv::WordCountShift | spv::OpDecorate, groupSize,
                 spv::DecorationBuiltIn, spv::BuiltInWorkgroupSize});
  return result;
}

static llvm::Error validate(ArrayRef<uint32_t> words, spv_target_env rules,
                            const std::string &api) {
  spvtools::SpirvTools tools(rules);
  std::string findings;
  tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *message) { findings += message; });
  if (tools.Validate(words.data(), words.size()))
    return llvm::Error::success();
  return llvm::createStringError("the SPIR-V is not valid for " + api + ": " +
                                 findings);
}

llvm::Error mlir::jtg::validateForVulkan(ArrayRef<uint32_t> words) {
  return validate(words, SPV_ENV_VULKAN_1_2, "Vulkan");
}

llvm::Error mlir::jtg::validateForOpenCl(ArrayRef<uint32_t> words) {
  return validate(words, SPV_ENV_UNIVERSAL_1_2, "OpenCL");
}
