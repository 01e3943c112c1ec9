// 16-bit floats on the host. They hold numbers, and have no arithmetic.

#ifndef JTG_HALF_H
#define JTG_HALF_H

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace jtg {

template <int fractionBits>
class Half {
public:
  Half() = default;
  /// The nearest; ties go to even.
  explicit Half(double value) : bits(std::signbit(value) ? sign : 0) {
    if (!std::isfinite(value)) {
      bits |= infinity | (std::isnan(value) ? one / 2 : 0);
      return;
    }
    // Counts units in the last place; a carry lands in the exponent.
    int exponent = std::max(std::ilogb(value), leastExponent);
    double units =
        std::nearbyint(std::ldexp(std::abs(value), fractionBits - exponent));
    bits |= std::min((exponent - leastExponent) * one + static_cast<int>(units),
                     infinity);
  }

  /// It is exact.
  operator float() const {
    int magnitude = bits & ~sign;
    int above = std::max(magnitude / one - 1, 0);
    float value = magnitude > infinity ? NAN
                  : magnitude == infinity
                      ? INFINITY
                      : std::ldexp(static_cast<float>(magnitude - above * one),
                                   above + leastExponent - fractionBits);
    return bits & sign ? -value : value;
  }

  std::uint16_t bits = 0;

private:
  static constexpr int sign = 0x8000;
  static constexpr int one = 1 << fractionBits;
  static constexpr int infinity = sign - one;
  static constexpr int leastExponent = 2 - sign / one / 2;
};

/// IEEE 754's half precision.
using Float16 = Half<10>;
/// The upper half of a `float`.
using Bfloat16 = Half<7>;

} // namespace jtg

#endif // JTG_HALF_H
