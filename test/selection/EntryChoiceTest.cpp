// Which entry point and groups each kind of device gets.

#include "test/selection/Synthetic.h"

namespace jtg::test {
namespace {

using Choice = std::pair<std::string, std::uint32_t>;

/// The entry point and group size of a kernel that also has a `wide` entry.
Choice choiceOn(DeviceClass deviceClass, std::uint32_t vectorWidth,
                const Fields &estimates, std::size_t items = 1 << 16) {
  harness::Scenario scenario;
  scenario.devices.resize(1);
  scenario.devices[0].deviceClass = deviceClass;
  scenario.devices[0].preferredFloatVectorWidth = vectorWidth;

  KernelInfo kernel = harness::sampleKernel();
  kernel.analysis = estimates;
  Entry wide = kernel.entries[0];
  wide.name = "wide";
  wide.axes[0].items = 4;
  kernel.entries.insert(kernel.entries.begin(), wide);

  Context context({.cacheFolder = "off",
                   .extensions = {harness::makeBackend("a", scenario)},
                   .useProcessExtensions = false});
  std::vector<float> data(items);
  Launch launch = context.load(bundleOf(kernel)).prepare({}, 2.0F, data);
  return {launch.entry().name, launch.groupSize()[0]};
}

const Fields vectorizable{{"vectorizable", "true"}};

TEST(EntryChoice, ACpuWithWideVectorsIsLeftToFillThem) {
  EXPECT_EQ(choiceOn(DeviceClass::Cpu, 8, vectorizable),
            Choice("general", 1024));
  // It has eight cores.
  EXPECT_EQ(choiceOn(DeviceClass::Cpu, 8, vectorizable, 1024),
            Choice("general", 128));
}

TEST(EntryChoice, AnyOtherCaseIsCoarsened) {
  const Choice wide("wide", 256);
  EXPECT_EQ(choiceOn(DeviceClass::Cpu, 4, vectorizable), wide);
  EXPECT_EQ(choiceOn(DeviceClass::DiscreteGpu, 8, vectorizable), wide);
  EXPECT_EQ(choiceOn(DeviceClass::Cpu, 8, {{"vectorizable", "false"}}), wide);
  EXPECT_EQ(choiceOn(DeviceClass::Cpu, 8, {}), wide);
}

} // namespace
} // namespace jtg::test
