#include "tools/jtg/files/StoredNumber.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <utility>

namespace jtg::cli {

std::optional<StoredNumber> StoredNumber::of(std::string_view code,
                                             ScalarType type) {
  constexpr std::array<std::string_view, 8> whole{"i1", "i2", "i4", "i8",
                                                  "u1", "u2", "u4", "u8"};
  constexpr std::array<std::string_view, 3> real{"f2", "f4", "f8"};
  if (code.find_first_of("<>|=") != 0)
    return std::nullopt;
  std::string_view number = code.substr(1);
  bool suits =
      type == ScalarType::Boolean
          ? number == "b1"
          : std::ranges::count(whole, number) != 0 ||
                (isReal(type) && std::ranges::count(real, number) != 0) ||
                (type == ScalarType::Bfloat16 && number == "V2");
  if (!suits)
    return std::nullopt;
  return StoredNumber{number[0], static_cast<std::size_t>(number[1] - '0'),
                      code[0] == '>'};
}

bool StoredNumber::hasBitsOf(ScalarType type) const {
  if (type == ScalarType::Bfloat16)
    return kind == 'V';
  return size == sizeOf(type) && kind != 'b' && isReal(type) == (kind == 'f') &&
         (type != ScalarType::Char || kind == 'u');
}

template <typename From>
static void store(From value, ScalarType type, std::byte *to) {
  withType(type, [&]<typename To>(To) {
    To result{};
    bool fits = true;
    if constexpr (std::is_same_v<To, bool>) {
      result = value != 0;
    } else if constexpr (!std::is_integral_v<To>) {
      result = static_cast<To>(value);
      fits = !std::isinf(+result) || std::isinf(value);
    } else if constexpr (std::is_integral_v<From>) {
      result = static_cast<To>(value);
      fits = std::in_range<To>(value);
    }
    if (!fits) {
      std::array<char, 32> digits{};
      char *end = std::to_chars(digits.begin(), digits.end(), value).ptr;
      throw BadValue(concat(std::string_view(digits.data(), end),
                            " does not fit in ", nameOf(type)));
    }
    std::memcpy(to, &result, sizeof result);
  });
}

void StoredNumber::convert(const std::byte *from, ScalarType type,
                           std::byte *to) const {
  std::array<std::byte, sizeof(std::uint64_t)> bytes{};
  if (isBigEndian)
    std::reverse_copy(from, from + size, bytes.begin());
  else
    std::copy_n(from, size, bytes.begin());
  auto bits = std::bit_cast<std::uint64_t>(bytes);
  std::size_t unusedBits = 8 * (sizeof bits - size);
  if (hasBitsOf(type))
    std::copy_n(bytes.begin(), size, to);
  else if (kind == 'i')
    store(static_cast<std::int64_t>(bits << unusedBits) >> unusedBits, type,
          to);
  else if (kind != 'f')
    store(bits, type, to);
  else if (size == sizeof(Float16))
    store<float>(std::bit_cast<Float16>(static_cast<std::uint16_t>(bits)), type,
                 to);
  else if (size == sizeof(float))
    store(std::bit_cast<float>(static_cast<std::uint32_t>(bits)), type, to);
  else
    store(std::bit_cast<double>(bits), type, to);
}

} // namespace jtg::cli
