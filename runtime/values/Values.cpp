#include "runtime/values/Values.h"

#include "runtime/platform/CLibrary.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace jtg::values {

static std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

static std::string_view unquote(std::string_view text) {
  text = trim(text);
  bool quoted =
      text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

static BadValue expected(std::string_view what, std::string_view found) {
  constexpr std::size_t mostQuoted = 80;
  std::string_view shown =
      found.substr(0, std::min(found.find_first_of("\r\n"), mostQuoted));
  return BadValue{
      concat("expected ", what, ", but found ",
             found.empty() ? "nothing"
                           : concat("'", shown,
                                    shown.size() == mostQuoted ? "...'" : "'")),
      std::to_address(found.begin())};
}

BadValue withPosition(const BadValue &problem, std::string_view text) {
  if (!problem.place)
    return problem;
  std::string_view before = text.substr(0, problem.place - text.data());
  std::string_view line = before.substr(before.rfind('\n') + 1);
  auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
  return BadValue(concat(
      problem.what(), " (line ", std::ranges::count(before, '\n') + 1,
      ", column ", std::ranges::count_if(line, startsCharacter) + 1, ")"));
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
static T parseReal(std::string_view text) {
  const std::string digits(text);
  char *end = nullptr;
  errno = 0;
  T value = platform::readReal<T>(digits.c_str(), &end);
  if (text.empty() || end != digits.c_str() + digits.size())
    throw expected("a number such as 2.5, NaN or -Infinity", text);
  if (errno == ERANGE && std::isinf(value))
    throw expected(concat("a number that fits a ", nameOf(scalarTypeOf<T>())),
                   text);
  return value;
}

Scalar parseScalar(std::string_view text, ScalarType type) {
  // Strict JSON can hold NaN, the infinities and every long only as strings.
  text = unquote(text);
  return withType(type, [&]<typename T>(T) -> Scalar {
    if constexpr (std::is_same_v<T, bool>) {
      if (text != "true" && text != "false")
        throw expected("true or false", text);
      return text == "true";
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(parseInteger(text, std::numeric_limits<T>::min(),
                                         std::numeric_limits<T>::max()));
    } else if constexpr (std::is_class_v<T>) {
      auto wide = parseReal<double>(text);
      if (std::isinf(float{T(wide)}) && !std::isinf(wide))
        throw expected(concat("a number that fits a ", nameOf(type)), text);
      return T(wide);
    } else {
      return parseReal<T>(text);
    }
  });
}

std::optional<std::size_t> parseZeros(std::string_view text) {
  constexpr std::string_view prefix = "zeros:";
  if (!text.starts_with(prefix))
    return std::nullopt;
  return parseInteger(text.substr(prefix.size()), 0, maxLength);
}

Layout layoutOf(const Parameter &parameter) {
  auto size = static_cast<std::uint32_t>(sizeOf(parameter.type));
  return parameter.layout.value_or(
      Layout{.type = parameter.type, .size = size});
}

Array zeros(const Layout &element, std::size_t length) {
  return {element, std::vector<std::byte>(length * element.size), {length}};
}

namespace {

/// Reads JSON, led by a layout. Unlike JSON it takes `NaN`, `Infinity` and bare
/// keys, and it rounds a number only once.
class Parser {
public:
  explicit Parser(std::string_view text) : rest(text) {}

  Array list(const Layout &element) {
    Array array{element};
    sequence('[', ']', [&](std::size_t i) {
      array.bytes.resize((i + 1) * element.size);
      within(concat("element ", i), element,
             array.bytes.data() + i * element.size);
    });
    array.shape = {array.length()};
    return array;
  }

  void value(const Layout &layout, std::byte *to) {
    if (layout.kind == Layout::Kind::Scalar) {
      Scalar scalar = parseScalar(word(), layout.type);
      std::memcpy(to, &scalar.bits, layout.size);
    } else if (layout.kind == Layout::Kind::Struct) {
      object(layout, layout.members, to);
    } else if (layout.kind == Layout::Kind::Vector &&
               trim(rest).starts_with('{')) {
      object(layout, lanesOf(layout), to);
    } else {
      const char *start = here();
      Array items = list(layout.members[0]);
      if (items.length() != layout.count)
        throw BadValue(concat(nameOf(layout), " takes ", layout.count,
                              " values, but was given ", items.length()),
                       start);
      std::ranges::copy(items.bytes, to);
    }
  }

  void members(const Member &member) {
    sequence('{', '}', [&](std::size_t) {
      const char *start = here();
      std::string name = key();
      inPart(
          concat("key '", name, "'"), [&] { member(name, anyValue()); }, start);
    });
  }

  void finish() const {
    if (!trim(rest).empty())
      throw unexpected("nothing more");
  }

private:
  static std::vector<Layout> lanesOf(const Layout &vector) {
    std::vector<Layout> lanes(vector.count, vector.members[0]);
    for (std::uint32_t i = 0; i < vector.count; ++i) {
      lanes[i].name = vector.count <= 4
                          ? std::string{"xyzw"[i]}
                          : std::string{'s', "0123456789abcdef"[i % 16]};
      lanes[i].offset = i * lanes[i].size;
    }
    return lanes;
  }

  const char *here() const { return trim(rest).data(); }
  BadValue unexpected(std::string_view wanted) const {
    return expected(wanted, trim(rest).substr(0, 20));
  }
  bool take(char mark) {
    rest = trim(rest);
    bool found = rest.starts_with(mark);
    rest.remove_prefix(found);
    return found;
  }
  void require(char mark) {
    if (!take(mark))
      throw unexpected(concat("'", std::string{mark}, "'"));
  }
  /// Up to the next punctuation or line; or, where that comes first, just that.
  std::string_view word() {
    rest = trim(rest);
    std::string_view text = rest.substr(0, rest.find_first_of(",:]}\n", 1));
    rest.remove_prefix(text.size());
    return text;
  }

  /// With its colon.
  std::string key() {
    if (trim(rest).find_first_of("},/") == 0)
      throw unexpected("a key");
    std::string_view text = trim(word());
    require(':');
    auto decoded =
        nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    return decoded.is_string() ? decoded.get<std::string>() : std::string(text);
  }
  /// A list or an object with its brackets, or else the text up to a comma,
  /// a bracket or the line's end.
  std::string_view anyValue() {
    rest = trim(rest);
    std::size_t end = 0;
    for (int depth = 0; end < rest.size(); ++end) {
      char mark = rest[end];
      depth += (mark == '[' || mark == '{') - (mark == ']' || mark == '}');
      if (depth < 0 || (depth == 0 && (mark == ',' || mark == '\n')))
        break;
    }
    std::string_view text = trim(rest.substr(0, end));
    rest.remove_prefix(end);
    return text;
  }

  template <typename Item>
  void sequence(char open, char close, const Item &item) {
    require(open);
    if (take(close))
      return;
    std::size_t count = 0;
    do
      item(count++);
    while (take(','));
    if (!take(close))
      throw unexpected(concat("',' or '", std::string{close}, "'"));
  }

  void within(const std::string &part, const Layout &layout, std::byte *to) {
    inPart(part, [&] { value(layout, to); });
  }

  void object(const Layout &layout, const std::vector<Layout> &fields,
              std::byte *to) {
    std::vector<bool> given(fields.size());
    const char *start = here();
    auto refuse = [&](std::string_view name, const char *problem,
                      const char *place) {
      return BadValue(concat("field '", name, "' ", problem, "; ",
                             nameOf(layout), " has ",
                             join(fields, ", ", &Layout::name)),
                      place);
    };
    sequence('{', '}', [&](std::size_t) {
      const char *place = here();
      std::string name = key();
      auto field = std::ranges::find(fields, name, &Layout::name);
      if (field == fields.end())
        throw refuse(name, "is unknown", place);
      if (given[field - fields.begin()])
        throw refuse(name, "is given twice", place);
      given[field - fields.begin()] = true;
      within(concat("field '", name, "'"), *field, to + field->offset);
    });
    for (std::size_t i = 0; i < fields.size(); ++i)
      if (!given[i])
        throw refuse(fields[i].name, "is missing", start);
  }

  std::string_view rest;
};

} // namespace

Array parseList(std::string_view text, const Layout &element) {
  if (std::optional<std::size_t> length = parseZeros(unquote(text)))
    return zeros(element, *length);
  Parser parser(text);
  Array array = parser.list(element);
  parser.finish();
  return array;
}

void parseObject(std::string_view text, const Member &member) {
  Parser parser(text);
  parser.members(member);
  parser.finish();
}

Array parseSingle(std::string_view text, const Layout &layout) {
  Array array = zeros(layout, 1);
  Parser parser(text);
  parser.value(layout, array.bytes.data());
  parser.finish();
  return array;
}

template <typename T>
static std::string spell(T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else if constexpr (std::is_class_v<T>) {
    return spell<float>(value);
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

static std::string spellList(const Layout &element, const std::byte *from,
                             std::size_t length,
                             std::size_t shownAtEachEnd = SIZE_MAX / 2);

std::string spellValue(const Layout &layout, const std::byte *from) {
  if (layout.kind == Layout::Kind::Scalar)
    return withType(layout.type, [&]<typename T>(T value) {
      std::memcpy(&value, from, sizeof value);
      return spell(value);
    });
  if (layout.kind != Layout::Kind::Struct)
    return spellList(layout.members[0], from, layout.count);
  auto spellField = [&](const Layout &field) {
    return concat("\"", field.name,
                  "\": ", spellValue(field, from + field.offset));
  };
  return concat("{", join(layout.members, ", ", spellField), "}");
}

static std::string spellList(const Layout &element, const std::byte *from,
                             std::size_t length, std::size_t shownAtEachEnd) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < length; ++i) {
    if (i == shownAtEachEnd && length > 2 * shownAtEachEnd) {
      items.emplace_back("...");
      i = length - shownAtEachEnd;
    }
    items.push_back(spellValue(element, from + i * element.size));
  }
  return concat("[", join(items, ", "), "]");
}

std::string spellArray(const Array &array) {
  return spellList(array.element, array.bytes.data(), array.length());
}

std::string abridge(const Array &array) {
  constexpr std::size_t shownAtEachEnd = 8;
  std::size_t length = array.length();
  return concat(
      spellList(array.element, array.bytes.data(), length, shownAtEachEnd),
      length > 2 * shownAtEachEnd ? concat(" (", length, " elements)") : "");
}

} // namespace jtg::values
