#include "tools/jtg/Values.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace jtg::cli {

/// Calls `visit` with a zero of the C++ type that stands for `type`.
template <typename Visit>
static auto withType(ScalarType type, const Visit &visit) {
  switch (type) {
  case ScalarType::Boolean:
    return visit(false);
  case ScalarType::Byte:
    return visit(std::int8_t{});
  case ScalarType::Short:
    return visit(std::int16_t{});
  case ScalarType::Char:
    return visit(std::uint16_t{});
  case ScalarType::Int:
    return visit(std::int32_t{});
  case ScalarType::Long:
    return visit(std::int64_t{});
  case ScalarType::Float:
    return visit(0.0F);
  case ScalarType::Double:
    break;
  }
  return visit(0.0);
}

static std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

static Failure expected(std::string_view what, std::string_view found) {
  return {Exit::Usage, concat("expected ", what, ", but found '", found, "'")};
}

std::vector<std::string_view> splitAtCommas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (auto part : std::views::split(text, ','))
    parts.emplace_back(part.begin(), part.end());
  return parts;
}

std::int64_t parseInteger(std::string_view text, std::int64_t least,
                          std::int64_t most) {
  text = trim(text);
  std::int64_t value = 0;
  auto [end, problem] = std::from_chars(text.begin(), text.end(), value);
  if (problem != std::errc() || end != text.end() || value < least ||
      value > most)
    throw expected(concat("a whole number from ", least, " to ", most), text);
  return value;
}

/// Rounds the decimal once, straight to `T`, as Java does.
template <typename T>
static T parseReal(const std::string &text) {
  char *end = nullptr;
  errno = 0;
  T value = sizeof(T) == sizeof(float) ? std::strtof(text.c_str(), &end)
                                       : std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0')
    throw expected("a number such as 2.5, NaN or -Infinity", text);
  if (errno == ERANGE && std::isinf(value))
    throw expected(concat("a number that fits a ", nameOf(scalarTypeOf<T>())),
                   text);
  return value;
}

Scalar parseScalar(std::string_view text, ScalarType type) {
  text = trim(text);
  // JSON can hold NaN, the infinities and every long only as strings.
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
    text = text.substr(1, text.size() - 2);
  return withType(type, [&]<typename T>(T) -> Scalar {
    if constexpr (std::is_same_v<T, bool>) {
      if (text != "true" && text != "false")
        throw expected("true or false", text);
      return text == "true";
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(parseInteger(text, std::numeric_limits<T>::min(),
                                         std::numeric_limits<T>::max()));
    } else {
      return parseReal<T>(std::string(text));
    }
  });
}

std::optional<std::size_t> parseZeros(std::string_view text) {
  constexpr std::string_view prefix = "zeros:";
  if (!text.starts_with(prefix))
    return std::nullopt;
  return parseInteger(text.substr(prefix.size()), 0, maxLength);
}

static Array zeros(ScalarType type, std::size_t length) {
  return {type, std::vector<std::byte>(length * sizeOf(type)), {length}};
}

static Array parseList(std::string_view inside, ScalarType type) {
  std::vector<std::string_view> items = splitAtCommas(trim(inside));
  Array array = zeros(type, items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    try {
      Scalar value = parseScalar(items[i], type);
      std::memcpy(&array.bytes[i * sizeOf(type)], &value.bits, sizeOf(type));
    } catch (const Failure &failure) {
      throw Failure(failure.status,
                    concat("element ", i, ": ", failure.what()));
    }
  }
  return array;
}

Array parseArray(std::string_view text, ScalarType type) {
  std::string_view list = trim(text);
  if (list.starts_with('[') && list.ends_with(']'))
    return parseList(list.substr(1, list.size() - 2), type);
  if (std::optional<std::size_t> length = parseZeros(text))
    return zeros(type, *length);
  std::error_code ignored;
  if (text.ends_with(".npy") || std::filesystem::exists(text, ignored))
    return readNpy(std::string(text), type);
  throw expected("a list such as [1,2,3], zeros:N or a .npy file", text);
}

template <typename T>
static std::string spell(T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else {
    if (std::isnan(value))
      return "NaN";
    if (std::isinf(value))
      return value < 0 ? "-Infinity" : "Infinity";
    std::array<char, 32> digits{};
    std::string text(digits.data(),
                     std::to_chars(digits.begin(), digits.end(), value).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }
}

std::string abridge(const Array &array) {
  constexpr std::size_t edge = 8;
  std::size_t length = array.length();
  std::vector<std::string> items;
  for (std::size_t i = 0; i < length; ++i) {
    if (i == edge && length > 2 * edge) {
      items.emplace_back("...");
      i = length - edge;
    }
    items.push_back(withType(array.type, [&]<typename T>(T value) {
      std::memcpy(&value, &array.bytes[i * sizeof value], sizeof value);
      return spell(value);
    }));
  }
  return concat("[", join(items, ", "), "]",
                length > 2 * edge ? concat(" (", length, " elements)") : "");
}

} // namespace jtg::cli
