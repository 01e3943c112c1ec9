// Launches in pieces: within a budget, and over several devices.

#include "test/runtime/OnDevice.h"

#include <future>
#include <random>

#include <sys/mman.h>

namespace jtg::test {
namespace {

class Split : public OnDevice {
protected:
  static constexpr int length = 200003;
  static constexpr std::uint64_t budget = length * sizeof(int) / 2;

  /// A CPU needs no memory of its own, so there two share the launch.
  ContextOptions small() const {
    ContextOptions options{.backend = GetParam(), .memoryBudget = budget};
    if (context->sharesHostMemory())
      options.otherDevices = {context->device().id};
    return options;
  }

  ContextOptions shared() const {
    return {.backend = GetParam(),
            .otherDevices = {context->device().id, "cpu:0"}};
  }

  template <typename... Args>
  static void runInPieces(const ContextOptions &options, const char *name,
                          const Grid &grid, Args &&...args) {
    Launch launch =
        load(name, Context(options)).prepare(grid, std::forward<Args>(args)...);
    EXPECT_GT(launch.countPieces(), 1U) << name;
    launch.run();
  }

  static Ints draw(std::size_t count, int bound) {
    std::mt19937 random(count);
    Ints values(count);
    for (int &value : values)
      value = static_cast<int>(random() % bound);
    return values;
  }
};

TEST_P(Split, GivesWhatAWholeLaunchGives) {
  for (const ContextOptions &options : {small(), shared()}) {
    Ints in = draw(length, 1000);
    Ints whole(length);
    Ints pieces(length);
    load("scale").run({}, 3, in, whole);
    runInPieces(options, "scale", {}, 3, in, pieces);
    EXPECT_TRUE(pieces == whole);
    runInPieces(options, "scale", {}, 3, in, in);
    EXPECT_TRUE(in == whole);

    constexpr int width = 333;
    constexpr int height = length / width;
    load("smooth").run({width, height}, width, height, in, whole);
    runInPieces(options, "smooth", {width, height}, width, height, in, pieces);
    EXPECT_TRUE(pieces == whole);

    load("shade").run(length, 37, 11, in, whole);
    runInPieces(options, "shade", length, 37, 11, in, pieces);
    EXPECT_TRUE(pieces == whole);

    load("flip").run(width * height, width, in, whole);
    runInPieces(options, "flip", width * height, width, in, pieces);
    EXPECT_TRUE(pieces == whole);

    load("edges").run({}, in, whole);
    runInPieces(options, "edges", {}, in, pieces);
    EXPECT_TRUE(pieces == whole);

    // A whole group of these rows would not fit.
    Ints wide = draw(length / 300, 5);
    load("weigh").run(300, length / 300, in, wide, whole);
    runInPieces(options, "weigh", 300, length / 300, in, wide, pieces);
    EXPECT_TRUE(pieces == whole);

    Ints weights = draw(7, 5);
    load("weigh").run(length / 7, 7, in, weights, whole);
    runInPieces(options, "weigh", length / 7, 7, in, weights, pieces);
    EXPECT_TRUE(pieces == whole);
  }
}

TEST_P(Split, RunsBackwardsAndPastTheArraysEnd) {
  std::vector<std::int8_t> in(length + 1);
  std::ranges::copy(draw(in.size(), 100), in.begin());
  std::vector<std::int64_t> out(length + 5, 7);
  runInPieces(small(), "mirror", 2 * length, std::span(in).subspan(1), out);
  for (int i = 0; i < length + 5; ++i)
    ASSERT_EQ(out[length + 4 - i], i < length ? 7 + in[i + 1] : 7) << i;
}

// Before a window that lies so far into its array, no memory is mapped.
TEST_P(Split, TouchesNothingOutsideItsWindows) {
  constexpr int first = 1 << 29;
  constexpr std::size_t bytes = (first + std::size_t{length}) * sizeof(int);
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  std::span in(static_cast<int *>(memory), first + length);
  std::ranges::copy(draw(length, 100), &in[first]);
  Ints out(length);
  runInPieces(small(), "peek", length, first, in, out);
  for (int i = 0; i < length; ++i)
    ASSERT_EQ(out[i], in[first + i] > 50
                          ? in[first + std::min(3 * (i / 3) + 2, length - 1)]
                          : 0);
  munmap(memory, bytes);
}

TEST_P(Split, TakesPinnedArraysAndRunsAgain) {
  Context limited(small());
  HostBuffer values = limited.allocateHost<int>(length);
  Launch launch = load("scale", limited).prepare({}, 2, values, values);
  launch.run();
  launch.run();
  for (int i = 0; i < length; ++i)
    ASSERT_EQ(values.values<int>()[i], 3 * i);

  Ints few = iota(4);
  launch.rebind(1, 2, few, few);
  EXPECT_EQ(launch.countPieces(), 1U);
}

TEST_P(Split, AFaultInTheLastPieceLeavesTheArraysAsTheyWere) {
  for (const ContextOptions &options : {small(), shared()}) {
    Ints table = iota(100, 1);
    Ints keys = draw(length, 100);
    keys[length - 2] = 100;
    Ints before = keys;
    Launch launch = load("look", Context(options)).prepare(length, table, keys);
    EXPECT_THAT([&] { launch.run(); },
                refuses("index-out-of-bounds",
                        "index 100 is out of bounds for 'table' of length 100, "
                        "in work-item (200001, 0, 0)"));
    EXPECT_TRUE(keys == before);

    keys[length - 2] = before[length - 2] = 0;
    launch.run();
    for (int i = 0; i < length; ++i)
      ASSERT_EQ(keys[i], before[i] + 1);
  }
}

TEST_P(Split, AnIndexPastAnArrayNamesItsWholeLength) {
  Ints in = iota(length);
  Ints out(length + 1, -1);
  EXPECT_THAT([&] { runInPieces(small(), "scale", length + 1, 1, in, out); },
              refuses("index-out-of-bounds", "'in' of length 200003"));
  EXPECT_THAT(out, testing::Each(-1));
}

TEST_P(Split, WhatAllPiecesWriteStaysOnOneDevice) {
  Ints keys = draw(length, 50);
  Ints whole(50, 1);
  Ints pieces = whole;
  EXPECT_THAT([&] { runInPieces(shared(), "tally", length, keys, pieces); },
              refuses("launch-not-splittable",
                      "3 devices cannot share the launch: each device would "
                      "write its own copy of 'counts', which may be used "
                      "anywhere at SplitKernels.java:43"));
  if (context->sharesHostMemory())
    return;
  load("tally").run(length, keys, whole);
  runInPieces(small(), "tally", length, keys, pieces);
  EXPECT_EQ(pieces, whole);

  Context limited(small());
  Buffer counts = limited.upload(whole);
  load("tally", limited).run(length, keys, counts);
  for (int &count : whole)
    count = 2 * count - 1;
  EXPECT_EQ(counts.toVector<int>(), whole);
}

TEST_P(Split, WhatCannotBeSplitIsRefusedWithTheReason) {
  if (context->sharesHostMemory())
    GTEST_SKIP() << "it uses the arrays in place";
  Context limited(small());
  Ints table(length);
  Ints keys(length);
  EXPECT_THAT([&] { load("look", limited).run({}, table, keys); },
              refuses("out-of-device-memory",
                      ", most of all for 'table', which "
                      "may be used anywhere at SplitKernels.java:49"));
  // Each work-item would write what an earlier one reads.
  Ints values(length + 1);
  EXPECT_THAT(
      [&] {
        load("scale", limited)
            .run(length, 1, std::span(values).first(length),
                 std::span(values).last(length));
      },
      refuses("out-of-device-memory",
              "'in' (overlapping 'out'), whose parts overlap between pieces"));
  EXPECT_THAT([&] { limited.allocate<int>(length); },
              refuses("out-of-device-memory", "budget of 400006"));
  Launch launch = load("scale", limited).prepare({}, 1, table, keys);
  EXPECT_THAT([&] { launch.tune(); }, refuses("launch-is-split"));
}

TEST_P(Split, MakesDoWithTheRoomThatBuffersLeave) {
  if (context->sharesHostMemory())
    GTEST_SKIP() << "it uses the arrays in place";
  Context limited(small());
  Ints values = iota(length);
  Launch launch = load("scale", limited).prepare({}, 1, values, values);
  std::size_t pieces = launch.countPieces();
  std::optional taken = limited.allocate<std::int8_t>(budget / 10 * 9);
  launch.run();
  EXPECT_GT(launch.countPieces(), pieces);
  for (int i = 0; i < length; ++i)
    ASSERT_EQ(values[i], 2 * i);
  taken.reset();
  launch.run();
  EXPECT_EQ(launch.countPieces(), pieces);
  EXPECT_NO_THROW(limited.allocate<std::int8_t>(budget));
}

TEST_P(Split, TheReceiptSaysWhichDeviceRanHowMany) {
  std::string devices;
  ContextOptions options = shared();
  options.extensions.push_back(makeExtension(
      "test.pieces", Listener{[&](const Receipt &receipt) {
        if (auto found =
                receipt.fields.find("runtime.backend.invoke.piece.devices");
            found != receipt.fields.end())
          devices = found->second;
      }}));
  Ints values(length);
  runInPieces(options, "scale", {}, 1, values, values);
  EXPECT_THAT(devices, testing::MatchesRegex("([a-z]+:[0-9]+=[1-9][0-9]*,){2}"
                                             "cpu:0=[1-9][0-9]*"));
  options.otherDevices = {"cpu:7"};
  EXPECT_THAT([&] { Context opened(options); }, refuses("no-matching-device"));
}

TEST_P(Split, ContextsWithTheirOwnQueuesRunSideBySide) {
  auto work = [&](int factor) {
    Context own({.backend = GetParam(), .ownQueue = true});
    Ints values(length, 1);
    Buffer buffer = own.upload(values);
    Launch launch = load("scale", own).prepare({}, factor, buffer, buffer);
    own.record([&] { launch.submit(); }).submit();
    buffer.read(values);
    return values == iota(length, factor);
  };
  std::future<bool> other = std::async(std::launch::async, work, 5);
  EXPECT_TRUE(work(9));
  EXPECT_TRUE(other.get());
}

INSTANTIATE_TEST_SUITE_P(Backends, Split,
                         testing::Values("cpu", "cuda", "opencl", "vulkan"),
                         [](const auto &info) { return info.param; });

} // namespace
} // namespace jtg::test
