#include "tools/jtg-compile/Flags.h"

#include "tools/flags/CompilerFlags.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlir::jtg {

std::optional<CompileOptions> parseFlags(ArrayRef<const char *> words) {
  std::optional<CompileOptions> options = ::jtg::parseCompilerFlags(words);
  if (!options)
    return std::nullopt;
  if (std::string problem = findUsageError(*options); !problem.empty()) {
    llvm::errs() << "jtg: error: " << problem << "\n";
    return std::nullopt;
  }
  static int anchor;
  std::string self = llvm::sys::fs::getMainExecutable(words[0], &anchor);
  options->javaLibrary =
      llvm::sys::path::parent_path(self).str() + "/../lib/jtg.jar";
  return options;
}

} // namespace mlir::jtg
