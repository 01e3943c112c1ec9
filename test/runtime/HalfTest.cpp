#include "jtg/Half.h"

#include <gtest/gtest.h>

#include <bit>

namespace jtg::test {
namespace {

template <typename T>
T fromBits(int bits) {
  return std::bit_cast<T>(static_cast<std::uint16_t>(bits));
}

template <typename T>
class Halves : public testing::Test {};
using Formats = testing::Types<Float16, Bfloat16>;
TYPED_TEST_SUITE(Halves, Formats);

TYPED_TEST(Halves, EachNumberRoundsToTheNearestAndTiesToEven) {
  for (int bits = 0; std::isfinite(fromBits<TypeParam>(bits + 1)); ++bits) {
    double low = fromBits<TypeParam>(bits);
    double high = fromBits<TypeParam>(bits + 1);
    double middle = (low + high) / 2;
    ASSERT_EQ(TypeParam(low).bits, bits);
    ASSERT_EQ(TypeParam(-low).bits, bits | 0x8000);
    ASSERT_EQ(TypeParam(std::nextafter(middle, low)).bits, bits);
    ASSERT_EQ(TypeParam(middle).bits, bits + bits % 2);
    ASSERT_EQ(TypeParam(std::nextafter(middle, high)).bits, bits + 1);
  }
}

TYPED_TEST(Halves, WhatIsOutOfRangeKeepsItsKind) {
  EXPECT_EQ(TypeParam(-1e300), -INFINITY);
  EXPECT_EQ(TypeParam(INFINITY), INFINITY);
  EXPECT_EQ(TypeParam(1e-300).bits, 0);
  EXPECT_TRUE(std::isnan(TypeParam(NAN)));
}

TEST(Half, TheBitsAreThoseOfTheStandards) {
  EXPECT_EQ(fromBits<Float16>(1), 0x1p-24F);
  EXPECT_EQ(fromBits<Float16>(0xC100), -2.5F);
  EXPECT_EQ(Float16(65519.9).bits, 0x7BFF);
  EXPECT_EQ(Float16(65520).bits, 0x7C00);
  for (std::uint32_t bits = 0; bits <= 0x7F80; ++bits)
    ASSERT_EQ(fromBits<Bfloat16>(bits), std::bit_cast<float>(bits << 16));
}

} // namespace
} // namespace jtg::test
