// Guards, launch mappings and copies, as a driver sees them.

#include "test/runtime/MockTest.h"

#include <set>

namespace jtg::test {
namespace {

class Planning : public MockTest {
protected:
  /// `addKernel` with a fast entry that runs if the last step is true.
  static KernelInfo guarded(std::vector<LaunchExpr> steps) {
    KernelInfo kernel = addKernel();
    Entry fast = kernel.entries[0];
    fast.name = "fast";
    fast.guard.conditions = {static_cast<std::uint32_t>(steps.size() - 1)};
    fast.guard.steps = std::move(steps);
    kernel.entries.insert(kernel.entries.begin(), fast);
    return kernel;
  }

  template <typename... Args>
  static bool holds(std::vector<LaunchExpr> steps, const Context &context,
                    Args &&...args) {
    return load(guarded(std::move(steps)), context)
               .prepare({5, 7}, args...)
               .entry()
               .name == "fast";
  }

  /// A kernel without parameters whose slots are the group offsets.
  static KernelInfo bare(bool observesGroup) {
    Entry entry{.slots = {{Kind::GroupOffset, 1}, {Kind::GroupOffset, 2}}};
    for (Axis &axis : entry.axes)
      axis.padded = !observesGroup;
    return {.observesGroup = observesGroup, .entries = {entry}};
  }

  /// The group size and count of a launch that needs one dispatch.
  std::pair<Extent, Extent> shapeOf(const KernelInfo &kernel, Grid grid) {
    std::pair<Extent, Extent> shape;
    mock.onLaunch = [&](const MockLaunch &launch) {
      shape = {launch.groupSize, launch.groupCount};
    };
    load(kernel).run(grid);
    return shape;
  }
  static auto is(Extent size, Extent count) {
    return testing::Pair(size, count);
  }

  /// The bytes of arrays that a run moves each way.
  std::pair<std::size_t, std::size_t> traffic(const Launch &launch) {
    mock.bytesUploaded = mock.bytesDownloaded = 0;
    launch.run();
    return {mock.bytesUploaded, mock.bytesDownloaded - sizeof(FaultRecord)};
  }
};

TEST_F(Planning, GuardArithmeticIsExact) {
  struct Case {
    Op op;
    std::int64_t a;
    std::int64_t b;
    std::optional<std::int64_t> value;
  };
  const std::vector<Case> cases = {
      {Op::Add, 2, 3, 5},        {Op::Add, INT64_MAX, 1, {}},
      {Op::Sub, 2, 3, -1},       {Op::Sub, INT64_MIN, 1, {}},
      {Op::Mul, -4, 3, -12},     {Op::Mul, 1LL << 32, 1LL << 31, {}},
      {Op::FloorDiv, -7, 2, -4}, {Op::FloorDiv, 7, -2, -4},
      {Op::FloorDiv, -8, 2, -4}, {Op::FloorDiv, 1, 0, {}},
      {Op::FloorDiv, 5, -1, -5}, {Op::FloorDiv, INT64_MIN, -1, {}},
      {Op::FloorMod, -7, 2, 1},  {Op::FloorMod, 7, -2, -1},
      {Op::FloorMod, 1, 0, {}},  {Op::FloorMod, INT64_MIN, -1, 0},
      {Op::Min, -1, 1, -1},      {Op::Max, -1, 1, 1},
      {Op::LessEqual, 2, 2, 1},  {Op::LessEqual, 3, 2, 0},
      {Op::Equal, 3, 2, 0}};
  Context context({.backend = "cuda"});
  for (const Case &c : cases) {
    // A step without a value does not even equal itself.
    std::vector<LaunchExpr> steps = {{Op::Constant, c.a},
                                     {Op::Constant, c.b},
                                     {c.op, 0, 1},
                                     {Op::Constant, c.value.value_or(0)},
                                     {Op::Equal, 2, c.value ? 3 : 2}};
    EXPECT_EQ(holds(steps, context, 0, in, out), c.value.has_value())
        << static_cast<int>(c.op) << " of " << c.a << " and " << c.b;
  }
}

TEST_F(Planning, GuardsSeeTheLaunch) {
  Context context({.backend = "cuda"});
  auto equals = [&](LaunchExpr step, std::int64_t value) {
    return holds({step, {Op::Constant, value}, {Op::Equal, 0, 1}}, context, -3,
                 in, out);
  };
  EXPECT_TRUE(equals({Op::Scalar, 0}, -3));
  EXPECT_TRUE(equals({Op::Length, 2}, 8));
  EXPECT_TRUE(equals({Op::GlobalSize, 1}, 7));
  EXPECT_TRUE(equals({Op::LocalSize, 1}, 8));

  Buffer buffer = context.allocate<int>(16);
  const std::vector<LaunchExpr> disjoint = {{Op::Disjoint, 1, 2}};
  EXPECT_TRUE(holds(disjoint, context, 0, in, out));
  EXPECT_FALSE(holds(disjoint, context, 0, in, in));
  EXPECT_TRUE(holds(disjoint, context, 0, std::span(in).first(4),
                    std::span(in).last(4)));
  EXPECT_FALSE(holds(disjoint, context, 0, std::span(in).first(5),
                     std::span(in).last(4)));
  EXPECT_TRUE(
      holds(disjoint, context, 0, buffer.slice(8, 8), buffer.slice(0, 8)));
  EXPECT_FALSE(
      holds(disjoint, context, 0, buffer.slice(7, 8), buffer.slice(0, 8)));

  const std::vector<LaunchExpr> aligned = {{Op::Aligned, 1, 16}};
  EXPECT_TRUE(holds(aligned, context, 0, buffer.slice(4, 4), out));
  EXPECT_FALSE(holds(aligned, context, 0, buffer.slice(2, 4), out));
  EXPECT_TRUE(holds(aligned, context, 0, std::span(in).subspan(1), out));
}

TEST_F(Planning, AHazardRefusesItsLaunches) {
  KernelInfo kernel = addKernel();
  kernel.hazards = {{.when = {.steps = {{Op::Constant, 2},
                                        {Op::GlobalSize, 0},
                                        {Op::LessEqual, 0, 1}},
                              .conditions = {2}},
                     .sameArrays = {1, 2},
                     .summary = "Add.java:7: they collide"}};
  auto add = load(kernel);
  EXPECT_NO_THROW(add.prepare({4}, 1, in, out));
  EXPECT_NO_THROW(add.prepare({1}, 1, in, in));
  EXPECT_THAT([&] { add.prepare({4}, 1, in, in); },
              refuses("data-race", "Add.java:7: they collide"));
}

TEST_F(Planning, AFreeKernelGetsFullGroups) {
  KernelInfo kernel = bare(false);
  EXPECT_THAT(shapeOf(kernel, 100003), is({256, 1, 1}, {391, 1, 1}));
  EXPECT_THAT(shapeOf(kernel, Grid(100003).withLocal(1)),
              is({256, 1, 1}, {391, 1, 1}));
  EXPECT_THAT(shapeOf(kernel, 1000), is({64, 1, 1}, {16, 1, 1}));
  EXPECT_THAT(shapeOf(kernel, {1000, 999}), is({32, 8, 1}, {32, 125, 1}));
  EXPECT_THAT(shapeOf(kernel, {3, 6400}), is({4, 64, 1}, {1, 100, 1}));
  EXPECT_THAT(shapeOf(kernel, INT32_MAX), is({256, 1, 1}, {1 << 23, 1, 1}));
  mock.functionMaxThreads = 160;
  EXPECT_THAT(shapeOf(kernel, 128000), is({128, 1, 1}, {1000, 1, 1}));
}

TEST_F(Planning, AxesMayBePermutedAndCoarsened) {
  KernelInfo kernel = bare(false);
  kernel.entries[0].axes = {{{1, 4, true}, {0, 2, true}, {2, 1, true}}};
  EXPECT_THAT(shapeOf(kernel, {161, 1025}), is({32, 8, 1}, {9, 11, 1}));
}

TEST_F(Planning, AnObserverGetsItsSizeOrADivisor) {
  KernelInfo kernel = bare(true);
  EXPECT_THAT(shapeOf(kernel, Grid(30, 4).withLocal(3, 2)),
              is({3, 2, 1}, {10, 2, 1}));
  EXPECT_THAT(shapeOf(kernel, 1000), is({250, 1, 1}, {4, 1, 1}));
  EXPECT_THAT(shapeOf(kernel, 257), is({1, 1, 1}, {257, 1, 1}));
  kernel.requiredLocalSize = {{8, 2, 1}};
  EXPECT_THAT(shapeOf(kernel, {16, 6}), is({8, 2, 1}, {2, 3, 1}));
  EXPECT_THAT([&] { shapeOf(kernel, {12, 6}); },
              refuses("local-size-does-not-divide"));
  EXPECT_THAT([&] { shapeOf(kernel, Grid(16, 6).withLocal(4, 2)); },
              refuses("local-size-mismatch"));
}

TEST_F(Planning, AKernelMayLimitItsGroups) {
  KernelInfo kernel = bare(true);
  kernel.maxGroupSize = 100;
  EXPECT_THAT(shapeOf(kernel, 1024), is({64, 1, 1}, {16, 1, 1}));
  EXPECT_THAT([&] { shapeOf(kernel, Grid(1024).withLocal(128)); },
              refuses("group-too-large", "at most 100"));
}

TEST_F(Planning, RecordsCountAsElements) {
  struct Pair {
    std::int32_t first;
    std::int32_t second;
  };
  KernelInfo kernel = addKernel();
  kernel.parameters[1].layout = kernel.parameters[2].layout =
      Layout{.kind = Layout::Kind::Vector,
             .count = 2,
             .size = 8,
             .members = {{.size = 4}}};
  kernel.parameters[1].kind = ParameterKind::Constant;
  kernel.parameters[1].single = true;
  Context context({.backend = "cuda"});
  Kernel add = load(kernel, context);
  mock.onLaunch = [](const MockLaunch &launch) {
    int last = launch.argument<int>(4) - 1;
    launch.argument<Pair *>(2)[last] = *launch.argument<Pair *>(1);
  };

  std::vector<Pair> pairs(5);
  add.run({}, 0, byValue(Pair{1, 2}), pairs);
  EXPECT_EQ(pairs[4].second, 2);
  Buffer buffer = context.allocate<Pair>(5);
  Pair value{3, 4};
  Launch launch = add.prepare({}, 0, byValue(value), buffer.slice(1, 2));
  value = {};
  launch.submit();
  EXPECT_EQ(buffer.toVector<Pair>()[2].second, 4);

  EXPECT_THAT(
      [&] { add.run({}, 0, pairs, pairs); },
      refuses("argument-type-mismatch", "'in' is int2 (8-byte record)"));
  std::vector<std::int64_t> longs(5);
  EXPECT_THAT([&] { add.run({}, 0, byValue(value), longs); },
              refuses("argument-type-mismatch", "'out' is int2[]"));
  HostArray huge(elementTypeOf<Pair>(), pairs.data(), 1U << 30, true);
  EXPECT_THAT([&] { add.run(1, 0, byValue(value), huge); },
              refuses("array-too-long", "at most 1073741823"));
}

TEST_F(Planning, ALargeGridIsSplit) {
  Launch launch = load(bare(true)).prepare(Grid(1, 140000, 65536).withLocal(1));
  // The second run starts from the first part again.
  for (int run = 0; run < 2; ++run) {
    std::multiset<std::array<std::uint32_t, 4>> parts;
    mock.onLaunch = [&](const MockLaunch &part) {
      parts.insert({part.argument<std::uint32_t>(0), part.groupCount[1],
                    part.argument<std::uint32_t>(1), part.groupCount[2]});
    };
    launch.run();
    EXPECT_EQ(parts, decltype(parts)({{0, 65535, 0, 65535},
                                      {65535, 65535, 0, 65535},
                                      {131070, 8930, 0, 65535},
                                      {0, 65535, 65535, 1},
                                      {65535, 65535, 65535, 1},
                                      {131070, 8930, 65535, 1}}));
  }
}

TEST_F(Planning, OnlyWhatIsNeededIsCopied) {
  using testing::Pair;
  KernelInfo kernel = addKernel();
  Kernel add = load(kernel);
  EXPECT_THAT(traffic(add.prepare({}, 1, in, out)), Pair(64, 32));
  EXPECT_THAT(traffic(add.prepare({}, 1, in, in)), Pair(32, 32));
  EXPECT_THAT(traffic(add.prepare({}, 1, std::span(in).last(6),
                                  std::span(in).first(6))),
              Pair(32, 24));

  kernel.entries[0].guard = {
      .steps = {{Op::GlobalSize, 0}, {Op::Length, 2}, {Op::Equal, 0, 1}},
      .overwrites = {{2, 2}}};
  EXPECT_THAT(traffic(load(kernel).prepare(8, 1, in, out)), Pair(32, 32));
  EXPECT_THAT(traffic(load(kernel).prepare(7, 1, in, out)), Pair(64, 32));
  kernel.parameters[1].read = false;
  EXPECT_THAT(traffic(load(kernel).prepare(8, 1, in, out)), Pair(0, 32));
}

TEST_F(Planning, OverlappingViewsOfDifferentTypesStayAligned) {
  KernelInfo kernel = addKernel();
  kernel.parameters[1].type = ScalarType::Byte;
  mock.onLaunch = [](const MockLaunch &launch) {
    auto ints = launch.argument<std::uintptr_t>(2);
    EXPECT_EQ(ints % 4, 0U);
    EXPECT_EQ(ints - launch.argument<std::uintptr_t>(1), 3U);
  };
  std::span bytes(reinterpret_cast<std::int8_t *>(in.data()) + 1, 9);
  load(kernel).run(1, 1, bytes, std::span(in).subspan(1));
  EXPECT_EQ(mock.launches, 1U);
}

} // namespace
} // namespace jtg::test
