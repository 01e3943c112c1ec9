// Keeps drivers from taking the signals that the host handles. Putting a
// handler back afterwards is not enough: a JVM's other threads take SIGSEGV at
// every garbage collection, and LLVM's handler lets the second of them kill it.

#include "runtime/platform/Platform.h"

#include <array>
#include <atomic>
#include <bit>
#include <csignal>
#include <mutex>
#include <set>
#include <span>

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace jtg::platform {
namespace {

class HostSignals {
public:
  HostSignals() {
    std::scoped_lock lock(mutex);
    // A thread that comes later might see the driver's.
    if (users++ != 0)
      return;
    for (int signal : signals) {
      sigaction(signal, nullptr, &saved[signal]);
      isKept[signal] = saved[signal].sa_handler != SIG_DFL;
    }
  }
  HostSignals(const HostSignals &) = delete;

  ~HostSignals() {
    std::scoped_lock lock(mutex);
    --users;
    for (int signal : signals) {
      // For a driver that was not restrained.
      if (isKept[signal])
        sigaction(signal, &saved[signal], nullptr);
      if (users == 0)
        isKept[signal] = false;
    }
  }

  /// What a restrained driver calls as `sigaction`.
  static int change(int signal, const struct sigaction *wanted,
                    struct sigaction *old) {
    bool isRefused = signal > 0 && signal < NSIG && isKept[signal];
    return sigaction(signal, isRefused ? nullptr : wanted, old);
  }

private:
  static constexpr std::array signals{SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,
                                      SIGPIPE, SIGXFSZ, SIGQUIT, SIGUSR1,
                                      SIGUSR2, SIGINT,  SIGTERM, SIGHUP};
  static inline std::mutex mutex;
  static inline int users = 0;
  static inline std::array<struct sigaction, NSIG> saved;
  static inline std::array<std::atomic<bool>, NSIG> isKept;
};

/// The tables by which the dynamic loader has linked a library.
class LinkedLibrary {
public:
  explicit LinkedLibrary(void *handle) {
    dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void *>(&map));
  }

  std::vector<const char *> dependencies() const {
    std::vector<const char *> names;
    for (const Elf64_Dyn *entry = map->l_ld; entry->d_tag != DT_NULL; ++entry)
      if (entry->d_tag == DT_NEEDED)
        names.push_back(table<char>(DT_STRTAB) + entry->d_un.d_val);
    return names;
  }

  /// Has its calls of the function `name` go to `replacement`.
  void redirect(std::string_view name, void *replacement) const {
    const auto *symbols = table<Elf64_Sym>(DT_SYMTAB);
    const auto *names = table<char>(DT_STRTAB);
    for (auto [start, bytes] :
         {std::pair{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}})
      for (const Elf64_Rela &use : std::span(table<Elf64_Rela>(start),
                                             value(bytes) / sizeof(Elf64_Rela)))
        if (const Elf64_Sym &symbol = symbols[ELF64_R_SYM(use.r_info)];
            symbol.st_shndx == SHN_UNDEF && names + symbol.st_name == name)
          store(map->l_addr + use.r_offset, replacement);
  }

private:
  std::uintptr_t value(int tag) const {
    for (const Elf64_Dyn *entry = map->l_ld; entry->d_tag != DT_NULL; ++entry)
      if (entry->d_tag == tag)
        return entry->d_un.d_val;
    return 0;
  }

  /// glibc makes these addresses absolute where the section can be written.
  template <typename T>
  const T *table(int tag) const {
    std::uintptr_t address = value(tag);
    return std::bit_cast<const T *>(
        address < map->l_addr ? map->l_addr + address : address);
  }

  static void store(std::uintptr_t slot, void *pointer) {
    std::uintptr_t pageBytes = sysconf(_SC_PAGESIZE);
    std::uintptr_t page = slot / pageBytes * pageBytes;
    if (mprotect(std::bit_cast<void *>(page), pageBytes,
                 PROT_READ | PROT_WRITE) != 0)
      return;
    *std::bit_cast<void **>(slot) = pointer;
    if (isSealed(page + pageBytes - 1))
      mprotect(std::bit_cast<void *>(page), pageBytes, PROT_READ);
  }

  /// Whether the loader made it read-only once it had linked its library.
  static bool isSealed(std::uintptr_t address) {
    auto holds = [](dl_phdr_info *library, std::size_t, void *sought) {
      auto offset = std::bit_cast<std::uintptr_t>(sought) - library->dlpi_addr;
      for (const Elf64_Phdr &part :
           std::span(library->dlpi_phdr, library->dlpi_phnum))
        if (part.p_type == PT_GNU_RELRO && offset - part.p_vaddr < part.p_memsz)
          return 1;
      return 0;
    };
    return dl_iterate_phdr(holds, std::bit_cast<void *>(address)) != 0;
  }

  link_map *map = nullptr;
};

} // namespace

void restrainDriver(const std::string &file) {
  static std::mutex mutex;
  static std::set<void *> restrained;
  std::scoped_lock lock(mutex);
  std::vector<void *> pending{dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL)};
  while (!pending.empty()) {
    void *handle = pending.back();
    pending.pop_back();
    if (!handle || !restrained.insert(handle).second)
      continue;
    LinkedLibrary library(handle);
    library.redirect("sigaction",
                     reinterpret_cast<void *>(&HostSignals::change));
    for (const char *name : library.dependencies())
      pending.push_back(dlopen(name, RTLD_LAZY | RTLD_NOLOAD));
  }
}

void keepingHostSignals(const std::function<void()> &callDriver) {
  HostSignals kept;
  callDriver();
}

} // namespace jtg::platform
