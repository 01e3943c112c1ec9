// Compiling is left to the sibling program `jtg-compile`, so that `jtg` needs
// no LLVM.

#include "runtime/platform/Platform.h"
#include "runtime/support/TemporaryFolder.h"
#include "tools/flags/CompilerFlags.h"
#include "tools/jtg/Commands.h"

#include <cstring>

#include <unistd.h>

namespace fs = std::filesystem;

namespace jtg::cli {
namespace {

std::string compilerProgram() {
  return fs::read_symlink("/proc/self/exe").replace_filename("jtg-compile");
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
  std::vector<std::string> words = spellCompilerFlags(options);
  words.insert(words.begin(), compilerProgram());
  if (int status = runProgram(words, "the compiler",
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
