#include "tools/jtg-compile/Flags.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cl = llvm::cl;

namespace mlir::jtg {

std::optional<CompileOptions> parseFlags(ArrayRef<const char *> words) {
  cl::OptionCategory ours("Options");
  cl::list<std::string> inputs(cl::Positional, cl::cat(ours),
                               cl::desc("<input>..."));
  cl::opt<std::string> output("o", cl::cat(ours),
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
  cl::opt<std::string> cudaArch("cuda-arch", cl::cat(ours),
                                cl::desc("The oldest NVIDIA GPU to run on"));
  cl::opt<bool> lineInfo("line-info", cl::cat(ours),
                         cl::desc("Put source lines in PTX, for a profiler"));
  cl::opt<std::string> dump("dump", cl::cat(ours),
                            cl::desc("A folder for the IR after each pass"));
  cl::list<std::string> plugins(
      "plugin", cl::cat(ours),
      cl::desc("A library of validators, passes and rules"));
  cl::opt<bool> exercise(
      "exercise", cl::cat(ours),
      cl::desc("Fail if a plug-in does, and ignore its findings"));
  cl::opt<Validation> validation(
      "validation", cl::init(Validation::Warn), cl::cat(ours),
      cl::desc("What becomes of findings other than refusals"),
      cl::values(clEnumValN(Validation::Off, "off", "Ignore them"),
                 clEnumValN(Validation::Warn, "warn", "Show likely mistakes"),
                 clEnumValN(Validation::Diagnostic, "diagnostic",
                            "Show missed optimizations too"),
                 clEnumValN(Validation::StrictSafety, "strictSafety",
                            "Fail on a likely wrong result"),
                 clEnumValN(Validation::StrictOptimizer, "strictOptimizer",
                            "Fail on any finding")));
  cl::opt<Verbosity> verbosity(
      "validation-diagnostics", cl::init(Verbosity::Summary), cl::cat(ours),
      cl::desc("How findings that do not fail the compilation are shown"),
      cl::values(clEnumValN(Verbosity::Quiet, "quiet", "Not at all"),
                 clEnumValN(Verbosity::Summary, "summary", "With their remedy"),
                 clEnumValN(Verbosity::Detailed, "detailed",
                            "With their source line and callers too")));
  cl::opt<std::string> report(
      "validation-report", cl::cat(ours),
      cl::desc("A properties file to list findings in"));
  cl::HideUnrelatedOptions(ours);
  if (!cl::ParseCommandLineOptions(words.size(), words.data(), "jtg compiler\n",
                                   &llvm::errs()))
    return std::nullopt;

  static int anchor;
  std::string self = llvm::sys::fs::getMainExecutable(words[0], &anchor);
  CompileOptions options{.inputs = inputs,
                         .output = output,
                         .emit = emit,
                         .modules = modules,
                         .optimize = !unoptimized,
                         .cudaArch = cudaArch,
                         .lineInfo = lineInfo,
                         .validation = validation,
                         .verbosity = verbosity,
                         .validationReport = report,
                         .dumpFolder = dump,
                         .plugins = plugins,
                         .exercisePlugins = exercise,
                         .javaLibrary =
                             llvm::sys::path::parent_path(self).str() +
                             "/../lib/jtg.jar"};
  llvm::SmallVector<llvm::StringRef> entries;
  llvm::StringRef(classPath).split(entries, ':', -1, /*KeepEmpty=*/false);
  options.classPath.assign(entries.begin(), entries.end());

  if (std::string problem = findUsageError(options); !problem.empty()) {
    llvm::errs() << "jtg: error: " << problem << "\n";
    return std::nullopt;
  }
  return options;
}

} // namespace mlir::jtg
