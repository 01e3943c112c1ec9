// The compiler's flags. `jtg` takes them and hands them on to `jtg-compile`.

#ifndef JTG_TOOLS_FLAGS_COMPILERFLAGS_H
#define JTG_TOOLS_FLAGS_COMPILERFLAGS_H

#include "protocol/CompileOptions.h"

#include <optional>
#include <span>

// NOLINTNEXTLINE(readability-identifier-naming)
namespace CLI {
class App;
}

namespace jtg {

/// Those of every command that may compile its input.
void addCompilerFlags(CLI::App &command, CompileOptions &options);
/// Those that only `jtg compile` has besides: its files and its plug-ins.
void addCompileCommandFlags(CLI::App &command, CompileOptions &options);

/// The arguments that give `jtg-compile` these options.
std::vector<std::string> spellCompilerFlags(const CompileOptions &options);

/// Reads a command line of `jtg-compile`. If it is wrong, this says why on the
/// standard error, and gives nothing.
std::optional<CompileOptions>
parseCompilerFlags(std::span<const char *const> words);

} // namespace jtg

#endif // JTG_TOOLS_FLAGS_COMPILERFLAGS_H
