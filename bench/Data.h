// Arrays of random data.

#ifndef JTG_BENCH_DATA_H
#define JTG_BENCH_DATA_H

#include "jtg/Runtime.h"

namespace jtg::bench {

/// Calls `use` with a zero of the C++ type that stands for `type`.
auto withType(ScalarType type, auto &&use) {
  switch (type) {
  case ScalarType::Boolean:
    return use(bool{});
  case ScalarType::Byte:
    return use(std::int8_t{});
  case ScalarType::Short:
  case ScalarType::Float16:
  case ScalarType::Bfloat16:
    return use(std::int16_t{});
  case ScalarType::Char:
    return use(std::uint16_t{});
  case ScalarType::Int:
    return use(std::int32_t{});
  case ScalarType::Long:
    return use(std::int64_t{});
  case ScalarType::Float:
    return use(float{});
  case ScalarType::Double:
    break;
  }
  return use(double{});
}

struct Array {
  std::size_t length() const { return bytes.size() / sizeOf(type); }
  HostArray view() { return {type, bytes.data(), length(), true}; }

  template <typename T>
  T at(std::size_t index) const {
    T value{};
    std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
    return value;
  }

  ScalarType type;
  std::vector<std::byte> bytes;
};

/// An array whose values are yet to be drawn.
struct RandomArray {
  /// Gives the values; or, if there are millions, those that they start with
  /// and then repeat.
  Array draw() const;

  ScalarType type;
  std::size_t length;
  /// Values are from `low` up to, but not including, `high`.
  double low = -1;
  double high = 1;
  /// Makes the values the steps of a sum, which starts at 0 and stops here.
  std::optional<double> ascendsTo;
};

/// Writes `values` again and again, which is fast because the device does it.
void fillRepeating(const Buffer &buffer, Array &values);

Array randomBytes(std::size_t length);

} // namespace jtg::bench

#endif // JTG_BENCH_DATA_H
