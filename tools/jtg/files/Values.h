// Values as the command line reads and writes them.

#ifndef JTG_TOOLS_JTG_FILES_VALUES_H
#define JTG_TOOLS_JTG_FILES_VALUES_H

#include "tools/jtg/files/Failure.h"

namespace jtg::cli {

using namespace values;

/// From a list, `zeros:N` or the name of a `.npy` file.
Array parseArray(std::string_view text, const Layout &element);

Array readNpy(const std::string &file, const Layout &element);
/// Such as `f4`.
std::string readNpyTypeCode(const std::string &file);
void writeNpy(const std::string &file, const Array &array);
/// An existing file, which may be an input, is replaced only by a whole one.
void writeFile(const std::string &file,
               const std::function<void(std::ostream &)> &write);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_FILES_VALUES_H
