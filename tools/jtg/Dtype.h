// Between a `Layout` and a NumPy dtype. A struct is a structured dtype, matched
// by field name, and a vector is one more dimension. Padding may differ.

#ifndef JTG_TOOLS_JTG_DTYPE_H
#define JTG_TOOLS_JTG_DTYPE_H

#include "tools/jtg/Values.h"

#include <iosfwd>

namespace jtg::cli {

/// Where the scalars of one element lie in a file and in memory.
struct Packing {
  struct Place {
    ScalarType type;
    std::size_t offset;
    std::size_t storedOffset;
    bool bigEndian;
  };
  std::vector<Place> scalars;
  std::size_t storedSize = 0;

  std::vector<std::byte> unpack(std::vector<std::byte> stored,
                                const Layout &element) const;
};

/// `descr` starts with a header's dtype, without spaces. A vector's lanes are
/// taken off the end of `shape`.
Packing matchDtype(std::string_view descr, std::vector<std::uint64_t> &shape,
                   const Layout &element);

/// The dtype without padding. A vector's lanes are added to `shape`.
std::string dtypeOf(const Layout &layout, std::vector<std::uint64_t> &shape);
/// Writes the elements in that dtype.
void writePacked(std::ostream &out, const Array &array);

/// `(3,)` or `(2, 3)`.
std::string tupleOf(const std::vector<std::uint64_t> &shape);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_DTYPE_H
