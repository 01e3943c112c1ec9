#include "runtime/platform/CLibrary.h"
#include "runtime/platform/Platform.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include <process.h>
#include <windows.h>

#include <bcrypt.h>

namespace jtg::platform {

namespace fs = std::filesystem;

/// The pool's threads never end, so their code must stay.
[[gnu::constructor]] static void pinThisLibrary() {
  HMODULE self = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN |
                         GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&pinThisLibrary), &self);
}

/// Half a surrogate pair becomes U+FFFD.
static std::string narrow(std::wstring_view wide) {
  constexpr std::size_t mostBytesOfUnit = 3;
  std::string text(wide.size() * mostBytesOfUnit, '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), wide.size(),
                                  text.data(), text.size(), nullptr, nullptr));
  return text;
}

/// `std::system_category` would give the text in the user's code page.
static std::error_code lastError() {
  struct Category final : std::error_category {
    const char *name() const noexcept override { return "windows"; }
    std::string message(int code) const override {
      std::array<wchar_t, 512> wide{};
      DWORD length = FormatMessageW(
          FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
          code, 0, wide.data(), wide.size(), nullptr);
      std::string text = narrow({wide.data(), length});
      text.erase(text.find_last_not_of(". \r\n") + 1);
      return text.empty() ? "error " + std::to_string(code) : text;
    }
  };
  auto code = static_cast<int>(GetLastError());
  static const Category category;
  return {code, category};
}

/// Only the compiler is ever run, and there is none for Windows.
ProgramEnd runProgram(const std::vector<std::string> &,
                      const std::filesystem::path &) {
  return {.problem = "it runs only on Linux"};
}

/// `getenv` has only the characters of the user's code page.
std::string environment(const char *name) {
  std::wstring wideName(name, name + std::strlen(name));
  std::wstring value;
  DWORD length = 0;
  do {
    value.resize(length);
    length =
        GetEnvironmentVariableW(wideName.c_str(), value.data(), value.size());
  } while (length > value.size());
  return narrow({value.data(), length});
}

std::uint32_t processId() { return GetCurrentProcessId(); }

const char *const lineSeparator = "\r\n";

fs::path cacheHome() {
  fs::path folder = pathOf(environment("LOCALAPPDATA"));
  return folder.is_absolute() ? folder : fs::path();
}

/// The C library's append mode seeks and then writes, which two processes may
/// interleave. With only this right, the system does both at once.
AppendedFile::AppendedFile(const fs::path &file, std::error_code &problem) {
  HANDLE opened =
      CreateFileW(file.c_str(), FILE_APPEND_DATA | SYNCHRONIZE,
                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (opened == INVALID_HANDLE_VALUE)
    problem = lastError();
  handle = reinterpret_cast<std::intptr_t>(opened);
}

AppendedFile::~AppendedFile() {
  if (auto *opened = std::bit_cast<HANDLE>(handle);
      opened != INVALID_HANDLE_VALUE)
    CloseHandle(opened);
}

std::error_code AppendedFile::append(std::string_view text) const {
  DWORD written = 0;
  return WriteFile(std::bit_cast<HANDLE>(handle), text.data(), text.size(),
                   &written, nullptr)
             ? std::error_code()
             : lastError();
}

Sha256 sha256(std::string_view bytes) {
  auto check = [](NTSTATUS status) {
    if (!BCRYPT_SUCCESS(status))
      throw std::runtime_error("Windows could not compute a SHA-256 digest");
  };
  static void *const algorithm = [&] {
    BCRYPT_ALG_HANDLE opened = nullptr;
    check(BCryptOpenAlgorithmProvider(&opened, BCRYPT_SHA256_ALGORITHM, nullptr,
                                      0));
    return opened;
  }();
  BCRYPT_HASH_HANDLE hash = nullptr;
  check(BCryptCreateHash(algorithm, &hash, nullptr, 0, nullptr, 0, 0));
  std::unique_ptr<void, NTSTATUS (*)(void *)> owner(hash, BCryptDestroyHash);
  while (!bytes.empty()) {
    ULONG count = std::min<std::size_t>(bytes.size(), ULONG_MAX);
    auto *start = reinterpret_cast<PUCHAR>(const_cast<char *>(bytes.data()));
    check(BCryptHashData(hash, start, count, 0));
    bytes.remove_prefix(count);
  }
  Sha256 digest{};
  check(BCryptFinishHash(hash, digest.data(), digest.size(), 0));
  return digest;
}

const DriverLibrary cudaLibrary{
    "nvcuda.dll", "install an NVIDIA driver for CUDA 11 or later"};
const DriverLibrary openClLibrary{"OpenCL.dll",
                                  "install your GPU's driver from its maker"};
const DriverLibrary vulkanLibrary{
    "vulkan-1.dll",
    "install your GPU's driver from its maker, with Vulkan 1.2 or later"};

// A plug-in would have to share this library's private copy of libstdc++.
const bool hasPlugins = false;
const char *const libraryExtension = ".dll";
const char pathSeparator = ';';

void *openLibrary(const fs::path &file, std::string &problem) {
  // A damaged driver must not open a dialog box.
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  HMODULE library =
      LoadLibraryExW(file.c_str(), nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  if (!library)
    problem = lastError().message();
  SetThreadErrorMode(mode, nullptr);
  return library;
}

void *findSymbol(void *library, const char *name) {
  return reinterpret_cast<void *>(
      GetProcAddress(static_cast<HMODULE>(library), name));
}

bool mayHaveGpu() { return true; }

std::vector<std::string> listOpenClDrivers() { return {}; }

/// Windows chains its handlers, so a driver's do not displace the host's.
void restrainDriver(const std::string &) {}
void keepingHostSignals(const std::function<void()> &callDriver) {
  callDriver();
}

unsigned countProcessors() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  // A process that spans groups of processors has no mask.
  return allowed != 0 ? std::popcount(allowed)
                      : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

/// Windows grants no more than it can supply, so a job's limit shows as a
/// refusal.
std::uint64_t countMemoryBytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::uint64_t countFreeMemoryBytes() {
  // Windows refuses an allocation that it cannot back.
  return UINT64_MAX;
}

bool startThread(const char *, std::function<void()> body) {
  // As on Linux. The default is the program's own, which for Java is 1 MiB.
  constexpr unsigned stackBytes = 8 << 20;
  using Body = std::function<void()>;
  auto run = [](void *given) noexcept -> unsigned {
    (*std::unique_ptr<Body>(static_cast<Body *>(given)))();
    return 0;
  };
  auto *given = new Body(std::move(body));
  std::uintptr_t thread =
      _beginthreadex(nullptr, stackBytes, run, given,
                     STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
  if (thread == 0) {
    delete given;
    return false;
  }
  CloseHandle(std::bit_cast<HANDLE>(thread));
  return true;
}

/// No process forks.
void callInForkedChild(void (*)()) {}
unsigned countForks() { return 0; }
void skipExitHandlersAfterFork() {}

void *allocateAligned(std::size_t bytes, std::size_t alignment) {
  return _aligned_malloc(bytes, alignment);
}

void freeAligned(void *memory) { _aligned_free(memory); }

void *mapCode(std::string_view code, std::string &problem) {
  void *start = VirtualAlloc(nullptr, code.size(), MEM_RESERVE | MEM_COMMIT,
                             PAGE_READWRITE);
  if (!start) {
    problem = lastError().message();
    return nullptr;
  }
  std::memcpy(start, code.data(), code.size());
  DWORD before = 0;
  if (VirtualProtect(start, code.size(), PAGE_EXECUTE_READ, &before) &&
      FlushInstructionCache(GetCurrentProcess(), start, code.size()))
    return start;
  problem = lastError().message();
  unmapCode(start, code.size());
  return nullptr;
}

void unmapCode(void *start, std::size_t) { VirtualFree(start, 0, MEM_RELEASE); }

} // namespace jtg::platform
