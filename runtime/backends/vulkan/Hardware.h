// What a physical device offers.

#ifndef JTG_RUNTIME_BACKENDS_VULKAN_HARDWARE_H
#define JTG_RUNTIME_BACKENDS_VULKAN_HARDWARE_H

#include "runtime/backends/vulkan/Api.h"

namespace jtg::vulkan {

/// The structures of Vulkan 1.1 and 1.2 stay zero on an older device.
struct Hardware {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceVulkan11Properties properties11{};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  VkPhysicalDeviceVulkan12Properties properties12{};
  VkPhysicalDeviceFeatures features{};
  VkPhysicalDeviceVulkan11Features features11{};
  VkPhysicalDeviceVulkan12Features features12{};
  VkPhysicalDeviceMemoryProperties memory{};
  std::uint32_t queueFamily = 0;
  std::uint32_t timestampBits = 0;
  bool pushesDescriptors = false;
  VkDeviceSize maxBufferBytes = 0;
  /// 0 where no extension tells.
  std::uint32_t computeUnits = 0;

  static Hardware query(const Api &api, VkPhysicalDevice handle);
  /// Sets `queueFamily` and `timestampBits`.
  void chooseQueue(std::span<const VkQueueFamilyProperties> families);

  DeviceInfo describe() const;
  /// In both global and local memory.
  bool hasLongAtomics() const;
  bool hasImages() const {
    return pushesDescriptors && features.shaderStorageImageWriteWithoutFormat;
  }
  /// Vulkan lets a device flush subnormals unless it offers to keep them.
  bool keepsSubnormals() const;
  /// Whether the driver may end a long loop early, without a word.
  bool limitsLoops() const;
  /// Throws a `Capability` error that names what every kernel needs and the
  /// device lacks.
  void requireBasics() const;
  /// Throws one if the kernel has more images than the device can bind.
  void requireRoomForImages(const KernelInfo &kernel) const;
};

/// Throws a `Capability` error unless `missing`, Vulkan's names of features, is
/// empty.
void requireFeatures(const std::vector<std::string_view> &missing);

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_HARDWARE_H
