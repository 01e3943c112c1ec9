// Values as the command line reads and writes them. A bad one is a `Failure`.

#ifndef JTG_TOOLS_JTG_VALUES_H
#define JTG_TOOLS_JTG_VALUES_H

#include "tools/jtg/Commands.h"

namespace jtg::cli {

struct Array {
  Layout element;
  std::vector<std::byte> bytes;
  /// As its file had it, but for a vector's lanes; otherwise one dimension.
  std::vector<std::uint64_t> shape;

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
/// From a list, `zeros:N` or the name of a `.npy` file.
Array parseArray(std::string_view text, const Layout &element);
/// An array of one, from a vector's list or a struct's object.
Array parseSingle(std::string_view text, const Layout &layout);
/// The parts between commas.
std::vector<std::string_view> splitAtCommas(std::string_view text);

/// `[1, 2, ..., 9]`.
std::string abridge(const Array &array);

Array readNpy(const std::string &file, const Layout &element);
void writeNpy(const std::string &file, const Array &array);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_VALUES_H
