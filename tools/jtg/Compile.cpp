// Compiling is left to the sibling program `jtg-compile`, so that `jtg` needs
// no LLVM.

#include "runtime/TemporaryFolder.h"
#include "runtime/platform/Platform.h"
#include "tools/jtg/Commands.h"

#include <cstring>

#include <unistd.h>

namespace fs = std::filesystem;

namespace jtg::cli {
namespace {

std::string compilerProgram() {
  return fs::read_symlink("/proc/self/exe").replace_filename("jtg-compile");
}

std::vector<std::string> commandLine(const CompileOptions &options) {
  std::vector<std::string> words{compilerProgram()};
  for (const std::string &input : options.inputs)
    // Such a name would be read as an option, or a file of options.
    words.push_back(input.starts_with('-') || input.starts_with('@')
                        ? "./" + input
                        : input);
  words.insert(words.end(), {"-o", options.output});
  auto add = [&](const char *flag, const std::string &value) {
    if (!value.empty())
      words.push_back(concat(flag, "=", value));
  };
  add("--emit", options.emit);
  add("--modules", options.modules);
  add("--class-path", options.classPath);
  add("--cuda-arch", options.cudaArch);
  add("--dump", options.dumpFolder);
  add("--validation", options.validation);
  add("--validation-diagnostics", options.validationDiagnostics);
  add("--validation-report", options.validationReport);
  for (const std::string &plugin : options.plugins)
    add("--plugin", plugin);
  if (options.exercisePlugins)
    words.emplace_back("--exercise");
  if (options.lineInfo)
    words.emplace_back("--line-info");
  if (options.optimization == 0)
    words.emplace_back("-O0");
  return words;
}

bool isSource(const fs::path &input) {
  std::string extension = lowerCase(input.extension().string());
  return extension == ".java" || extension == ".class" || extension == ".jar" ||
         extension == ".mlir" || fs::is_directory(input);
}

} // namespace

int runProgram(const std::vector<std::string> &words, std::string_view role,
               std::string_view help) {
  platform::ProgramEnd end = platform::runProgram(words);
  if (!end.hasStarted)
    throw Failure(Exit::Refused,
                  concat("cannot start ", role, " '", words[0],
                         "': ", end.problem, "\n  help: ", help));
  if (!end.status)
    throw Failure(Exit::Refused, concat(role, " stopped: ", end.problem));
  return *end.status;
}

void compile(const CompileOptions &options) {
  if (int status = runProgram(commandLine(options), "the compiler",
                              "without it, jtg runs only .jtgb bundles"))
    throw Failure(status == 2 ? Exit::Usage : Exit::Refused, "");
}

void serveCompiler() {
  std::string program = compilerProgram();
  execl(program.c_str(), program.c_str(), "--serve", nullptr);
  throw Failure(Exit::Refused, concat("cannot start the compiler '", program,
                                      "': ", std::strerror(errno)));
}

Bundle bundleOf(const std::string &input, CompileOptions options) {
  if (!isSource(input))
    return Bundle::load(input);
  detail::TemporaryFolder folder;
  options.inputs = {input};
  options.output = folder.path + "/kernels.jtgb";
  compile(options);
  return Bundle::load(options.output);
}

} // namespace jtg::cli
