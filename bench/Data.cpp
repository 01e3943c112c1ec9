#include "bench/Data.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace jtg::bench {
namespace {

/// A multiple of 16 keeps the device's copies aligned. The other factor is a
/// prime, so that a wrong row or plane does not hold the right values.
constexpr std::size_t period = 16 * 131071;

std::mt19937_64 engine{std::random_device()()};

template <typename T>
Array arrayOf(std::size_t length, auto &&element) {
  Array array{scalarTypeOf<T>(), std::vector<std::byte>(length * sizeof(T))};
  for (std::size_t i = 0; i < length; ++i) {
    auto value = static_cast<T>(element(i));
    std::memcpy(&array.bytes[i * sizeof value], &value, sizeof value);
  }
  return array;
}

template <typename T>
Array drawAs(const RandomArray &array) {
  auto next = [&](std::size_t) {
    double fraction = static_cast<double>(engine() >> 11) * 0x1p-53;
    double value = array.low + (array.high - array.low) * fraction;
    return std::is_integral_v<T> ? std::floor(value) : value;
  };
  if (!array.ascendsTo)
    return arrayOf<T>(std::min(array.length, period), next);
  double sum = 0;
  return arrayOf<T>(array.length, [&](std::size_t i) {
    return sum = i == 0 ? 0 : std::min(sum + next(i), *array.ascendsTo);
  });
}

} // namespace

Array RandomArray::draw() const {
  return withType(type,
                  [&](auto zero) { return drawAs<decltype(zero)>(*this); });
}

void fillRepeating(const Buffer &buffer, Array &values) {
  buffer.slice(0, values.length()).write(values.view());
  for (std::size_t done = values.length(); done < buffer.length(); done *= 2) {
    std::size_t more = std::min(done, buffer.length() - done);
    buffer.slice(done, more).copyFrom(buffer.slice(0, more));
  }
}

Array randomBytes(std::size_t length) {
  Array array = arrayOf<std::int64_t>((length + 7) / 8,
                                      [](std::size_t) { return engine(); });
  array.type = ScalarType::Byte;
  array.bytes.resize(length);
  return array;
}

} // namespace jtg::bench
