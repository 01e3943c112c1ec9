// The compiler that `jtg compile` starts, and that serves Java.

#include "tools/jtg-compile/Flags.h"
#include "tools/jtg-compile/Server.h"

#include "llvm/Support/InitLLVM.h"

#include <csignal>

#include <sys/prctl.h>

int main(int argc, char **argv) {
  using namespace mlir::jtg;
  llvm::InitLLVM llvm(argc, argv);
  llvm::setBugReportMsg("This is a fault in jtg, not in your kernel.\n");
  if (argc == 2 && llvm::StringRef(argv[1]) == "--serve")
    return serve(argv[0]);

  // `jtg` waits for this program, and may be killed meanwhile.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::optional<CompileOptions> options = parseFlags({argv, argv + argc});
  if (!options)
    return wrongUsage;
  if (options->inputs.empty() || options->output.empty()) {
    llvm::errs() << "jtg: error: name the inputs, and the output with -o\n";
    return wrongUsage;
  }
  return mlir::failed(compile(*options, llvm::errs()));
}
