// Recordings whose launches are fused, or whose scalars change.

#include "test/runtime/OnDevice.h"

namespace jtg::test {
namespace {

/// A host that has only the packed tests has no compiler.
bool hasCompiler() { return std::filesystem::exists(JTG_COMPILER); }

Buffer uploadIota(const Context &context, std::size_t length) {
  Ints values = iota(length);
  return context.upload(values);
}

TEST_P(OnDevice, ARecordingTakesNewScalars) {
  Buffer in = uploadIota(*context, 100);
  Buffer out = context->allocate<int>(100);
  Recording steps = context->record([&] {
    load("add").prepare({}, 1, in, out).submit();
    in.copyFrom(out);
    load("add").prepare({}, 2, in, out).submit();
  });
  steps.run();
  EXPECT_EQ(out.toVector<int>(), iota(100, 3));
  steps.set("k", 10);
  steps.submit();
  steps.set(1, 0, 100);
  steps.run();
  EXPECT_EQ(out.toVector<int>(), iota(100, 121));

  EXPECT_THAT([&] { steps.set("k", 1.0F); }, refuses("argument-type-mismatch"));
  EXPECT_THAT([&] { steps.set("in", 1); }, refuses("parameter-not-found"));
  EXPECT_THAT([&] { steps.set(2, 0, 1); }, refuses("parameter-not-found"));
  steps.run();
  EXPECT_EQ(out.toVector<int>(), iota(100, 131));
}

TEST_P(OnDevice, FusedLaunchesLeaveEveryResult) {
  if (!hasCompiler())
    GTEST_SKIP() << "there is no compiler";
  Buffer first = uploadIota(*context, 1001);
  Buffer second = context->allocate<int>(1001);
  Buffer third = context->allocate<int>(1001);
  Recording steps = context->record(
      [&] {
        load("add").prepare({}, 5, first, second).submit();
        load("add").prepare(700, 5, second, third).submit();
      },
      {.compiler = {JTG_COMPILER}});
  EXPECT_EQ(steps.countKernels(), 1U);
  // The two scalars were equal, and now are not.
  steps.set(1, 0, 7);
  steps.run();
  EXPECT_EQ(steps.countKernels(), 1U);
  Ints expected = iota(700, 12);
  expected.resize(1001);
  EXPECT_EQ(second.toVector<int>(), iota(1001, 5));
  EXPECT_EQ(third.toVector<int>(), expected);
}

TEST_P(OnDevice, LaunchesStayApartWhereFusionWouldShowOrFails) {
  Buffer in = uploadIota(*context, 64);
  Buffer out = context->allocate<int>(65);
  auto recordAfterAdd = [&](const char *compiler, const Launch &next) {
    return context->record(
        [&] {
          load("add").prepare({}, 1, in, out.slice(0, 64)).submit();
          next.submit();
        },
        {.compiler = {compiler}});
  };
  Launch faulty = load("add").prepare(65, 1, in, out);
  EXPECT_THAT([&] { recordAfterAdd(JTG_COMPILER, faulty).run(); },
              refuses("index-out-of-bounds", "DeviceKernels.java"));

  Launch shifted = load("add").prepare(63, 1, out.slice(1, 63), in);
  Recording overlapping = recordAfterAdd(JTG_COMPILER, shifted);
  overlapping.run();
  EXPECT_EQ(overlapping.countKernels(), 2U);
  EXPECT_EQ(in.slice(0, 63).toVector<int>(), iota(63, 3));

  Launch back = load("add").prepare({}, 1, out.slice(0, 64), in);
  Recording uncompiled = recordAfterAdd("/no/compiler", back);
  uncompiled.run();
  EXPECT_EQ(uncompiled.countKernels(), 2U);
  EXPECT_EQ(in.slice(0, 63).toVector<int>(), iota(63, 5));
}

} // namespace
} // namespace jtg::test
