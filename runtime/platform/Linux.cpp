#include "runtime/platform/Platform.h"
#include "runtime/platform/Quota.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sha2.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jtg::platform {

namespace fs = std::filesystem;

static std::error_code lastError() { return {errno, std::generic_category()}; }

ProgramEnd runProgram(const std::vector<std::string> &words,
                      const fs::path &output) {
  std::vector<char *> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](const std::string &word) {
    return const_cast<char *>(word.c_str());
  });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (!output.empty()) {
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null",
                                     O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  }
  pid_t child = 0;
  int error =
      posix_spawnp(&child, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0)
    return {.problem = std::strerror(error)};
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR)
      return {.hasStarted = true, .problem = std::strerror(errno)};
  if (WIFEXITED(status))
    return {.hasStarted = true, .status = WEXITSTATUS(status)};
  return {.hasStarted = true, .problem = strsignal(WTERMSIG(status))};
}

std::string environment(const char *name) {
  const char *value = secure_getenv(name);
  return value ? value : "";
}

std::uint32_t processId() { return getpid(); }

const char *const lineSeparator = "\n";

fs::path cacheHome() {
  if (fs::path caches = environment("XDG_CACHE_HOME"); caches.is_absolute())
    return caches;
  fs::path home = environment("HOME");
  return home.empty() ? home : home / ".cache";
}

AppendedFile::AppendedFile(const fs::path &file, std::error_code &problem)
    : handle(
          open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (handle < 0)
    problem = lastError();
}

AppendedFile::~AppendedFile() {
  if (handle >= 0)
    close(handle);
}

std::error_code AppendedFile::append(std::string_view text) const {
  while (!text.empty()) {
    ssize_t written = write(handle, text.data(), text.size());
    if (written < 0)
      return lastError();
    text.remove_prefix(written);
  }
  return {};
}

Sha256 sha256(std::string_view bytes) {
  SHA2_CTX state;
  SHA256Init(&state);
  SHA256Update(&state, reinterpret_cast<const std::uint8_t *>(bytes.data()),
               bytes.size());
  Sha256 digest{};
  SHA256Final(digest.data(), &state);
  return digest;
}

const DriverLibrary cudaLibrary{
    "libcuda.so.1", "install an NVIDIA driver for CUDA 11 or later"};
const DriverLibrary openClLibrary{
    "libOpenCL.so.1", "install an OpenCL loader (ocl-icd-libopencl1)"};
const DriverLibrary vulkanLibrary{
    "libvulkan.so.1", "install the Vulkan loader, version 1.2 or later "
                      "(libvulkan1), and a driver for your device"};

const bool hasPlugins = true;
const char *const libraryExtension = ".so";
const char pathSeparator = ':';

void *openLibrary(const fs::path &file, std::string &problem) {
  void *library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library)
    problem = dlerror();
  return library;
}

void *findSymbol(void *library, const char *name) {
  return dlsym(library, name);
}

bool mayHaveGpu() {
  return std::ranges::any_of(
      std::array{"/dev/dri", "/dev/nvidiactl", "/dev/kfd", "/dev/dxg"},
      [](const char *file) {
        std::error_code ignored;
        return fs::exists(file, ignored);
      });
}

std::vector<std::string> listOpenClDrivers() {
  std::vector<std::string> libraries;
  std::istringstream named(environment("OCL_ICD_FILENAMES"));
  for (std::string library; std::getline(named, library, pathSeparator);)
    libraries.push_back(library);

  auto add = [&](const fs::path &file) {
    if (file.extension() == ".icd")
      std::getline(std::ifstream(file), libraries.emplace_back());
  };
  fs::path usual = environment("OPENCL_VENDOR_PATH");
  if (usual.empty())
    usual = "/etc/OpenCL/vendors";
  // It names a folder, a file in the usual one, or a library.
  fs::path chosen = environment("OCL_ICD_VENDORS");
  std::error_code absent;
  if (chosen.empty() || fs::is_directory(chosen, absent))
    for (const fs::path &file :
         fs::directory_iterator(chosen.empty() ? usual : chosen, absent))
      add(file);
  else if (chosen.extension() == ".icd")
    add(usual / chosen);
  else
    libraries.push_back(chosen);
  return libraries;
}

unsigned countProcessors() {
  cpu_set_t allowed;
  unsigned count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : std::thread::hardware_concurrency();
  return std::min(count, findQuota("/").value_or(count));
}

std::uint64_t countMemoryBytes() {
  return std::min(static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                      sysconf(_SC_PAGESIZE),
                  findMemoryLimit("/").value_or(UINT64_MAX));
}

std::uint64_t countFreeMemoryBytes() {
  return findFreeMemory("/").value_or(UINT64_MAX);
}

bool startThread(const char *name, std::function<void()> body) {
  // It inherits this mask.
  sigset_t blocked;
  sigset_t saved;
  sigfillset(&blocked);
  for (int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL})
    sigdelset(&blocked, fault);
  pthread_sigmask(SIG_SETMASK, &blocked, &saved);
  bool started = true;
  try {
    std::thread([name, body = std::move(body)] {
      pthread_setname_np(pthread_self(), name);
      body();
    }).detach();
  } catch (const std::system_error &) {
    started = false;
  }
  pthread_sigmask(SIG_SETMASK, &saved, nullptr);
  return started;
}

void callInForkedChild(void (*function)()) {
  pthread_atfork(nullptr, nullptr, function);
}

unsigned countForks() {
  static std::atomic<unsigned> forks = [] {
    callInForkedChild([] { ++forks; });
    return 0U;
  }();
  return forks;
}

void skipExitHandlersAfterFork() {
  auto end = [](int status, void *parent) {
    if (getpid() == std::bit_cast<std::intptr_t>(parent))
      return;
    std::fflush(nullptr);
    _exit(status);
  };
  on_exit(end, std::bit_cast<void *>(std::intptr_t{getpid()}));
}

void *allocateAligned(std::size_t bytes, std::size_t alignment) {
  constexpr std::size_t hugePage = std::size_t{2} << 20;
  bool isHuge = bytes >= 2 * hugePage;
  void *memory = nullptr;
  if (posix_memalign(&memory, isHuge ? hugePage : alignment, bytes) != 0)
    return nullptr;
  if (isHuge)
    madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void freeAligned(void *memory) { std::free(memory); }

void *mapCode(std::string_view code, std::string &problem) {
  void *start = mmap(nullptr, code.size(), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    problem = lastError().message();
    return nullptr;
  }
  std::memcpy(start, code.data(), code.size());
  if (mprotect(start, code.size(), PROT_READ | PROT_EXEC) == 0)
    return start;
  problem = lastError().message();
  unmapCode(start, code.size());
  return nullptr;
}

void unmapCode(void *start, std::size_t bytes) { munmap(start, bytes); }

} // namespace jtg::platform
