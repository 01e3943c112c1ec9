// The numbers of a .npy file, as Java's. Each is taken as it would be if it
// were typed: a whole number must fit, and a `float` is rounded to nearest.

#ifndef JTG_TOOLS_JTG_FILES_STOREDNUMBER_H
#define JTG_TOOLS_JTG_FILES_STOREDNUMBER_H

#include "tools/jtg/files/Values.h"

namespace jtg::cli {

struct StoredNumber {
  /// From a code such as `<f4`. Absent unless it can stand for `type`.
  static std::optional<StoredNumber> of(std::string_view code, ScalarType type);

  /// Whether it has the size and the bits of `type`. Java's signed types also
  /// carry unsigned data, such as pixels.
  bool hasBitsOf(ScalarType type) const;
  /// Throws a `BadValue` unless it fits.
  void convert(const std::byte *from, ScalarType type, std::byte *to) const;

  /// NumPy's letter: `b`, `i`, `u` or `f`; or `V`, as which it saves a
  /// bfloat16.
  char kind = 0;
  std::size_t size = 0;
  bool isBigEndian = false;
};

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_FILES_STOREDNUMBER_H
