#ifndef JTG_TOOLS_JTG_COMPILE_FLAGS_H
#define JTG_TOOLS_JTG_COMPILE_FLAGS_H

#include "lib/driver/Compiler.h"

namespace mlir::jtg {

/// The exit status after a mistake on the command line.
inline constexpr int wrongUsage = 2;

/// The first word is the program. Gives nothing after explaining a mistake on
/// the standard error.
std::optional<CompileOptions> parseFlags(ArrayRef<const char *> words);

} // namespace mlir::jtg

#endif // JTG_TOOLS_JTG_COMPILE_FLAGS_H
