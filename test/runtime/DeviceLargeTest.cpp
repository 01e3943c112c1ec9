// Arrays whose byte offsets do not fit 32 bits.

#include "test/runtime/OnDevice.h"

namespace jtg::test {
namespace {

constexpr std::size_t intsIn4GiB = std::size_t{1} << 30;

class LargeArrays : public OnDevice {
protected:
  /// Odd, so that the last work-items take a wide entry's slow path.
  static constexpr std::size_t length = intsIn4GiB + 4099;

  void SetUp() override {
    OnDevice::SetUp();
    if (!context)
      return;
    const DeviceInfo &device = context->device();
    if (device.deviceClass != DeviceClass::DiscreteGpu ||
        device.globalMemoryBytes < 4 * length * sizeof(int))
      GTEST_SKIP() << "it needs a GPU with more than 16 GiB";
    try {
      context->allocate<int>(length);
    } catch (const Error &error) {
      ASSERT_EQ(error.details().blocker, "buffer-too-large") << error.what();
      GTEST_SKIP() << error.details().summary;
    }
  }
};

TEST_P(LargeArrays, AreRightPast4GiB) {
  Kernel add = load("add");
  Ints values = iota(length);
  Buffer in = context->upload(values);
  Buffer out = context->allocate<int>(length);
  add.run({}, 1, in, out);
  // An alias takes another entry point, and so does a misaligned slice.
  add.run({}, 2, out, out);
  Buffer tail = out.slice(intsIn4GiB + 1, 3);
  EXPECT_EQ(tail.toVector<int>(), iota(3, intsIn4GiB + 4));
  add.run({}, 4, in.slice(intsIn4GiB + 1, 3), tail);
  EXPECT_EQ(tail.toVector<int>(), iota(3, intsIn4GiB + 5));
  add.run({}, -1, tail, tail);

  in.copyFrom(out);
  in.read(values);
  EXPECT_TRUE(values == iota(length, 3));
  EXPECT_THAT([&] { add.run(length + 1, 1, in, out); },
              refuses("index-out-of-bounds", std::to_string(length)));
}

TEST_P(OnDevice, AnArrayPastTheDevicesLimitIsRefused) {
  try {
    context->allocate(ElementType::record(1 << 20), 1 << 22);
    FAIL() << "the device gave 4 TiB";
  } catch (const Error &error) {
    EXPECT_THAT(error.details().blocker,
                testing::AnyOf("buffer-too-large", "out-of-device-memory"));
  }
  EXPECT_THAT(context->allocate<int>(3).toVector<int>(), Each(0));
}

INSTANTIATE_TEST_SUITE_P(Backends, LargeArrays,
                         testing::Values("cuda", "opencl", "vulkan"),
                         [](const auto &info) { return info.param; });

} // namespace
} // namespace jtg::test
