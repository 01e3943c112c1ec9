// The devices that the installed drivers offer.

#ifndef JTG_DEVICE_H
#define JTG_DEVICE_H

#include "jtg/Export.h"
#include "jtg/Manifest.h"

#include <algorithm>
#include <string_view>

namespace jtg {

/// In order of preference.
enum class DeviceClass : std::uint8_t {
  DiscreteGpu,
  IntegratedGpu,
  Accelerator,
  Cpu,
};

struct DeviceInfo {
  /// `cuda:0`: the back end, and the device's place in its driver's list.
  std::string id;
  /// `cpu`, `cuda`, `opencl` or `vulkan`.
  std::string backend;
  std::string name;
  std::string vendor;
  DeviceClass deviceClass = DeviceClass::Cpu;
  std::string version;
  std::string driverVersion;
  /// In hexadecimal, and the same through every back end. May be empty.
  std::string uuid;
  /// A `CUdevice`, `cl_device_id` or `VkPhysicalDevice`.
  std::uintptr_t nativeHandle = 0;
  /// Each is 0 where the driver does not say.
  std::uint32_t computeUnits = 0;
  std::uint32_t clockMegahertz = 0;
  std::uint32_t preferredFloatVectorWidth = 0;
  std::uint64_t globalMemoryBytes = 0;
  std::uint64_t constantMemoryBytes = 0;
  /// The most that one work-group may use.
  std::uint64_t localMemoryBytes = 0;
  std::uint32_t workItemDimensions = 3;
  /// The most work-items in a group, in all and along each axis.
  std::uint32_t maxGroupSize = 0;
  std::array<std::uint32_t, 3> maxGroupShape{};
  /// The most groups in one dispatch. A larger grid is split.
  std::array<std::uint32_t, 3> maxGroupCount{};
  /// Of `fp64`, `atomics`, `int64-atomics`, `images`, `image3d-writes` and
  /// `subgroups`, those that it has.
  std::vector<std::string> features;
  /// How it falls short of the JVM's results: `flushed-subnormals` or
  /// `miscompiled-barriers`.
  std::vector<std::string> departures;
  /// Facts of its back end, such as `computeCapability`.
  Fields facts;
  /// The kernels that an OpenCL driver itself supplies.
  std::vector<std::string> builtInKernels;

  bool has(std::string_view feature) const {
    return std::ranges::find(features, feature) != features.end();
  }
  /// `cuda:0 (NVIDIA H100)`.
  std::string label() const { return id + " (" + name + ")"; }
  /// Whether both are one physical device, through whichever back ends.
  bool isSameHardware(const DeviceInfo &other) const {
    return id == other.id || (!uuid.empty() && uuid == other.uuid);
  }
};

/// How much of the way from a kernel to its result a back end covers.
enum class Support : std::uint8_t { DiscoveryOnly, LoweringOnly, FullPipeline };

/// What a back end declares, without its driver.
struct ProviderInfo {
  std::string id;
  std::string version;
  /// Lower goes first, among devices of one class.
  int order = 0;
  Support support = Support::FullPipeline;
  std::vector<ModuleFormat> formats;
  /// What it offers on all of its devices.
  std::vector<std::string> capabilities;
};

/// What one back end found.
struct BackendInfo {
  std::string name;
  std::vector<DeviceInfo> devices;
  /// Why there are no devices.
  std::string unavailableReason;
};

/// The catalog of back ends, in order. It opens no driver.
JTG_API std::vector<ProviderInfo> listProviders();

/// Asks the back end of this name, or all of them.
JTG_API std::vector<BackendInfo> discoverBackends(std::string_view name = {});

/// The devices of the named back end, or of all, best first.
JTG_API std::vector<DeviceInfo> listDevices(std::string_view backend = {});

/// `dGPU`, `iGPU`, `accelerator` or `CPU`.
JTG_API std::string_view nameOf(DeviceClass deviceClass);
/// In any case.
JTG_API std::optional<DeviceClass> parseDeviceClass(std::string_view name);
/// `discovery-only`, `lowering-only` or `full-pipeline`.
JTG_API std::string_view nameOf(Support support);
/// One object, on one line.
JTG_API std::string toJson(const DeviceInfo &device);

} // namespace jtg

#endif // JTG_DEVICE_H
