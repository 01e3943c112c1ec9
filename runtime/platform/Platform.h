// What the runtime needs of the operating system. Narrow strings are UTF-8 on
// both Linux and Windows.

#ifndef JTG_RUNTIME_PLATFORM_PLATFORM_H
#define JTG_RUNTIME_PLATFORM_PLATFORM_H

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace jtg::platform {

// The process.

/// An environment variable's value, or nothing. A program with raised
/// privileges sees none, since they name files to write and code to load.
std::string environment(const char *name);
std::uint32_t processId();
/// What Java prints for `%n`.
extern const char *const lineSeparator;
/// Where the user's programs keep their caches, or nothing.
std::filesystem::path cacheHome();

struct ProgramEnd {
  bool hasStarted = false;
  /// None unless it has ended by itself; `problem` then says why.
  std::optional<int> status;
  std::string problem;
};

/// Runs a program, and waits for it. With an `output`, it has no input and
/// prints to that file; without, it shares this process's streams.
ProgramEnd runProgram(const std::vector<std::string> &words,
                      const std::filesystem::path &output = {});

/// Others may append to it too. Each text stays whole, even after a kill.
class AppendedFile {
public:
  AppendedFile(const std::filesystem::path &file, std::error_code &problem);
  AppendedFile(const AppendedFile &) = delete;
  ~AppendedFile();

  [[nodiscard]] std::error_code append(std::string_view text) const;

private:
  /// -1 if it did not open.
  std::intptr_t handle;
};

using Sha256 = std::array<std::uint8_t, 32>;
Sha256 sha256(std::string_view bytes);

// Libraries.

struct DriverLibrary {
  const char *file;
  /// For a machine that lacks it.
  const char *help;
};
extern const DriverLibrary cudaLibrary;
extern const DriverLibrary openClLibrary;
extern const DriverLibrary vulkanLibrary;

extern const bool hasPlugins;
extern const char *const libraryExtension;
/// Between the entries of a variable such as `PATH`.
extern const char pathSeparator;

/// `file` is an absolute path, or the name of one of the system's libraries,
/// which is never looked for in the working folder. It is never closed. Gives
/// null and sets `problem` if it does not load.
void *openLibrary(const std::filesystem::path &file, std::string &problem);
void *findSymbol(void *library, const char *name);

/// False only where the system shows, with no driver loaded, that it has none.
bool mayHaveGpu();
/// The libraries that the OpenCL loader would open. Empty if they are unknown.
std::vector<std::string> listOpenClDrivers();

/// PoCL 3.1 and its LLVM replace the process's signal handlers, on which a JVM
/// depends. This loads such a driver, and sees to it that within
/// `keepingHostSignals` it cannot, even for a moment.
void restrainDriver(const std::string &file);
/// The host has its handlers after `callDriver`. A driver keeps the signals
/// that the host did not handle.
void keepingHostSignals(const std::function<void()> &callDriver);

// Processors and memory.

/// As many as the process may keep busy.
unsigned countProcessors();
/// The machine's memory, or the process's limit.
std::uint64_t countMemoryBytes();
/// What the process can still take of it without being killed.
std::uint64_t countFreeMemoryBytes();

/// Starts a thread that nobody joins, which has a stack of several megabytes
/// and takes none of the host's signals. False if the system refuses.
bool startThread(const char *name, std::function<void()> body);
void callInForkedChild(void (*function)());
/// Differs in a forked child from what its parent got.
unsigned countForks();
/// Has a forked child's `exit` flush its files and end, where it would run the
/// exit handlers that exist now.
void skipExitHandlersAfterFork();

/// Null if there is no room.
void *allocateAligned(std::size_t bytes, std::size_t alignment);
void freeAligned(void *memory);

/// A copy that can run, and is never writable and executable at once. Gives
/// null and sets `problem` if the system refuses.
void *mapCode(std::string_view code, std::string &problem);
void unmapCode(void *start, std::size_t bytes);

} // namespace jtg::platform

#endif // JTG_RUNTIME_PLATFORM_PLATFORM_H
