// An open logical device, and buffers on it.

#ifndef JTG_RUNTIME_BACKENDS_VULKAN_CONNECTION_H
#define JTG_RUNTIME_BACKENDS_VULKAN_CONNECTION_H

#include "runtime/backends/common/HostRoom.h"
#include "runtime/backends/vulkan/Hardware.h"

namespace jtg::vulkan {

struct Connection {
  /// Turns on every feature that a module may use and the device has.
  Connection(const Api &api, const Hardware &hardware);
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  ~Connection() { api.vkDestroyDevice(device, nullptr); }

  const Api &api;
  const Hardware &hardware;
  VkDevice device = VK_NULL_HANDLE;
  /// Null on a device without images.
  PFN_vkCmdPushDescriptorSetKHR pushDescriptors = nullptr;
  mutable std::uint32_t allocationCount = 0;
};

enum class Place : std::uint8_t { Device, Host };

/// The memory of a buffer or an image. A device has only so many.
class Allocation {
public:
  Allocation(const Connection &connection,
             const VkMemoryRequirements &requirements, Place place);
  ~Allocation() { --connection.allocationCount; }

  VkDeviceMemory get() const { return memory.get(); }

private:
  const Connection &connection;
  backend::HostRoom room;
  Owned<VkDeviceMemory> memory;
};

class Buffer final : public backend::Memory {
public:
  Buffer(const Connection &connection, std::size_t bytes, Place place);

  VkBuffer handle() const { return buffer.get(); }
  VkDeviceAddress deviceAddress() const { return shaderAddress; }

private:
  std::optional<Allocation> memory;
  Owned<VkBuffer> buffer;
  VkDeviceAddress shaderAddress = 0;
};

inline const Buffer &bufferOf(const backend::Memory &memory) {
  return static_cast<const Buffer &>(memory);
}

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_CONNECTION_H
