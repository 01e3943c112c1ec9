#include "runtime/backends/vulkan/Shader.h"

#include "protocol/VulkanConvention.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

namespace jtg::vulkan {
namespace {

using Words = std::span<const std::uint32_t>;
constexpr std::size_t headerWords = 5;

Error damaged() {
  return Error({.kind = ErrorKind::Compile,
                .blocker = "vulkan-module-damaged",
                .summary = "the kernel's module is not well-formed SPIR-V",
                .help = "compile the bundle again"});
}

struct Feature {
  VkBool32 present = VK_TRUE;
  std::string_view name;
};

#define JTG_FEATURE(group, name)                                               \
  Feature { hardware.group.name, #name }

Feature featureOfCapability(std::uint32_t capability,
                            const Hardware &hardware) {
  switch (capability) {
  case spv::CapabilityFloat64:
    return JTG_FEATURE(features, shaderFloat64);
  case spv::CapabilityInt64Atomics:
    return {hardware.hasLongAtomics(),
            "shaderBufferInt64Atomics with shaderSharedInt64Atomics"};
  case spv::CapabilityInt16:
    return JTG_FEATURE(features, shaderInt16);
  case spv::CapabilityInt8:
    return JTG_FEATURE(features12, shaderInt8);
  case spv::CapabilityStorageBuffer16BitAccess:
    return JTG_FEATURE(features11, storageBuffer16BitAccess);
  case spv::CapabilityStorageBuffer8BitAccess:
    return JTG_FEATURE(features12, storageBuffer8BitAccess);
  default:
    return {};
  }
}

Feature featureOfMode(std::uint32_t mode, std::uint32_t width,
                      const Hardware &hardware) {
  if (mode == spv::ExecutionModeSignedZeroInfNanPreserve)
    return width == 32 ? JTG_FEATURE(properties12,
                                     shaderSignedZeroInfNanPreserveFloat32)
                       : JTG_FEATURE(properties12,
                                     shaderSignedZeroInfNanPreserveFloat64);
  if (mode == spv::ExecutionModeRoundingModeRTE)
    return width == 32
               ? JTG_FEATURE(properties12, shaderRoundingModeRTEFloat32)
               : JTG_FEATURE(properties12, shaderRoundingModeRTEFloat64);
  return {};
}

#undef JTG_FEATURE

bool is(Words instruction, spv::Op opcode, std::size_t leastWords) {
  return (instruction[0] & spv::OpCodeMask) == opcode &&
         instruction.size() >= leastWords;
}

Feature featureOf(Words instruction, const Hardware &hardware) {
  if (is(instruction, spv::OpCapability, 2))
    return featureOfCapability(instruction[1], hardware);
  if (is(instruction, spv::OpExecutionMode, 4))
    return featureOfMode(instruction[2], instruction[3], hardware);
  return {};
}

bool asksForSubnormals(Words instruction) {
  return (is(instruction, spv::OpCapability, 2) &&
          instruction[1] == spv::CapabilityDenormPreserve) ||
         (is(instruction, spv::OpExecutionMode, 3) &&
          instruction[2] == spv::ExecutionModeDenormPreserve);
}

std::string textOf(Words words) {
  const char *text = reinterpret_cast<const char *>(words.data());
  return {text, strnlen(text, words.size_bytes())};
}

void requireConvention(const Module &module) {
  std::string_view found = backend::fieldOf(module, conventionField);
  if (found != conventionVersion)
    throw Error({.kind = ErrorKind::Capability,
                 .blocker = "vulkan-convention-unknown",
                 .summary = concat("the module follows calling convention '",
                                   found, "', but this runtime knows '",
                                   conventionVersion, "'"),
                 .help = "compile the bundle again with this version of jtg"});
}

/// Those after the header.
std::vector<Words> instructionsOf(Words module) {
  std::vector<Words> instructions;
  for (Words rest = module.subspan(headerWords); !rest.empty();) {
    std::size_t size = rest[0] >> spv::WordCountShift;
    if (size == 0 || size > rest.size())
      throw damaged();
    instructions.push_back(rest.first(size));
    rest = rest.subspan(size);
  }
  return instructions;
}

/// The id that it defines, or 0.
std::uint32_t resultOf(Words instruction) {
  bool hasResult = false;
  bool hasType = false;
  spv::HasResultAndType(static_cast<spv::Op>(instruction[0] & spv::OpCodeMask),
                        &hasResult, &hasType);
  std::size_t position = hasType ? 2 : 1;
  return hasResult && position < instruction.size() ? instruction[position] : 0;
}

/// The id that it defines or describes, or 0.
std::uint32_t subjectOf(Words instruction) {
  if (is(instruction, spv::OpEntryPoint, 4))
    return instruction[2];
  for (spv::Op opcode : {spv::OpExecutionMode, spv::OpExecutionModeId,
                         spv::OpName, spv::OpDecorate})
    if (is(instruction, opcode, 2))
      return instruction[1];
  return resultOf(instruction);
}

} // namespace

Shader fitShader(const Module &module, const Hardware &hardware) {
  requireConvention(module);
  std::vector<std::uint32_t> words(module.code.size() / 4);
  if (module.code.size() % 4 != 0 || words.size() < headerWords)
    throw damaged();
  std::memcpy(words.data(), module.code.data(), module.code.size());
  if (words[0] != spv::MagicNumber)
    throw damaged();

  Shader shader{{words.begin(), words.begin() + headerWords}};
  std::vector<std::string_view> missing;
  for (Words instruction : instructionsOf(words)) {
    Feature feature = featureOf(instruction, hardware);
    if (!feature.present && std::ranges::count(missing, feature.name) == 0)
      missing.push_back(feature.name);
    if (is(instruction, spv::OpEntryPoint, 4))
      shader.entryPoints.insert(textOf(instruction.subspan(3)));
    if (hardware.keepsSubnormals() || !asksForSubnormals(instruction))
      shader.words.insert(shader.words.end(), instruction.begin(),
                          instruction.end());
  }
  requireFeatures(missing);
  return shader;
}

std::vector<std::uint32_t> isolateEntry(const Shader &shader,
                                        std::string_view symbol) {
  std::unordered_set<std::uint32_t> dropped;
  Words interface;
  std::vector<Words> kept;
  bool inOtherEntry = false;
  for (Words instruction : instructionsOf(shader.words)) {
    if (is(instruction, spv::OpEntryPoint, 4)) {
      Words rest = instruction.subspan(3);
      if (textOf(rest) == symbol)
        interface = rest.subspan(std::min(symbol.size() / 4 + 1, rest.size()));
      else
        dropped.insert(instruction[2]);
    } else if (is(instruction, spv::OpVariable, 4) &&
               instruction[3] == spv::StorageClassWorkgroup &&
               std::ranges::count(interface, instruction[2]) == 0) {
      dropped.insert(instruction[2]);
    } else if (is(instruction, spv::OpFunction, 3)) {
      inOtherEntry = dropped.contains(instruction[2]);
    }
    if (!inOtherEntry)
      kept.push_back(instruction);
    else if (std::uint32_t result = resultOf(instruction))
      dropped.insert(result);
  }
  std::vector words(shader.words.begin(), shader.words.begin() + headerWords);
  for (Words instruction : kept)
    if (!dropped.contains(subjectOf(instruction)))
      words.insert(words.end(), instruction.begin(), instruction.end());
  return words;
}

} // namespace jtg::vulkan
