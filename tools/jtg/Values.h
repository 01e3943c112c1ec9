// Values as the command line reads and writes them.

#ifndef JTG_TOOLS_JTG_VALUES_H
#define JTG_TOOLS_JTG_VALUES_H

#include "tools/jtg/Commands.h"

namespace jtg::cli {

using namespace values;

/// From a list, `zeros:N` or the name of a `.npy` file.
Array parseArray(std::string_view text, const Layout &element);

Array readNpy(const std::string &file, const Layout &element);
void writeNpy(const std::string &file, const Array &array);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_VALUES_H
