// Arrays of random data.

#ifndef JTG_BENCH_DATA_H
#define JTG_BENCH_DATA_H

#include "jtg/Runtime.h"

namespace jtg::bench {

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

template <typename T>
Array arrayOf(std::size_t length, auto &&element) {
  Array array{scalarTypeOf<T>(), std::vector<std::byte>(length * sizeof(T))};
  for (std::size_t i = 0; i < length; ++i) {
    auto value = static_cast<T>(element(i));
    std::memcpy(&array.bytes[i * sizeof value], &value, sizeof value);
  }
  return array;
}

/// From 0 up to, but not including, 1.
double randomFraction();

template <typename T>
Array randomArray(std::size_t length, double low = -1, double high = 1) {
  return arrayOf<T>(length, [&](std::size_t) {
    return low + (high - low) * randomFraction();
  });
}

Array randomBytes(std::size_t length);

} // namespace jtg::bench

#endif // JTG_BENCH_DATA_H
