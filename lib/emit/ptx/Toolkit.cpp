#include "lib/emit/ptx/Toolkit.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace fs = llvm::sys::fs;

namespace mlir::jtg {
namespace {

/// CUDA_HOME, else the toolkit whose ptxas is on PATH, else the usual place.
std::string toolkitRoot() {
  if (std::optional<std::string> home = llvm::sys::Process::GetEnv("CUDA_HOME"))
    return *home;
  SmallString<128> ptxas;
  llvm::ErrorOr<std::string> onPath = llvm::sys::findProgramByName("ptxas");
  if (onPath && !fs::real_path(*onPath, ptxas))
    return llvm::sys::path::parent_path(llvm::sys::path::parent_path(ptxas))
        .str();
  return "/usr/local/cuda";
}

llvm::Expected<std::string> readFile(const Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

llvm::Error runTool(StringRef name, ArrayRef<std::string> arguments,
                    const std::string &log) {
  std::string program = toolkitRoot() + "/bin/" + name.str();
  if (!fs::can_execute(program))
    return llvm::createStringError(
        "there is no " + program +
        "; install the CUDA toolkit or set CUDA_HOME, or use 'ptx', which "
        "needs neither");
  SmallVector<StringRef> command{program};
  llvm::append_range(command, arguments);
  std::array<std::optional<StringRef>, 3> redirects{"", log, log};
  std::string failure;
  if (llvm::sys::ExecuteAndWait(program, command, std::nullopt, redirects,
                                /*SecondsToWait=*/0, /*MemoryLimit=*/0,
                                &failure) == 0)
    return llvm::Error::success();
  failure += llvm::expectedToOptional(readFile(log)).value_or("");
  return llvm::createStringError(name +
                                 " failed: " + StringRef(failure).trim());
}

llvm::Expected<std::string> assemble(StringRef ptx, StringRef arch,
                                     bool asFatbin, std::string &report) {
  SmallString<128> folder;
  if (std::error_code error = fs::createUniqueDirectory("jtg", folder))
    return llvm::createStringError("cannot make a temporary folder: " +
                                   error.message());
  llvm::scope_exit cleanUp(
      [&] { std::ignore = fs::remove_directories(folder); });
  std::string stem = (folder + "/kernel.").str();

  if (llvm::Error error =
          llvm::writeToOutput(stem + "ptx", [&](raw_ostream &os) {
            os << ptx;
            return llvm::Error::success();
          }))
    return error;
  if (llvm::Error error = runTool(
          "ptxas",
          {"-v", "-arch", arch.str(), "-o", stem + "cubin", stem + "ptx"},
          stem + "log"))
    return error;
  llvm::Expected<std::string> log = readFile(stem + "log");
  if (!log)
    return log.takeError();
  // Without times and paths, so that the bundle is reproducible.
  for (StringRef line : llvm::split(*log, '\n'))
    if (!line.empty() && !line.contains("Compile time") && !line.contains(stem))
      report += line.str() + "\n";
  if (!asFatbin)
    return readFile(stem + "cubin");

  auto image = [&](StringRef kind, StringRef extension) -> std::string {
    return llvm::formatv("--image3=kind={0},sm={1},file={2}{3}", kind,
                         arch.drop_front(strlen("sm_")), stem, extension);
  };
  if (llvm::Error error = runTool("fatbinary",
                                  {"-64", "--create=" + stem + "fatbin",
                                   image("elf", "cubin"), image("ptx", "ptx")},
                                  stem + "log"))
    return error;
  return readFile(stem + "fatbin");
}

} // namespace

llvm::Expected<std::string> assembleCubin(StringRef ptx, StringRef arch,
                                          std::string &report) {
  return assemble(ptx, arch, /*asFatbin=*/false, report);
}

llvm::Expected<std::string> assembleFatbin(StringRef ptx, StringRef arch,
                                           std::string &report) {
  return assemble(ptx, arch, /*asFatbin=*/true, report);
}

} // namespace mlir::jtg
