// The Vulkan back end's side of runtime/Backend.h.

#include "runtime/Providers.h"
#include "runtime/vulkan/Program.h"
#include "runtime/vulkan/Shader.h"

namespace jtg::vulkan {
namespace {

class Device final : public backend::Device {
public:
  Device(const Api &api, const Hardware &hardware) : compute(api, hardware) {}

  const Module &chooseModule(const KernelInfo &kernel) const override {
    const Module &module = backend::requireModule(
        kernel, ModuleFormat::SpirV, [](const Module &candidate) {
          return backend::fieldOf(candidate, "spirv.environment") == "vulkan";
        });
    // For its refusals, so that selection can move on to another device.
    fitShader(module, compute.connection.hardware);
    return module;
  }

  std::unique_ptr<backend::Program> compile(const KernelInfo &kernel,
                                            const Module &module) override {
    return loadProgram(compute, kernel, module);
  }

  std::unique_ptr<backend::Memory> allocate(std::size_t bytes) override {
    return std::make_unique<Buffer>(compute.connection, bytes,
                                    Buffer::Place::Device);
  }

  void upload(const backend::Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    compute.queue.upload(bufferOf(to), offset, from);
  }

  void download(const backend::Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    // Lost results must not reach the host's array.
    if (compute.loopWatch)
      finish();
    compute.queue.download(bufferOf(from), offset, to);
  }

  void copy(const backend::Memory &to, std::size_t toOffset,
            const backend::Memory &from, std::size_t fromOffset,
            std::size_t bytes) override {
    compute.queue.copy(bufferOf(to), toOffset, bufferOf(from), fromOffset,
                       bytes);
    compute.queue.start();
  }

  void finish() override {
    compute.queue.finish();
    compute.checkLoops();
  }

  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    std::chrono::duration<double> elapsed = compute.queue.time(work);
    compute.checkLoops();
    return elapsed;
  }

private:
  Compute compute;
};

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

  std::unique_ptr<backend::Device> open(std::size_t index) override {
    return std::make_unique<Device>(api, found[index]);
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
