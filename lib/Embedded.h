// Files that the build puts into the compiler, so that it is one file.

#ifndef JTG_LIB_EMBEDDED_H
#define JTG_LIB_EMBEDDED_H

#include <string_view>

namespace jtg::embedded {

/// A jar of the kernel API, and of the models of the JDK's classes.
std::string_view kernelApi();

/// `jtg.lib.SoftMath` as MLIR bytecode.
std::string_view mathLibrary();

} // namespace jtg::embedded

#endif // JTG_LIB_EMBEDDED_H
