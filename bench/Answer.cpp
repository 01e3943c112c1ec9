#include "bench/Answer.h"

#include <algorithm>
#include <cmath>
#include <future>

namespace jtg::bench {
namespace {

using Bytes = std::vector<std::byte>;

void readInto(Bytes &bytes, const Buffer &buffer) {
  bytes.resize(std::max(bytes.size(), buffer.length() * buffer.type().size));
  buffer.read({buffer.type(), bytes.data(), buffer.length(), true});
}

template <typename T>
T elementOf(const Bytes &bytes, std::size_t index) {
  T value{};
  std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
  return value;
}

template <typename T>
double allowedError(const Bytes &bytes, std::size_t length,
                    const Tolerance &tolerance) {
  if constexpr (std::is_floating_point_v<T>) {
    T largest = 0;
    for (std::size_t i = 0; tolerance.ofLargest > 0 && i < length; ++i)
      largest = std::max(largest, std::abs(elementOf<T>(bytes, i)));
    return tolerance.absolute + tolerance.ofLargest * largest;
  }
  return 0;
}

template <typename T>
std::optional<std::size_t> findMismatch(const Bytes &expected,
                                        const Bytes &found, std::size_t begin,
                                        std::size_t end, double allowed) {
  auto areSame = [&](std::size_t first, std::size_t count) {
    return std::memcmp(&expected[first * sizeof(T)], &found[first * sizeof(T)],
                       count * sizeof(T)) == 0;
  };
  if (areSame(begin, end - begin))
    return std::nullopt;
  for (std::size_t i = begin; i < end; ++i) {
    double error = elementOf<T>(expected, i) - elementOf<T>(found, i);
    if (allowed > 0 ? !(std::abs(error) <= allowed) : !areSame(i, 1))
      return i;
  }
  return std::nullopt;
}

} // namespace

std::optional<std::size_t> Answer::compare(std::size_t ordinal,
                                           const Buffer &buffer,
                                           const Tolerance &tolerance) {
  arrays.resize(std::max(arrays.size(), ordinal + 1));
  Expected &expected = arrays[ordinal];
  ScalarType type = *buffer.type().scalar;
  std::size_t length = buffer.length();
  if (ordinal >= known) {
    readInto(expected.bytes, buffer);
    expected.allowed = withType(type, [&](auto zero) {
      return allowedError<decltype(zero)>(expected.bytes, length, tolerance);
    });
    known = ordinal + 1;
    return std::nullopt;
  }

  readInto(found, buffer);
  auto search =
      withType(type, [](auto zero) { return &findMismatch<decltype(zero)>; });
  constexpr std::size_t perThread = 1 << 23;
  std::vector<std::future<std::optional<std::size_t>>> parts;
  for (std::size_t begin = 0; begin < length; begin += perThread)
    parts.push_back(std::async(
        std::launch::async, search, std::cref(expected.bytes), std::cref(found),
        begin, std::min(begin + perThread, length), expected.allowed));
  for (auto &part : parts)
    if (std::optional<std::size_t> position = part.get())
      return position;
  return std::nullopt;
}

} // namespace jtg::bench
