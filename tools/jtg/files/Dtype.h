// Between a `Layout` and a NumPy dtype. A struct is a structured dtype, matched
// by field name, and a vector is one more dimension. Padding may differ.

#ifndef JTG_TOOLS_JTG_FILES_DTYPE_H
#define JTG_TOOLS_JTG_FILES_DTYPE_H

#include "tools/jtg/files/StoredNumber.h"

#include <iosfwd>

namespace jtg::cli {

/// Where the scalars of one element lie in a file and in memory.
struct Packing {
  struct Place {
    ScalarType type;
    std::size_t offset;
    StoredNumber stored;
    std::size_t storedOffset;
  };
  std::vector<Place> scalars;
  std::size_t storedSize = 0;
  /// Of the file's own items. A vector's lanes are several.
  std::size_t itemSize = 0;

  /// Sets the bytes of `array`, and which of its scalars are unsigned.
  void unpack(std::vector<std::byte> stored, Array &array) const;
};

/// `descr` starts with a header's dtype, without spaces. A vector's lanes are
/// taken off the end of `shape`.
Packing matchDtype(std::string_view descr, std::vector<std::uint64_t> &shape,
                   const Layout &element);

/// The dtype without padding. A vector's lanes are added to `shape`.
std::string dtypeOf(const Array &array, std::vector<std::uint64_t> &shape);
/// Writes the elements in that dtype.
void writePacked(std::ostream &out, const Array &array);

/// `(3,)` or `(2, 3)`.
std::string tupleOf(const std::vector<std::uint64_t> &shape);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_FILES_DTYPE_H
