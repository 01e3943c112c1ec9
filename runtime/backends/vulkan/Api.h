// The part of Vulkan that the back end calls, found at run time.

#ifndef JTG_RUNTIME_BACKENDS_VULKAN_API_H
#define JTG_RUNTIME_BACKENDS_VULKAN_API_H

#include "jtg/Backend.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#define JTG_VULKAN_FUNCTIONS(X)                                                \
  X(vkAllocateCommandBuffers)                                                  \
  X(vkAllocateMemory)                                                          \
  X(vkBeginCommandBuffer)                                                      \
  X(vkBindBufferMemory)                                                        \
  X(vkBindImageMemory)                                                         \
  X(vkCmdBindPipeline)                                                         \
  X(vkCmdCopyBuffer)                                                           \
  X(vkCmdCopyBufferToImage)                                                    \
  X(vkCmdCopyImageToBuffer)                                                    \
  X(vkCmdDispatch)                                                             \
  X(vkCmdExecuteCommands)                                                      \
  X(vkCmdPipelineBarrier)                                                      \
  X(vkCmdPushConstants)                                                        \
  X(vkCmdResetQueryPool)                                                       \
  X(vkCmdUpdateBuffer)                                                         \
  X(vkCmdWriteTimestamp)                                                       \
  X(vkCreateBuffer)                                                            \
  X(vkCreateCommandPool)                                                       \
  X(vkCreateComputePipelines)                                                  \
  X(vkCreateDescriptorSetLayout)                                               \
  X(vkCreateDevice)                                                            \
  X(vkCreateImage)                                                             \
  X(vkCreateImageView)                                                         \
  X(vkCreateInstance)                                                          \
  X(vkCreatePipelineCache)                                                     \
  X(vkCreatePipelineLayout)                                                    \
  X(vkCreateQueryPool)                                                         \
  X(vkCreateSemaphore)                                                         \
  X(vkCreateShaderModule)                                                      \
  X(vkDestroyBuffer)                                                           \
  X(vkDestroyCommandPool)                                                      \
  X(vkDestroyDescriptorSetLayout)                                              \
  X(vkDestroyDevice)                                                           \
  X(vkDestroyImage)                                                            \
  X(vkDestroyImageView)                                                        \
  X(vkDestroyPipeline)                                                         \
  X(vkDestroyPipelineCache)                                                    \
  X(vkDestroyPipelineLayout)                                                   \
  X(vkDestroyQueryPool)                                                        \
  X(vkDestroySemaphore)                                                        \
  X(vkDestroyShaderModule)                                                     \
  X(vkEndCommandBuffer)                                                        \
  X(vkEnumerateDeviceExtensionProperties)                                      \
  X(vkEnumeratePhysicalDevices)                                                \
  X(vkFreeMemory)                                                              \
  X(vkGetBufferDeviceAddress)                                                  \
  X(vkGetBufferMemoryRequirements)                                             \
  X(vkGetDeviceProcAddr)                                                       \
  X(vkGetDeviceQueue)                                                          \
  X(vkGetImageMemoryRequirements)                                              \
  X(vkGetPhysicalDeviceFeatures2)                                              \
  X(vkGetPhysicalDeviceFormatProperties)                                       \
  X(vkGetPhysicalDeviceMemoryProperties)                                       \
  X(vkGetPhysicalDeviceProperties)                                             \
  X(vkGetPhysicalDeviceProperties2)                                            \
  X(vkGetPhysicalDeviceQueueFamilyProperties)                                  \
  X(vkGetPipelineCacheData)                                                    \
  X(vkGetQueryPoolResults)                                                     \
  X(vkGetSemaphoreCounterValue)                                                \
  X(vkMapMemory)                                                               \
  X(vkQueueSubmit)                                                             \
  X(vkQueueWaitIdle)                                                           \
  X(vkWaitSemaphores)

namespace jtg::vulkan {

struct Api {
  /// Throws a `Backend` error if there is no loader.
  Api();

#define JTG_DECLARE(name) PFN_##name name = nullptr;
  JTG_VULKAN_FUNCTIONS(JTG_DECLARE)
#undef JTG_DECLARE
};

/// Throws unless `result` is success. `what` completes "Vulkan could not ...".
void check(VkResult result, const char *what,
           ErrorKind kind = ErrorKind::Execution);

/// Owns an object of a device.
template <typename Handle>
class Owned {
public:
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks *);

  Owned() = default;
  Owned(const Owned &) = delete;
  Owned &operator=(const Owned &) = delete;
  ~Owned() {
    if (handle)
      destroy(device, handle, nullptr);
  }

  /// Where a `vkCreate` function is to put the object.
  Handle *receive(VkDevice owner, Destroy destroyer) {
    device = owner;
    destroy = destroyer;
    return &handle;
  }

  Handle get() const { return handle; }

private:
  Handle handle = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  Destroy destroy = nullptr;
};

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_API_H
