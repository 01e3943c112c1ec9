// Loads Vulkan and lists its devices.

#include "runtime/backends/common/DeviceLimits.h"
#include "runtime/backends/common/Drivers.h"
#include "runtime/backends/vulkan/Device.h"
#include "runtime/backends/vulkan/Shader.h"

namespace jtg::vulkan {
namespace {

class Driver final : public backend::Driver {
public:
  Driver() {
    VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                  .pEngineName = "jtg",
                                  .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application};
    check(api.vkCreateInstance(&info, nullptr, &instance), "start",
          ErrorKind::Backend);

    std::uint32_t count = 0;
    check(api.vkEnumeratePhysicalDevices(instance, &count, nullptr),
          "list its devices", ErrorKind::Backend);
    std::vector<VkPhysicalDevice> handles(count);
    check(api.vkEnumeratePhysicalDevices(instance, &count, handles.data()),
          "list its devices", ErrorKind::Backend);
    for (VkPhysicalDevice handle : std::span(handles).first(count))
      found.push_back(Hardware::query(api, handle));
  }

  std::vector<DeviceInfo> devices() override {
    std::vector<DeviceInfo> infos;
    infos.reserve(found.size());
    for (const Hardware &hardware : found)
      infos.push_back(hardware.describe());
    return infos;
  }

  const Module &chooseModule(std::size_t index,
                             const KernelInfo &kernel) const override {
    found[index].requireBasics();
    found[index].requireRoomForImages(kernel);
    const Module &module = backend::requireModule(
        kernel, ModuleFormat::SpirV, [](const Module &candidate) {
          return backend::fieldOf(candidate, "spirv.environment") == "vulkan";
        });
    if (found[index].limitsLoops())
      backend::requireShallowForLlvmpipe(module);
    // For its refusals, so that selection can move on to another device.
    fitShader(module, found[index]);
    return module;
  }

  std::unique_ptr<backend::Device> open(std::size_t index) override {
    return openDevice(api, found[index]);
  }

private:
  Api api;
  VkInstance instance = VK_NULL_HANDLE;
  std::vector<Hardware> found;
};

} // namespace
} // namespace jtg::vulkan

std::unique_ptr<jtg::backend::Driver> jtg::backend::loadVulkan() {
  return std::make_unique<vulkan::Driver>();
}
