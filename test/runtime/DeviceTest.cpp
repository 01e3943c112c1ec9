// Compiled kernels through the C++ API, on the best device of each back end.

#include "test/runtime/OnDevice.h"

#include <bit>
#include <cmath>
#include <numeric>
#include <thread>

namespace jtg::test {
namespace {

TEST_P(OnDevice, SlicesOfAnyOffsetAndLengthAreRight) {
  Kernel add = load("add");
  for (std::size_t first : {0, 1, 4})
    for (std::size_t length : {0, 1, 7, 1021, 1024}) {
      Ints in = iota(1030);
      Buffer out = context->allocate<int>(in.size());
      add.run({}, 5, context->upload(in).slice(first, length),
              out.slice(first, length));
      Ints expected(in.size());
      std::iota(&expected[first], &expected[first + length], first + 5);
      EXPECT_EQ(out.toVector<int>(), expected) << length << " from " << first;
    }
}

TEST_P(OnDevice, AliasingChangesTheEntryAndNotTheAnswer) {
  Ints in = iota(1024);
  Ints out(1024);
  Launch launch = load("add").prepare({}, 1, in, out);
  std::string distinct = launch.entry().name;
  launch.run();
  EXPECT_EQ(out, iota(1024, 1));
  launch.rebind({}, 2, out, out);
  EXPECT_NE(launch.entry().name, distinct);
  launch.run();
  EXPECT_EQ(out, iota(1024, 3));
}

TEST_P(OnDevice, OneMemoryMayBeArraysOfSeveralTypes) {
  constexpr std::size_t length = 64;
  std::vector<float> numbers(length);
  std::span bits(reinterpret_cast<int *>(numbers.data()), length);
  std::span halves(reinterpret_cast<short *>(numbers.data()), 2 * length);
  load("pun").run(length, bits, numbers, halves);
  EXPECT_THAT(numbers, Each(0x1.000002p3F));
}

TEST_P(OnDevice, DispatchesRunInOrderThroughScratchMemory) {
  if (context->device().backend == "cpu")
    GTEST_SKIP() << "it runs no scheduled entry points";
  KernelInfo kernel = bundle().kernel("add");
  Entry general = kernel.entries.back();
  kernel.entries = {twoPasses(general), general};
  kernel.analysis = {};
  Kernel addTwice = context->load(bundleOf(kernel));
  constexpr int length = 100003;
  const Ints values = iota(length);
  Buffer data = context->upload(values);
  std::optional<Launch> launch = addTwice.prepare({}, 3, data, data);
  launch->submit();
  Recording recording = context->record([&] {
    launch->submit();
    launch->submit();
  });
  // The recording keeps the scratch memory from the next to ask the pool.
  launch.reset();
  Buffer bystander = context->allocate<int>(length);
  recording.run();
  EXPECT_EQ(data.toVector<int>(), iota(length, 18));
  EXPECT_EQ(bystander.toVector<int>(), Ints(length));
  EXPECT_THAT([&] { addTwice.run(length + 1, 3, data, data); },
              refuses("index-out-of-bounds", "index 100003"));
}

TEST_P(OnDevice, AFaultKeepsHostArraysAndTheContext) {
  Kernel add = load("add");
  Ints in = iota(999);
  Ints out(1000, -1);
  EXPECT_THAT(
      [&] { add.run(1000, 1, in, out); },
      refuses("index-out-of-bounds", "DeviceKernels.java:15: index 999"));
  EXPECT_THAT(out, Each(-1));
  add.prepare(1000, 1, context->upload(in), context->upload(out)).submit();
  EXPECT_THAT([&] { context->wait(); }, refuses("index-out-of-bounds"));
  add.run({}, 1, out, out);
  EXPECT_THAT(out, Each(0));
}

TEST_P(OnDevice, AtomicsOnFloatsAreExactNearZero) {
  if (std::ranges::count(context->device().features, "fp64") == 0)
    GTEST_SKIP() << "the device lacks fp64";
  std::vector<float> values{
      0,         0x1p-100F, 0x1.000002p-100F, 0x1.fffffep-101F, 0x1p-102F,
      0x1p-126F, 1,         INFINITY};
  bool flushes = std::ranges::count(context->device().departures,
                                    "flushed-subnormals") != 0;
  if (!flushes)
    values.insert(values.end(), {0x1p-149F, 0x1.fffffcp-127F, 0x1.8p-126F});
  for (float value : std::vector(values))
    values.push_back(-value);

  std::vector<float> x, cells, expected;
  std::vector<double> y, sums, expectedSums;
  for (float old : values)
    for (float operand : values) {
      float larger = old == operand && std::signbit(old)
                         ? operand
                         : std::max(old, operand);
      x.push_back(operand);
      cells.insert(cells.end(), {old, old, old, 0});
      expected.insert(expected.end(),
                      {old + operand, larger, old - operand, old});
      // This takes a subnormal float to a subnormal double.
      double scale = flushes ? 1 : 0x1p-896;
      y.push_back(operand * scale);
      sums.push_back(old * scale);
      expectedSums.push_back(sums.back() + y.back());
    }
  Ints places = iota(x.size());
  load("updateFloats").run(x.size(), places, x, cells, y, sums);
  auto bitsOf = [](double value) {
    return std::isnan(value) ? -1 : std::bit_cast<std::int64_t>(value);
  };
  for (std::size_t i = 0; i < cells.size(); ++i)
    EXPECT_EQ(bitsOf(cells[i]), bitsOf(expected[i])) << "cell " << i;
  for (std::size_t i = 0; i < sums.size(); ++i)
    EXPECT_EQ(bitsOf(sums[i]), bitsOf(expectedSums[i])) << "sum " << i;
}

TEST_P(OnDevice, EveryLegalEntryGivesTheTotals) {
  Ints keys;
  std::vector<float> values;
  std::vector<float> expected(7);
  for (int i = 0; i < 20011; ++i)
    expected[keys.emplace_back(i % 7)] += values.emplace_back(i % 5 - 1);
  std::vector<float> totals(expected.size());
  Launch launch = load("total").prepare(keys.size(), keys, values, totals);
  if (context->device().backend == "cpu")
    EXPECT_THAT(launch.legalEntries(), ElementsAre("fast", "general"));
  else
    EXPECT_THAT(launch.legalEntries(),
                ElementsAre("binned", "fast", "general"));
  for (const std::string &name : launch.legalEntries()) {
    std::ranges::fill(totals, 0);
    launch.pinEntry(name);
    launch.run();
    EXPECT_EQ(totals, expected) << name;
  }
}

TEST_P(OnDevice, EachWorkItemRunsOnce) {
  Kernel visit = load("visit");
  for (Grid grid :
       {Grid(1021), Grid(37, 41), Grid(5, 7, 11), Grid(33, 530000)}) {
    Ints counts(grid.global[0] * grid.global[1] * grid.global[2]);
    visit.run(grid, counts);
    EXPECT_EQ(std::ranges::count(counts, 1), std::ssize(counts));
  }
}

TEST_P(OnDevice, AnEmptyGridKeepsAnArrayThatTheKernelWouldOverwrite) {
  Kernel add = load("add");
  for (Grid grid : {Grid(0), Grid(1024, 0), Grid(1024, 1, 0)}) {
    Ints in(1024);
    Ints out = iota(1024);
    add.run(grid, 1, in, out);
    EXPECT_TRUE(out == iota(1024)) << grid.dimensions << " dimensions";
  }
}

TEST_P(OnDevice, GroupsKeepTheirIdsPast65535) {
  Kernel numberGroups = load("numberGroups");
  constexpr int groups = 70000;
  for (Grid grid : {Grid(groups), Grid(1, groups), Grid(1, 1, groups)}) {
    Ints out(groups, -1);
    numberGroups.run(grid.withLocal(1), out);
    EXPECT_TRUE(out == iota(groups)) << grid.dimensions << " dimensions";
  }
}

TEST_P(OnDevice, ASmallKernelRunsInTheLargestGroups) {
  std::uint32_t size = context->device().maxGroupShape[0];
  Ints out(2 * size, -1);
  load("numberGroups").run(Grid(2 * size).withLocal(size), out);
  Ints expected(size, 0);
  expected.resize(out.size(), 1);
  EXPECT_EQ(out, expected);
}

TEST_P(OnDevice, LocalArraysMayFillTheDevicesLocalMemory) {
  Kernel swap = load("swap");
  std::size_t longs = context->device().localMemoryBytes / 8;
  std::vector<std::int64_t> pair = {1, 2};
  Grid grid = Grid(2).withLocal(2);
  swap.run(grid, pair, LocalArray{3}, LocalArray{longs - 32});
  EXPECT_THAT(pair, ElementsAre(2, 1));
  EXPECT_THAT([&] { swap.run(grid, pair, LocalArray{3}, LocalArray{longs}); },
              refuses("local-memory-too-large", "'high'"));
}

TEST_P(OnDevice, ThreadsShareAContext) {
  Kernel add = load("add");
  std::vector<Ints> results(4, Ints(1000));
  std::vector<std::jthread> threads;
  threads.reserve(results.size());
  for (Ints &data : results)
    threads.emplace_back([&] {
      Launch launch = add.prepare({}, 1, data, data);
      for (int i = 0; i < 20; ++i)
        launch.run();
    });
  threads.clear();
  EXPECT_THAT(results, Each(Each(20)));
}

TEST_P(OnDevice, TimedWorkIsDone) {
  Buffer data = context->allocate<int>(100003);
  Buffer copy = context->allocate<int>(100003);
  Launch launch = load("add").prepare({}, 3, data, data);
  auto elapsed = context->time([&] {
    launch.submit();
    launch.submit();
    copy.copyFrom(data);
  });
  EXPECT_GT(elapsed.count(), 0);
  EXPECT_THAT(copy.toVector<int>(), Each(6));
}

TEST_P(OnDevice, OneTimingMayLieWithinAnother) {
  Buffer data = context->allocate<int>(100003);
  Launch launch = load("add").prepare({}, 1, data, data);
  std::chrono::duration<double> inner{};
  auto outer = context->time([&] {
    launch.submit();
    inner = context->time([&] { launch.submit(); });
    launch.submit();
  });
  EXPECT_GT(inner.count(), 0);
  EXPECT_GT(outer, inner);
  EXPECT_THAT(data.toVector<int>(), Each(3));
}

INSTANTIATE_TEST_SUITE_P(Backends, OnDevice,
                         testing::Values("cpu", "cuda", "opencl", "vulkan"),
                         [](const auto &info) { return info.param; });

} // namespace
} // namespace jtg::test
