// Checks a module's SPIR-V against a device, and fits it to the device.

#ifndef JTG_RUNTIME_VULKAN_SHADER_H
#define JTG_RUNTIME_VULKAN_SHADER_H

#include "runtime/vulkan/Hardware.h"

#include <set>

namespace jtg::vulkan {

struct Shader {
  std::vector<std::uint32_t> words;
  std::set<std::string, std::less<>> entryPoints;
};

/// Throws a `Capability` error that names each feature that the module needs
/// and the device lacks, and a `Compile` error if the code is not SPIR-V. Drops
/// the request to keep subnormals where the device lists that departure.
Shader fitShader(const Module &module, const Hardware &hardware);

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_VULKAN_SHADER_H
