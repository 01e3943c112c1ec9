// Checks a module's SPIR-V against a device, and fits it to the device.

#ifndef JTG_RUNTIME_BACKENDS_VULKAN_SHADER_H
#define JTG_RUNTIME_BACKENDS_VULKAN_SHADER_H

#include "runtime/backends/vulkan/Hardware.h"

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

/// The shader without its other entry points and their local memory, which some
/// drivers and tools would add to this one's.
std::vector<std::uint32_t> isolateEntry(const Shader &shader,
                                        std::string_view symbol);

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_SHADER_H
