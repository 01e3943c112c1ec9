// Wine runs on signals, and forwards OpenCL to Linux's PoCL, whose LLVM would
// take them. Preloaded into Wine, this lets neither of the two set a handler.

#include <csignal>
#include <cstring>

#include <dlfcn.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int sigaction(int signal, const struct sigaction *wanted,
                         struct sigaction *old) noexcept {
  static auto *const real =
      reinterpret_cast<decltype(&sigaction)>(dlsym(RTLD_NEXT, "sigaction"));
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  bool isDriver = std::strstr(caller.dli_fname, "libLLVM") ||
                  std::strstr(caller.dli_fname, "libpocl");
  return real(signal, isDriver ? nullptr : wanted, old);
}
