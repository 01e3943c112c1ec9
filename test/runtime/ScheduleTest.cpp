// Scheduled entry points, as a driver sees them.

#include "test/runtime/MockTest.h"

#include <fstream>
#include <set>

namespace jtg::test {
namespace {

using testing::IsEmpty;
using Shapes = std::vector<std::pair<Extent, Extent>>;

class Schedule : public MockTest {
protected:
  Schedule() { kernel.entries.insert(kernel.entries.begin(), twoPasses()); }

  Entry &scheduled() { return kernel.entries[0]; }
  std::uint32_t addStep(Op op, std::int64_t a, std::int64_t b = 0) {
    scheduled().guard.steps.push_back({op, a, b});
    return scheduled().guard.steps.size() - 1;
  }

  Launch prepare(const Grid &grid, int k = 1) {
    return load(kernel, context())
        .prepare(grid, k, context().upload(in), context().upload(out));
  }
  Context &context() {
    if (!opened)
      opened.emplace(ContextOptions{.backend = "cuda", .journal = journal()});
    return *opened;
  }
  void TearDown() override {
    opened.reset();
    MockTest::TearDown();
  }

  /// The group size and count of each dispatch.
  Shapes shapesOf(const Launch &launch) {
    Shapes shapes;
    mock.onLaunch = [&](const MockLaunch &dispatch) {
      shapes.emplace_back(dispatch.groupSize, dispatch.groupCount);
    };
    launch.run();
    mock.onLaunch = {};
    return shapes;
  }

  std::filesystem::path journal() const { return folder.path / "journal"; }
  Receipt lastReceipt(Stage stage) const {
    Receipt last;
    std::ifstream lines(journal());
    for (std::string line; std::getline(lines, line);)
      if (Receipt receipt = parseReceipt(line); receipt.stage == stage)
        last = receipt;
    return last;
  }
  std::vector<std::string> reasonsOf(const Grid &grid, int k = 1) {
    prepare(grid, k);
    return lastReceipt(Stage::Prepare).diagnostics;
  }

  KernelInfo kernel = addKernel();
  Scratch folder;
  std::optional<Context> opened;
};

TEST_F(Schedule, EachDispatchHasItsOwnThreadsAndGroups) {
  Entry &second = scheduled().followers[0];
  second.axes[0].threads = addStep(Op::Scalar, 0);
  second.axes[0].groupSize = 48;
  second.axes[1].groupSize = 2;
  second.axes[2].groupSize = 1;
  const Shapes expected{{{256, 1, 1}, {391, 1, 1}}, {{48, 2, 1}, {3, 1, 1}}};
  EXPECT_EQ(shapesOf(prepare({100003, 5}, 97)), expected);
  EXPECT_EQ(lastReceipt(Stage::Invoke)
                .fields["runtime.backend.invoke.dispatch.count"],
            "2");
  EXPECT_EQ(shapesOf(prepare(100003, 0)), Shapes{expected[0]});
  EXPECT_THAT(shapesOf(prepare({100003, 0}, 97)), IsEmpty());
  EXPECT_EQ(prepare(100003, -1).entry().name, "general");

  kernel.observesGroup = true;
  kernel.requiredLocalSize = {{1, 5, 1}};
  EXPECT_EQ(shapesOf(prepare({100003, 5}, 97)), expected);
}

TEST_F(Schedule, AdviceSteersOnlyTheDefault) {
  std::uint32_t k = addStep(Op::Scalar, 0);
  scheduled().guard.conditions = {k};
  scheduled().advice = {addStep(Op::Device, 1),
                        addStep(Op::LessEqual, addStep(Op::Device, 0), 0)};
  std::uint32_t units = context().device().computeUnits;
  EXPECT_EQ(prepare(units).entry().name, "two");
  EXPECT_THAT(reasonsOf(units - 1),
              ElementsAre("entry 'two' is expected to be faster only if "
                          "device.computeUnits <= global.x"));
  EXPECT_THAT(reasonsOf(units, 0), ElementsAre(HasSubstr("it needs k")));

  Launch launch = prepare(units - 1);
  EXPECT_THAT(launch.legalEntries(), ElementsAre("two", "general"));
  EXPECT_EQ(shapesOf(launch).size(), 1U);
  launch.pinEntry("two");
  EXPECT_EQ(launch.legalEntries().size(), 2U);
  EXPECT_EQ(shapesOf(launch).size(), 2U);
  std::set<std::string> tried;
  launch.tune([&](const Measurement &trial, std::size_t, std::size_t) {
    tried.insert(trial.entry);
  });
  EXPECT_THAT(tried, ElementsAre("general", "two"));

  launch = prepare(units, 0);
  EXPECT_THAT(launch.legalEntries(), ElementsAre("general"));
  EXPECT_THAT([&] { launch.pinEntry("two"); },
              refuses("entry-not-legal", "it needs k"));
  EXPECT_THAT([&] { launch.pinEntry("three"); }, refuses("entry-not-legal"));
  EXPECT_EQ(shapesOf(launch).size(), 1U);
}

TEST_F(Schedule, OnlyTheModulesTargetIsConsidered) {
  Entry own = scheduled();
  own.target = "cuda";
  scheduled().target = "portable";
  kernel.entries.insert(kernel.entries.begin() + 1, own);
  kernel.modules = {ptx()};
  kernel.modules[0].target = "cuda";
  EXPECT_THAT(reasonsOf(8), IsEmpty());
  EXPECT_EQ(lastReceipt(Stage::Load).fields["runtime.kernel.entries"],
            "two,general");
  Launch launch = prepare(8);
  EXPECT_THAT(launch.legalEntries(), ElementsAre("two", "general"));
  launch.pinEntry("two");
  EXPECT_EQ(launch.entry().target, "cuda");
}

TEST_F(Schedule, WhatTheDeviceLacksIsPassedOver) {
  mock.freeBytes = 1 << 20;
  EXPECT_THAT(reasonsOf(1 << 20),
              ElementsAre(HasSubstr("'two' does not suit the device")));
  EXPECT_THAT(reasonsOf(8), IsEmpty());
  scheduled().localBytes = 1 << 20;
  EXPECT_THAT(reasonsOf(8), ElementsAre(HasSubstr("1048576 bytes of local")));
  scheduled().localBytes = 0;
  scheduled().followers[0].axes[0].groupSize = 512;
  mock.functionMaxThreads = 256;
  EXPECT_THAT(reasonsOf(8), ElementsAre(HasSubstr("at most 256")));
}

TEST_F(Schedule, RebindingAllocatesNothing) {
  Context quiet({.backend = "cuda"});
  Buffer buffer = quiet.upload(in);
  Launch launch = load(kernel, quiet).prepare(8, 1, buffer, buffer);
  launch.run();
  std::pair before(mock.hostAllocations, mock.deviceAllocations);
  launch.rebind(7, 2, buffer, buffer);
  launch.run();
  std::pair after(mock.hostAllocations, mock.deviceAllocations);
  EXPECT_EQ(after, before);
  EXPECT_EQ(mock.launches, 4U);
}

} // namespace
} // namespace jtg::test
