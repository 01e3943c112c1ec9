// A kernel with the grid and arguments that the command line gives it.

#ifndef JTG_TOOLS_JTG_INVOCATION_H
#define JTG_TOOLS_JTG_INVOCATION_H

#include "tools/jtg/Commands.h"

namespace jtg::cli {

/// One `NAME=TEXT`.
struct Assignment {
  std::size_t parameter;
  std::string text;
};

Assignment parseAssignment(const KernelInfo &kernel, std::string_view flag,
                           std::string_view text);
/// A usage error that shows the kernel's signature.
Failure misuse(const KernelInfo &kernel, std::string_view problem);

struct Invocation {
  /// Compiles the input if need be, and reads the arguments.
  explicit Invocation(const RunOptions &options);
  Invocation(const Invocation &) = delete;

  /// With the size of the grid as a hint.
  ContextOptions contextOptions() const;
  /// Opens the best device for the kernel.
  Context open() const;
  Launch prepare(const Context &context) const;

  const RunOptions &options;
  const Grid grid;
  const Bundle bundle;
  /// Of a fallback group, the first; it names the parameters.
  const KernelInfo &kernel;
  /// By parameter: what `arguments` points into.
  std::vector<Array> arrays;
  std::vector<Argument> arguments;
};

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_INVOCATION_H
