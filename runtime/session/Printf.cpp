#include "runtime/session/Printf.h"
#include "runtime/platform/Platform.h"

#include "jtg/Bundle.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace jtg::detail {
namespace {

struct Value {
  ScalarType type;
  /// Sign-extended, unless it is a float.
  std::int64_t bits;
};

/// `%[flags][width][.precision]conversion`. The compiler has checked it.
struct Specifier {
  /// Takes what follows a `%` from the front of `format`.
  explicit Specifier(std::string_view &format) {
    flags = format.substr(0, format.find_first_not_of("-0+"));
    const char *end = format.data() + format.size();
    const char *at =
        std::from_chars(format.data() + flags.size(), end, width).ptr;
    if (at != end && *at == '.')
      at = std::from_chars(at + 1, end, precision.emplace()).ptr;
    if (at != end)
      conversion = *at++;
    format = {at, end};
  }

  bool has(char flag) const { return flags.find(flag) != std::string::npos; }
  std::string sign(bool negative) const {
    if (negative)
      return "-";
    return has('+') ? "+" : "";
  }
  /// Zeros go between the sign and the digits.
  std::string number(bool negative, const std::string &digits) const {
    std::string text = sign(negative);
    if (has('0') && width > text.size() + digits.size())
      text.resize(width - digits.size(), '0');
    return text + digits;
  }

  std::string_view flags;
  std::size_t width = 0;
  std::optional<int> precision;
  char conversion = '%';
};

/// Java rounds half up from the shortest decimal that names the double, where C
/// rounds the exact value: `%.2f` of 1.005 is 1.01.
class Decimal {
public:
  explicit Decimal(double magnitude) {
    std::array<char, 32> text{};
    char *end = std::to_chars(text.begin(), text.end(), magnitude,
                              std::chars_format::scientific)
                    .ptr;
    char *e = std::find(text.data(), end, 'e');
    digits.assign(text.data(), e);
    std::erase(digits, '.');
    std::from_chars(e + (e[1] == '+' ? 2 : 1), end, exponent);
  }

  std::string fixed(int precision) {
    roundTo(exponent + 1 + precision);
    return places(std::max(exponent, 0), 0) + fraction(0, precision);
  }

  std::string scientific(int precision) {
    roundTo(1 + precision);
    return concat(places(exponent, exponent), fraction(exponent, precision),
                  exponent < 0 ? "e-" : "e+",
                  std::abs(exponent) < 10 ? "0" : "", std::abs(exponent));
  }

private:
  void roundTo(int count) {
    if (count < 0 || count >= std::ssize(digits) || digits[count] < '5')
      return;
    digits.resize(count);
    digits.erase(digits.find_last_not_of('9') + 1);
    if (digits.empty()) {
      digits = "1";
      ++exponent;
    } else {
      ++digits.back();
    }
  }

  /// The digits for the powers of ten from `high` down to `low`.
  std::string places(int high, int low) const {
    std::string text;
    for (int i = exponent - high; i <= exponent - low; ++i)
      text += i >= 0 && i < std::ssize(digits) ? digits[i] : '0';
    return text;
  }
  std::string fraction(int units, int precision) const {
    return precision ? "." + places(units - 1, units - precision) : "";
  }

  std::string digits;
  /// The power of ten of the first digit.
  int exponent = 0;
};

std::string formatReal(const Specifier &specifier, Value value) {
  double real =
      value.type == ScalarType::Float
          ? std::bit_cast<float>(static_cast<std::uint32_t>(value.bits))
          : std::bit_cast<double>(value.bits);
  if (std::isnan(real))
    return "NaN";
  if (std::isinf(real))
    return specifier.sign(real < 0) + "Infinity";
  Decimal decimal(std::abs(real));
  int precision = specifier.precision.value_or(6);
  return specifier.number(std::signbit(real),
                          specifier.conversion == 'f'
                              ? decimal.fixed(precision)
                              : decimal.scientific(precision));
}

std::string formatInteger(const Specifier &specifier, Value value) {
  bool decimal = specifier.conversion == 'd';
  bool negative = decimal && value.bits < 0;
  auto magnitude = static_cast<std::uint64_t>(value.bits);
  if (negative)
    magnitude = -magnitude;
  else
    magnitude &= UINT64_MAX >> (64 - 8 * sizeOf(value.type));
  int base = specifier.conversion == 'o' ? 8 : 16;
  std::array<char, 24> text{};
  std::string digits(text.data(), std::to_chars(text.begin(), text.end(),
                                                magnitude, decimal ? 10 : base)
                                      .ptr);
  if (specifier.conversion == 'X')
    for (char &digit : digits)
      digit = static_cast<char>(std::toupper(digit));
  return specifier.number(negative, digits);
}

std::string utf8(std::uint32_t code) {
  if (code < 0x80)
    return {static_cast<char>(code)};
  int more = 1 + (code >= 0x800) + (code >= 0x10000);
  std::string text{static_cast<char>(0xFF80 >> more | code >> 6 * more)};
  while (more-- > 0)
    text += static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
  return text;
}

class Printer {
public:
  void print(std::string_view format, std::span<const Value> values) {
    for (std::size_t at; (at = format.find('%')) != std::string::npos;) {
      text += format.substr(0, at);
      format.remove_prefix(at + 1);
      Specifier specifier(format);
      if (specifier.conversion == 'n' || specifier.conversion == '%') {
        append(specifier,
               specifier.conversion == 'n' ? platform::lineSeparator : "%");
      } else if (!values.empty()) {
        convert(specifier, values.front());
        values = values.subspan(1);
      }
    }
    text += format;
  }

  std::string text;

private:
  /// `length` is in Java's chars, by default one for each byte.
  void append(const Specifier &specifier, const std::string &piece,
              std::size_t length = 0) {
    length = length ? length : piece.size();
    std::string padding(std::max(specifier.width, length) - length, ' ');
    text += specifier.has('-') ? piece + padding : padding + piece;
  }

  void convert(const Specifier &specifier, Value value) {
    if (specifier.conversion == 'b') {
      std::string word =
          value.type != ScalarType::Boolean || value.bits ? "true" : "false";
      append(specifier, word.substr(0, specifier.precision.value_or(5)));
    } else if (specifier.conversion == 'c') {
      appendCharacter(specifier, static_cast<std::uint32_t>(value.bits));
    } else if (specifier.conversion == 'f' || specifier.conversion == 'e') {
      append(specifier, formatReal(specifier, value));
    } else {
      append(specifier, formatInteger(specifier, value));
    }
  }

  /// Half a surrogate pair is a '?', until the other half follows it.
  void appendCharacter(const Specifier &specifier, std::uint32_t code) {
    constexpr std::uint32_t high = 0xD800;
    constexpr std::uint32_t low = 0xDC00;
    std::uint32_t block = code & ~0x3FFU;
    if (block == low && highEnd == text.size() && text.ends_with('?') &&
        specifier.width <= 1) {
      text.pop_back();
      text += utf8(0x10000 + ((lastHigh - high) << 10) + (code - low));
      return;
    }
    if (block == high || block == low || code > 0x10FFFF)
      append(specifier, "?");
    else
      append(specifier, utf8(code), code < 0x10000 ? 1 : 2);
    if (block == high) {
      lastHigh = code;
      highEnd = text.size();
    }
  }

  std::uint32_t lastHigh = 0;
  std::size_t highEnd = 0;
};

} // namespace

std::string formatRecords(const std::vector<PrintSite> &sites,
                          std::span<const std::uint32_t> words) {
  Printer printer;
  std::vector<Value> values;
  for (std::size_t at = 0; at < words.size() && words[at] < sites.size();) {
    const PrintSite &site = sites[words[at++]];
    values.clear();
    for (ScalarType type : site.types) {
      bool wide = sizeOf(type) == 8;
      if (at + wide >= words.size())
        return printer.text;
      std::int64_t bits = static_cast<std::int32_t>(words[at]);
      if (wide)
        bits = static_cast<std::int64_t>(std::uint64_t{words[at + 1]} << 32 |
                                         words[at]);
      values.push_back({type, type == ScalarType::Char ? bits & 0xFFFF : bits});
      at += 1 + wide;
    }
    printer.print(site.format, values);
  }
  return printer.text;
}

} // namespace jtg::detail
