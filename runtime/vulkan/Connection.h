// An open logical device, and buffers on it.

#ifndef JTG_RUNTIME_VULKAN_CONNECTION_H
#define JTG_RUNTIME_VULKAN_CONNECTION_H

#include "runtime/vulkan/Hardware.h"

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
};

class Buffer final : public backend::Memory {
public:
  enum class Place : std::uint8_t { Device, Host };

  Buffer(const Connection &connection, std::size_t bytes, Place place);

  VkBuffer handle() const { return buffer.get(); }
  VkDeviceAddress deviceAddress() const { return shaderAddress; }

private:
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> buffer;
  VkDeviceAddress shaderAddress = 0;
};

void allocate(const Connection &connection,
              const VkMemoryRequirements &requirements, Buffer::Place place,
              Owned<VkDeviceMemory> &memory);

inline const Buffer &bufferOf(const backend::Memory &memory) {
  return static_cast<const Buffer &>(memory);
}

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_VULKAN_CONNECTION_H
