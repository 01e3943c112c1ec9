// The compiler that `jtg compile` starts.

#include "lib/driver/Compiler.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"

namespace cl = llvm::cl;

int main(int argc, char **argv) {
  llvm::InitLLVM llvm(argc, argv);
  llvm::setBugReportMsg("This is a fault in jtg, not in your kernel.\n");

  cl::OptionCategory ours("Options");
  cl::list<std::string> inputs(cl::Positional, cl::OneOrMore, cl::cat(ours),
                               cl::desc("<input>..."));
  cl::opt<std::string> output("o", cl::Required, cl::cat(ours),
                              cl::desc("The file to write, or -"));
  cl::opt<std::string> emit(
      "emit", cl::cat(ours),
      cl::desc("Write mlir, or a module of this format, instead of a bundle"));
  cl::list<std::string> modules("modules", cl::CommaSeparated, cl::cat(ours),
                                cl::desc("The formats that the bundle holds"));
  cl::opt<std::string> classPath(
      "class-path", cl::cat(ours),
      cl::desc("Jars and folders with the classes that kernels use"));
  cl::opt<bool> unoptimized("O0", cl::cat(ours),
                            cl::desc("Keep every check, in one entry point"));
  cl::opt<std::string> cudaArch("cuda-arch", cl::init("sm_75"), cl::cat(ours),
                                cl::desc("The oldest NVIDIA GPU to run on"));
  cl::opt<std::string> dump("dump", cl::cat(ours),
                            cl::desc("A folder for the IR after each pass"));
  cl::HideUnrelatedOptions(ours);
  constexpr int wrongUsage = 2;
  if (!cl::ParseCommandLineOptions(argc, argv, "jtg compiler\n", &llvm::errs()))
    return wrongUsage;

  static int anchor;
  std::string self = llvm::sys::fs::getMainExecutable(argv[0], &anchor);
  mlir::jtg::CompileOptions options{
      .inputs = inputs,
      .output = output,
      .emit = emit,
      .modules = modules,
      .optimize = !unoptimized,
      .cudaArch = cudaArch,
      .dumpFolder = dump,
      .libraryFolder = llvm::sys::path::parent_path(self).str() + "/../lib"};
  llvm::SmallVector<llvm::StringRef> entries;
  llvm::StringRef(classPath).split(entries, ':', -1, /*KeepEmpty=*/false);
  options.classPath.assign(entries.begin(), entries.end());

  if (std::string problem = findUsageError(options); !problem.empty()) {
    llvm::errs() << "jtg: error: " << problem << "\n";
    return wrongUsage;
  }
  return mlir::failed(compile(options, llvm::errs()));
}
