// Describes the machine's own processors as one device.

#include "runtime/backends/common/Drivers.h"
#include "runtime/backends/common/HostRoom.h"
#include "runtime/backends/cpu/Device.h"
#include "runtime/backends/cpu/Function.h"
#include "runtime/backends/cpu/Processor.h"
#include "runtime/support/Text.h"

namespace jtg::backend::cpu {
namespace {

class CpuDriver final : public Driver {
public:
  CpuDriver() {
    // If the device were not listed, a slower one would quietly take its place.
    try {
      set = chooseInstructionSet();
      threads = countThreads();
    } catch (const Error &error) {
      badSetting = error;
    }
  }

  std::vector<DeviceInfo> devices() override {
    constexpr std::uint32_t mostGroups = 1 << 20;
    std::uint64_t memory = hostMemoryBytes();
    return {{.name = processorName(),
             .vendor = processorVendor(),
             .deviceClass = DeviceClass::Cpu,
             .version = std::string(nameOf(set)),
             .driverVersion = "jtg " JTG_VERSION,
             .computeUnits = threads,
             .preferredFloatVectorWidth = 4U << static_cast<unsigned>(set),
             .globalMemoryBytes = memory,
             .constantMemoryBytes = memory,
             .localMemoryBytes = 4 << 20,
             .maxGroupSize = maxGroupSize,
             .maxGroupShape = {maxGroupSize, maxGroupSize, maxGroupSize},
             .maxGroupCount = {mostGroups, mostGroups, mostGroups},
             .features = {"fp64", "int64-atomics", "images", "image3d-writes"},
             .facts = {{"instructionSet", std::string(nameOf(set))}}}};
  }

  const Module &chooseModule(std::size_t,
                             const KernelInfo &kernel) const override {
    return requireModule(kernel, ModuleFormat::Cpu);
  }

  bool survivesFork() const override { return true; }

  std::unique_ptr<Device> open(std::size_t) override {
    if (badSetting)
      throw Error(*badSetting);
    return openDevice(set, threads);
  }

private:
  InstructionSet set = InstructionSet::Baseline;
  unsigned threads = 1;
  std::optional<Error> badSetting;
};

} // namespace
} // namespace jtg::backend::cpu

std::unique_ptr<jtg::backend::Driver> jtg::backend::loadCpu() {
  return std::make_unique<cpu::CpuDriver>();
}
