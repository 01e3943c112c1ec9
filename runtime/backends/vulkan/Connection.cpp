#include "runtime/backends/vulkan/Connection.h"

#include "runtime/backends/common/DeviceLimits.h"

namespace jtg::vulkan {

Connection::Connection(const Api &api, const Hardware &hardware)
    : api(api), hardware(hardware) {
  hardware.requireBasics();
  VkPhysicalDeviceVulkan12Features features12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .storageBuffer8BitAccess = hardware.features12.storageBuffer8BitAccess,
      .shaderBufferInt64Atomics = hardware.hasLongAtomics(),
      .shaderSharedInt64Atomics = hardware.hasLongAtomics(),
      .shaderInt8 = hardware.features12.shaderInt8,
      .timelineSemaphore = VK_TRUE,
      .bufferDeviceAddress = VK_TRUE,
      .vulkanMemoryModel = VK_TRUE};
  VkPhysicalDeviceVulkan11Features features11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
      .pNext = &features12,
      .storageBuffer16BitAccess = hardware.features11.storageBuffer16BitAccess};
  VkPhysicalDeviceFeatures features{
      .shaderStorageImageWriteWithoutFormat = hardware.hasImages(),
      .shaderFloat64 = hardware.features.shaderFloat64,
      .shaderInt64 = VK_TRUE,
      .shaderInt16 = hardware.features.shaderInt16};
  float priority = 1;
  VkDeviceQueueCreateInfo queue{.sType =
                                    VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                .queueFamilyIndex = hardware.queueFamily,
                                .queueCount = 1,
                                .pQueuePriorities = &priority};
  const char *extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
  VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                          .pNext = &features11,
                          .queueCreateInfoCount = 1,
                          .pQueueCreateInfos = &queue,
                          .enabledExtensionCount =
                              hardware.hasImages() ? 1U : 0U,
                          .ppEnabledExtensionNames = &extension,
                          .pEnabledFeatures = &features};
  check(api.vkCreateDevice(hardware.handle, &info, nullptr, &device),
        "open the device", ErrorKind::Backend);
  pushDescriptors = reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
      api.vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR"));
}

/// Vulkan promises that some type has the last of each list of wishes.
static std::uint32_t memoryTypeFor(const Hardware &hardware,
                                   const VkMemoryRequirements &requirements,
                                   Place place) {
  constexpr VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  constexpr VkMemoryPropertyFlags visible =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  auto wishes =
      place == Place::Device
          ? std::array{local, local}
          : std::array{visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, visible};
  const VkPhysicalDeviceMemoryProperties &memory = hardware.memory;
  VkDeviceSize most = 0;
  for (VkMemoryPropertyFlags wish : wishes)
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      auto [flags, heap] = memory.memoryTypes[type];
      if (!(requirements.memoryTypeBits >> type & 1) || (flags & wish) != wish)
        continue;
      VkDeviceSize room =
          std::min(memory.memoryHeaps[heap].size,
                   hardware.properties11.maxMemoryAllocationSize);
      if (requirements.size <= room)
        return type;
      most = std::max(most, room);
    }
  throw backend::bufferTooLarge(requirements.size, most);
}

Allocation::Allocation(const Connection &connection,
                       const VkMemoryRequirements &requirements, Place place)
    : connection(connection) {
  // One more is undefined, and need not fail.
  if (connection.allocationCount ==
      connection.hardware.properties.limits.maxMemoryAllocationCount)
    check(VK_ERROR_TOO_MANY_OBJECTS, "allocate memory");
  const Api &api = connection.api;
  VkDevice device = connection.device;
  VkMemoryAllocateFlagsInfo flags{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = &flags,
      .allocationSize = requirements.size,
      .memoryTypeIndex =
          memoryTypeFor(connection.hardware, requirements, place)};
  if (connection.hardware.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
    room = backend::HostRoom(requirements.size);
  check(api.vkAllocateMemory(device, &allocation, nullptr,
                             memory.receive(device, api.vkFreeMemory)),
        "allocate memory");
  ++connection.allocationCount;
}

Buffer::Buffer(const Connection &connection, std::size_t bytes, Place place) {
  if (bytes > connection.hardware.maxBufferBytes)
    throw backend::bufferTooLarge(bytes, connection.hardware.maxBufferBytes);
  const Api &api = connection.api;
  VkDevice device = connection.device;
  VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                          .size = bytes,
                          .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                   VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                   VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                   VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  check(api.vkCreateBuffer(device, &info, nullptr,
                           buffer.receive(device, api.vkDestroyBuffer)),
        "create a buffer");

  VkMemoryRequirements requirements;
  api.vkGetBufferMemoryRequirements(device, handle(), &requirements);
  VkDeviceMemory block = memory.emplace(connection, requirements, place).get();
  check(api.vkBindBufferMemory(device, handle(), block, 0),
        "give a buffer its memory");

  VkBufferDeviceAddressInfo query{
      .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
      .buffer = handle()};
  shaderAddress = api.vkGetBufferDeviceAddress(device, &query);
  void *mapping = nullptr;
  if (place == Place::Host)
    check(api.vkMapMemory(device, block, 0, VK_WHOLE_SIZE, 0, &mapping),
          "map memory");
  host = static_cast<std::byte *>(mapping);
}

} // namespace jtg::vulkan
