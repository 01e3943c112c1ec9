// The devices that the installed drivers offer.

#ifndef JTG_DEVICE_H
#define JTG_DEVICE_H

#include "jtg/Export.h"
#include "jtg/Manifest.h"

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
  /// `cuda`, `opencl` or `vulkan`.
  std::string backend;
  std::string name;
  std::string vendor;
  DeviceClass deviceClass = DeviceClass::Cpu;
  std::string version;
  std::string driverVersion;
  /// In hexadecimal, and the same through every back end. May be empty.
  std::string uuid;
  /// 0 where the driver does not say.
  std::uint32_t computeUnits = 0;
  std::uint32_t clockMegahertz = 0;
  std::uint64_t globalMemoryBytes = 0;
  /// The most that one work-group may use.
  std::uint64_t localMemoryBytes = 0;
  /// The most work-items in a group, in all and along each axis.
  std::uint32_t maxGroupSize = 0;
  std::array<std::uint32_t, 3> maxGroupShape{};
  /// The most groups in one dispatch. A larger grid is split.
  std::array<std::uint32_t, 3> maxGroupCount{};
  /// What `KernelInfo::requiredFeatures` may ask for: `fp64`.
  std::vector<std::string> features;
  /// How its arithmetic differs from the JVM's: `flushed-subnormals`.
  std::vector<std::string> departures;
  /// Facts of its back end, such as `computeCapability`.
  Fields facts;
};

/// What one back end found.
struct BackendInfo {
  std::string name;
  std::vector<DeviceInfo> devices;
  /// Why there are no devices.
  std::string unavailableReason;
};

/// Asks the back end of this name, or all of them.
JTG_API std::vector<BackendInfo> discoverBackends(std::string_view name = {});

/// The devices of the named back end, or of all, best first.
JTG_API std::vector<DeviceInfo> listDevices(std::string_view backend = {});

/// `dGPU`, `iGPU`, `accelerator` or `CPU`.
JTG_API std::string_view nameOf(DeviceClass deviceClass);

} // namespace jtg

#endif // JTG_DEVICE_H
