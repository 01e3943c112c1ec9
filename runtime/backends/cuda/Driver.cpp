// Loads CUDA and describes its devices.

#include "runtime/backends/common/Drivers.h"
#include "runtime/backends/cuda/Library.h"
#include "runtime/backends/cuda/Modules.h"

namespace jtg::backend::cuda {
namespace {

class CudaDriver final : public Driver {
public:
  std::vector<DeviceInfo> devices() override {
    int count = 0;
    check(api.cuDeviceGetCount(&count));
    std::vector<DeviceInfo> found(count);
    for (int i = 0; i < count; ++i)
      found[i] = describe(deviceAt(i));
    return found;
  }

  const Module &chooseModule(std::size_t index,
                             const KernelInfo &kernel) const override {
    return cuda::chooseModule(
        kernel, {api.version(), capabilityOf(api, deviceAt(index))});
  }

  std::unique_ptr<Device> open(std::size_t index) override {
    return openDevice(api, deviceAt(index));
  }

private:
  void check(Result result) const {
    api.check(result, "describe its devices", ErrorKind::Backend);
  }

  int deviceAt(std::size_t index) const {
    int device = 0;
    check(api.cuDeviceGet(&device, index));
    return device;
  }

  DeviceInfo describe(int device) const {
    using enum DeviceAttribute;
    auto get = [&](DeviceAttribute which) {
      return api.attribute(device, which);
    };
    std::array<char, 256> name{};
    std::array<std::uint8_t, 16> uuid{};
    std::size_t memory = 0;
    check(api.cuDeviceGetName(name.data(), name.size() - 1, device));
    check(api.cuDeviceGetUuid(uuid.data(), device));
    check(api.cuDeviceTotalMem_v2(&memory, device));
    return {.name = name.data(),
            .vendor = "NVIDIA Corporation",
            .deviceClass = get(Integrated) ? DeviceClass::IntegratedGpu
                                           : DeviceClass::DiscreteGpu,
            .version = concat("sm_", capabilityOf(api, device)),
            .driverVersion = concat("CUDA ", api.version() / 1000, ".",
                                    api.version() % 1000 / 10),
            .uuid = hexadecimal(uuid),
            .nativeHandle = static_cast<std::uintptr_t>(device),
            .computeUnits = get(Multiprocessors),
            .clockMegahertz = get(ClockKilohertz) / 1000,
            .preferredFloatVectorWidth = 1,
            .globalMemoryBytes = memory,
            .constantMemoryBytes = get(ConstantBytes),
            // Before Volta there is nothing to opt in to.
            .localMemoryBytes =
                std::max(get(MaxSharedBytes), get(MaxSharedBytesOptIn)),
            .maxGroupSize = get(MaxThreadsPerBlock),
            .maxGroupShape = {get(MaxBlockX), get(MaxBlockY), get(MaxBlockZ)},
            .maxGroupCount = {get(MaxGridX), get(MaxGridY), get(MaxGridZ)},
            .features = {"fp64", "int64-atomics", "images", "image3d-writes"},
            .facts = {{"computeCapability", concat(get(CapabilityMajor), ".",
                                                   get(CapabilityMinor))}}};
  }

  Library api;
};

} // namespace
} // namespace jtg::backend::cuda

std::unique_ptr<jtg::backend::Driver> jtg::backend::loadCuda() {
  return std::make_unique<cuda::CudaDriver>();
}
