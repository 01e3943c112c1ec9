// Arguments as text: on the command line, and in fixtures.

#ifndef JTG_RUNTIME_VALUES_VALUES_H
#define JTG_RUNTIME_VALUES_VALUES_H

#include "jtg/Argument.h"
#include "runtime/support/Text.h"

#include <set>

namespace jtg::values {

/// What every parser here throws.
struct BadValue : std::runtime_error {
  explicit BadValue(const std::string &problem, const char *place = nullptr)
      : std::runtime_error(problem), place(place) {}

  /// Where in the parsed text it is, if that is known.
  const char *place;
};

/// Runs `work`, and says which part its bad value is in. `start` is its place,
/// unless it has a nearer one.
template <typename Work>
auto inPart(const std::string &part, const Work &work,
            const char *start = nullptr) {
  try {
    return work();
  } catch (const BadValue &problem) {
    throw BadValue(concat(part, ": ", problem.what()),
                   problem.place ? problem.place : start);
  }
}

/// The same problem, with its line and column in `text`.
BadValue withPosition(const BadValue &problem, std::string_view text);

/// Runs `work`, which parses `text`, and says where its bad value is.
template <typename Work>
auto inText(std::string_view text, const Work &work) {
  try {
    return work();
  } catch (const BadValue &problem) {
    throw withPosition(problem, text);
  }
}

/// Calls `visit` with a zero of the C++ type that stands for `type`.
template <typename Visit>
auto withType(ScalarType type, const Visit &visit) {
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
  case ScalarType::Float16:
    return visit(Float16());
  case ScalarType::Bfloat16:
    return visit(Bfloat16());
  case ScalarType::Double:
    break;
  }
  return visit(0.0);
}

struct Array {
  Layout element;
  std::vector<std::byte> bytes;
  /// As its file had it, but for a vector's lanes; otherwise one dimension.
  std::vector<std::uint64_t> shape;
  /// Of an element's scalars, those that are saved with an unsigned dtype.
  std::set<std::size_t> unsignedOffsets;

  std::size_t length() const { return bytes.size() / element.size; }
};

/// The layout of an element, be it only a scalar.
Layout layoutOf(const Parameter &parameter);

/// Lengths and sizes are Java ints.
constexpr std::int64_t maxLength = INT32_MAX;

std::int64_t parseInteger(std::string_view text, std::int64_t least,
                          std::int64_t most);
Scalar parseScalar(std::string_view text, ScalarType type);
/// The N of `zeros:N`, if the text starts that way.
std::optional<std::size_t> parseZeros(std::string_view text);
Array zeros(const Layout &element, std::size_t length);
/// From a list or `zeros:N`.
Array parseList(std::string_view text, const Layout &element);
/// An array of one, from a vector's list or a struct's object.
Array parseSingle(std::string_view text, const Layout &layout);
/// The parts between commas.
std::vector<std::string_view> splitAtCommas(std::string_view text);

using Member =
    std::function<void(const std::string &key, std::string_view value)>;
/// Calls `member` for each key of an object.
void parseObject(std::string_view text, const Member &member);

/// These two give what the parsers read back, bit for bit but for a NaN's
/// payload.
std::string spellValue(const Layout &layout, const std::byte *from);
std::string spellArray(const Array &array);
/// `[1, 2, ..., 9]`.
std::string abridge(const Array &array);

} // namespace jtg::values

#endif // JTG_RUNTIME_VALUES_VALUES_H
