#include "runtime/backends/vulkan/Hardware.h"

#include "protocol/VulkanConvention.h"
#include "runtime/backends/common/DeviceLimits.h"
#include "runtime/support/Text.h"

#include <algorithm>

namespace jtg::vulkan {

static void queryVulkan12(const Api &api, Hardware &hardware) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  hardware.properties12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  hardware.properties11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
      &hardware.properties12};
  VkPhysicalDeviceProperties2 properties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &hardware.properties11};
  api.vkGetPhysicalDeviceProperties2(hardware.handle, &properties);

  hardware.features12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  hardware.features11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                         &hardware.features12};
  VkPhysicalDeviceFeatures2 features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &hardware.features11};
  api.vkGetPhysicalDeviceFeatures2(hardware.handle, &features);
  hardware.features = features.features;
  hardware.properties11.pNext = hardware.features11.pNext = nullptr;
}

template <typename Properties>
static Properties queryExtension(const Api &api, VkPhysicalDevice handle,
                                 VkStructureType type) {
  Properties wanted{type};
  VkPhysicalDeviceProperties2 properties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &wanted};
  api.vkGetPhysicalDeviceProperties2(handle, &properties);
  return wanted;
}

Hardware Hardware::query(const Api &api, VkPhysicalDevice handle) {
  Hardware hardware{handle};
  api.vkGetPhysicalDeviceProperties(handle, &hardware.properties);
  api.vkGetPhysicalDeviceMemoryProperties(handle, &hardware.memory);
  if (hardware.properties.apiVersion >= VK_API_VERSION_1_2)
    queryVulkan12(api, hardware);

  std::uint32_t count = 0;
  api.vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> extensions(count);
  api.vkEnumerateDeviceExtensionProperties(handle, nullptr, &count,
                                           extensions.data());
  auto has = [&](std::string_view name) {
    return std::ranges::count(extensions, name,
                              &VkExtensionProperties::extensionName) != 0;
  };
  hardware.pushesDescriptors = has(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME);
  hardware.maxBufferBytes = hardware.properties11.maxMemoryAllocationSize;
  if (has(VK_KHR_MAINTENANCE_4_EXTENSION_NAME))
    hardware.maxBufferBytes =
        std::min(hardware.maxBufferBytes,
                 queryExtension<VkPhysicalDeviceMaintenance4Properties>(
                     api, handle,
                     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES)
                     .maxBufferSize);
  if (has(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME))
    hardware.computeUnits =
        queryExtension<VkPhysicalDeviceShaderSMBuiltinsPropertiesNV>(
            api, handle,
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV)
            .shaderSMCount;
  if (has(VK_AMD_SHADER_CORE_PROPERTIES_2_EXTENSION_NAME))
    hardware.computeUnits =
        queryExtension<VkPhysicalDeviceShaderCoreProperties2AMD>(
            api, handle,
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD)
            .activeComputeUnitCount;

  api.vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  api.vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
  hardware.chooseQueue(families);
  return hardware;
}

void Hardware::chooseQueue(std::span<const VkQueueFamilyProperties> families) {
  // A queue that also draws has a shorter time-out, and on NVIDIA's GPUs less
  // local memory on each compute unit.
  auto suitability = [](const VkQueueFamilyProperties &family) {
    return std::tuple((family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0,
                      (family.queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0,
                      family.timestampValidBits != 0);
  };
  auto best = std::ranges::max_element(families, {}, suitability);
  if (best != families.end() && (best->queueFlags & VK_QUEUE_COMPUTE_BIT)) {
    queueFamily = best - families.begin();
    timestampBits = best->timestampValidBits;
  }
}

static DeviceClass classOf(VkPhysicalDeviceType type) {
  switch (type) {
  case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
    return DeviceClass::DiscreteGpu;
  case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
  case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
    return DeviceClass::IntegratedGpu;
  case VK_PHYSICAL_DEVICE_TYPE_CPU:
    return DeviceClass::Cpu;
  default:
    return DeviceClass::Accelerator;
  }
}

static std::string vendorOf(std::uint32_t id) {
  static const std::map<std::uint32_t, std::string> names = {
      {0x1002, "AMD"},
      {0x106B, "Apple"},
      {0x10DE, "NVIDIA"},
      {0x13B5, "Arm"},
      {0x5143, "Qualcomm"},
      {0x8086, "Intel"},
      {VK_VENDOR_ID_MESA, "Mesa"}};
  auto found = names.find(id);
  return found == names.end() ? concat("vendor ", id) : found->second;
}

DeviceInfo Hardware::describe() const {
  const VkPhysicalDeviceLimits &limits = properties.limits;
  DeviceInfo info{
      .name = properties.deviceName,
      .vendor = vendorOf(properties.vendorID),
      .deviceClass = classOf(properties.deviceType),
      .version = concat("Vulkan ", VK_API_VERSION_MAJOR(properties.apiVersion),
                        ".", VK_API_VERSION_MINOR(properties.apiVersion)),
      .driverVersion = properties12.driverInfo,
      .nativeHandle = reinterpret_cast<std::uintptr_t>(handle),
      .constantMemoryBytes = limits.maxUniformBufferRange,
      .localMemoryBytes = limits.maxComputeSharedMemorySize,
      .maxGroupSize = limits.maxComputeWorkGroupInvocations,
      .maxGroupShape = std::to_array(limits.maxComputeWorkGroupSize),
      .maxGroupCount = std::to_array(limits.maxComputeWorkGroupCount),
      .facts = {{"driver", properties12.driverName},
                {"subgroupSize", concat(properties11.subgroupSize)}}};
  info.computeUnits = computeUnits;
  // NVIDIA's is the one that its CUDA and OpenCL drivers give too.
  if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU &&
      properties.apiVersion >= VK_API_VERSION_1_2)
    info.uuid = backend::hexadecimal(properties11.deviceUUID);
  for (VkMemoryHeap heap :
       std::span(memory.memoryHeaps, memory.memoryHeapCount))
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
      info.globalMemoryBytes = std::max(info.globalMemoryBytes, heap.size);
  if (features.shaderFloat64)
    info.features.emplace_back("fp64");
  if (hasLongAtomics())
    info.features.emplace_back("int64-atomics");
  if (hasImages())
    info.features.insert(info.features.end(), {"images", "image3d-writes"});
  if (!keepsSubnormals())
    info.departures.emplace_back("flushed-subnormals");
  if (limitsLoops())
    info.facts["loopIterationLimit"] = "65535";
  return info;
}

bool Hardware::hasLongAtomics() const {
  return features12.shaderBufferInt64Atomics &&
         features12.shaderSharedInt64Atomics;
}

bool Hardware::keepsSubnormals() const {
  return properties12.shaderDenormPreserveFloat32 &&
         (properties12.shaderDenormPreserveFloat64 || !features.shaderFloat64);
}

bool Hardware::limitsLoops() const {
  return properties12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
}

void Hardware::requireBasics() const {
  if (properties.apiVersion < VK_API_VERSION_1_2)
    requireFeatures({"Vulkan 1.2"});
  std::vector<std::string_view> missing;
  if (!features12.bufferDeviceAddress)
    missing.emplace_back("bufferDeviceAddress");
  if (!features12.vulkanMemoryModel)
    missing.emplace_back("vulkanMemoryModel");
  if (!features.shaderInt64)
    missing.emplace_back("shaderInt64");
  requireFeatures(missing);
}

void Hardware::requireRoomForImages(const KernelInfo &kernel) const {
  backend::requireRoomForImages(
      kernel,
      {properties.limits.maxPerStageDescriptorSampledImages,
       properties.limits.maxPerStageDescriptorStorageImages, maxImages});
}

void requireFeatures(const std::vector<std::string_view> &missing) {
  if (!missing.empty())
    throw Error(
        {.kind = ErrorKind::Capability,
         .blocker = "vulkan-feature-missing",
         .summary = concat("the kernel needs what the device lacks: ",
                           join(missing, ", ")),
         .help = "update the driver, or use another device or back end"});
}

} // namespace jtg::vulkan
