// Images through the C++ API. The conformance suite checks what kernels do with
// them.

#include "test/runtime/OnDevice.h"

namespace jtg::test {
namespace {

constexpr ImageFormat oneInt{ChannelOrder::R, ChannelType::Int};
const ImageShape small{ImageKind::D2, oneInt, {3, 2}};

TEST_P(OnDevice, ImagesStayOnTheDeviceBetweenLaunches) {
  Kernel brighten = load("brighten");
  Ints start = iota(6);
  Image a = context->createImage(small, start);
  Image b = context->createImage(small);
  EXPECT_THAT(b.toVector<int>(), Each(0));

  Launch launch = brighten.prepare({}, a, b, 10);
  launch.submit();
  launch.rebind({}, b, a, 100);
  launch.submit();
  EXPECT_EQ(a.toVector<int>(), iota(6, 110));

  Recording both = context->record([&] {
    brighten.prepare({}, a, b, 1).submit();
    launch.submit();
  });
  both.submit();
  both.submit();
  EXPECT_EQ(a.toVector<int>(), iota(6, 312));
}

TEST_P(OnDevice, MipLevelsAreCopiedOneByOneOrTogether) {
  Image image =
      context->createImage({ImageKind::D2Mipmapped, oneInt, {2, 5, 3}});
  Ints all = iota(10 + 2 + 1);
  image.write(all);
  EXPECT_THAT(image.toVector<int>(1), ElementsAre(10, 11));
  Ints last{-1};
  image.write(last, 2);
  all.back() = -1;
  EXPECT_EQ(image.toVector<int>(), all);
  EXPECT_THAT([&] { image.write(last, 3); },
              refuses("image-level-missing", "has no level 3"));
  EXPECT_THAT(
      [&] { image.write(last, 1); },
      refuses("image-data-mismatch", "is int[2], but the array is int[1]"));
}

TEST_P(OnDevice, AFaultNamesTheImageAndLeavesHostImagesAlone) {
  Kernel brighten = load("brighten");
  Image from = context->createImage(small);
  Ints texels(4, 7);
  HostImage to{{ImageKind::D2, oneInt, {2, 2}}, texels};
  EXPECT_THAT([&] { brighten.run({3, 2}, from, to, 1); },
              refuses("index-out-of-bounds",
                      "ImageKernels.java:11: index 2 is out of bounds for "
                      "'to.width' of length 2"));
  EXPECT_THAT(texels, Each(7));
  brighten.run({1, 2}, from, to, 1);
  EXPECT_THAT(texels, ElementsAre(1, 7, 1, 7));
  EXPECT_THAT([&] { brighten.prepare({}, from, to, 1).submit(); },
              refuses("submit-needs-buffers", "'to'"));
}

TEST_P(OnDevice, AnImageThatDoesNotSuitIsRefusedBeforeTheLaunch) {
  Kernel brighten = load("brighten");
  Image to = context->createImage(small);
  auto with = [&](const Argument &from) {
    return [&, from] { brighten.prepare({}, from, to, 1); };
  };
  EXPECT_THAT(with(context->createImage({ImageKind::D2, {}, {3, 2}})),
              refuses("image-format-mismatch",
                      "'from' needs channels of int, but was given a 3x2 "
                      "rgba-unorm8 2d image"));
  EXPECT_THAT(with(context->createImage({ImageKind::D3, oneInt, {3, 2, 1}})),
              refuses("argument-type-mismatch", "'from' is a 2d image"));
  EXPECT_THAT(with(Sampler()),
              refuses("argument-type-mismatch", "was given a sampler"));
  EXPECT_THAT(with(HostImage{small, HostArray(ScalarType::Int, nullptr, 6,
                                              /*writable=*/false)}),
              refuses("argument-null"));
  EXPECT_THAT(with(to), refuses("argument-overlaps", "same image as 'from'"));
  Context other({.backend = GetParam()});
  EXPECT_THAT(with(other.createImage(small)),
              refuses("image-of-other-context"));

  Image from = context->createImage(small);
  Launch earlier = brighten.prepare({}, from, to, 1);
  from.close();
  from.close();
  EXPECT_THAT(with(from), refuses("image-closed", "'from'"));
  EXPECT_THAT([&] { earlier.run(); }, refuses("image-closed", "'from'"));
  EXPECT_THAT([&] { from.toVector<int>(); }, refuses("image-closed"));
}

TEST_P(OnDevice, AnImageThatCannotBeIsRefused) {
  auto create = [&](const ImageShape &shape) {
    return [&, shape] { context->createImage(shape); };
  };
  using enum ImageKind;
  EXPECT_THAT(create({D2, oneInt, {3}}),
              refuses("image-size-invalid", "width, height"));
  EXPECT_THAT(create({D2, oneInt, {3, 0}}), refuses("image-size-invalid"));
  EXPECT_THAT(create({D2Mipmapped, oneInt, {7, 4, 4}}),
              refuses("image-size-invalid", "at most 3 levels"));
  EXPECT_THAT(create({D2, {ChannelOrder::Depth, ChannelType::Int}, {1, 1}}),
              refuses("image-format-invalid"));
  EXPECT_THAT(create({D3, oneInt, {1LL << 40, 1LL << 40, 1}}),
              refuses("image-too-large", "channels in all"));
  EXPECT_THAT(create({D2, oneInt, {1 << 24, 1}}),
              refuses("image-too-large", "the device's largest is"));
}

} // namespace
} // namespace jtg::test
