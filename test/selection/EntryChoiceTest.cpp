// Which entry point and groups each kind of device gets.

#include "test/selection/Synthetic.h"

namespace jtg::test {
namespace {

using Shape = std::array<std::uint32_t, 3>;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Choice {
  std::string entry;
  Shape groupSize;
  /// Why each earlier entry point was passed over.
  Names reasons;
};

/// For a kernel with a `wide` entry point, on a device with eight cores.
Choice choiceOn(DeviceClass deviceClass, std::uint32_t vectorWidth,
                const Fields &estimates, const Grid &grid = {4096, 64}) {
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

  std::vector<Receipt> receipts;
  Context context(
      {.cacheFolder = "off",
       .extensions = {harness::makeBackend("a", scenario), keeping(receipts)},
       .useProcessExtensions = false});
  std::vector<float> data(8);
  Launch launch = context.load(bundleOf(kernel)).prepare(grid, 2.0F, data);
  return {launch.entry().name, launch.groupSize(), receipts.back().diagnostics};
}

const Fields vectorizable{{"vectorizable", "true"}};

TEST(EntryChoice, ACpuWithWideVectorsIsLeftToFillThem) {
  EXPECT_THAT(choiceOn(DeviceClass::Cpu, 8, vectorizable),
              FieldsAre("general", Shape{1024, 1, 1},
                        ElementsAre(HasSubstr("'wide' does not suit a CPU"))));
  EXPECT_EQ(choiceOn(DeviceClass::Cpu, 8, vectorizable, {32, 32}).groupSize,
            (Shape{32, 4, 1}));
}

TEST(EntryChoice, AnyOtherCaseIsCoarsened) {
  auto wide = FieldsAre("wide", Shape{32, 8, 1}, IsEmpty());
  EXPECT_THAT(choiceOn(DeviceClass::Cpu, 4, vectorizable), wide);
  EXPECT_THAT(choiceOn(DeviceClass::DiscreteGpu, 8, vectorizable), wide);
  EXPECT_THAT(choiceOn(DeviceClass::Cpu, 8, {{"vectorizable", "false"}}), wide);
  EXPECT_THAT(choiceOn(DeviceClass::Cpu, 8, {}), wide);
}

TEST(EntryChoice, ADriverThatMiscompilesBarriersIsGivenNone) {
  harness::Scenario scenario;
  scenario.devices.resize(1);
  scenario.devices[0].departures = {"miscompiled-barriers"};
  ContextOptions options{.cacheFolder = "off",
                         .extensions = {harness::makeBackend("a", scenario)},
                         .useProcessExtensions = false};
  Context context(options);
  std::vector<float> data(8);
  KernelInfo kernel = harness::sampleKernel();
  auto prepare = [&] { context.load(bundleOf(kernel)).prepare(8, 2.0F, data); };
  EXPECT_NO_THROW(prepare());
  kernel.observesGroup = true;
  EXPECT_THAT(prepare, refuses("miscompiled-barriers"));
  EXPECT_EQ(
      explainSelection(bundleOf(kernel), {}, options).candidates.at(0).blocker,
      "miscompiled-barriers");
}

} // namespace
} // namespace jtg::test
