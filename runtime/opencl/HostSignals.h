// PoCL and its LLVM replace the process's signal handlers. A JVM depends on its
// own: without them, a Java division by zero no longer throws.

#ifndef JTG_RUNTIME_OPENCL_HOSTSIGNALS_H
#define JTG_RUNTIME_OPENCL_HOSTSIGNALS_H

#include <array>
#include <csignal>
#include <mutex>

namespace jtg::backend::opencl {

/// When it ends, the host's handlers are back. A driver keeps the signals that
/// the host did not handle.
class KeepHostSignals {
public:
  KeepHostSignals() {
    std::scoped_lock lock(mutex);
    // A thread that comes later might see the driver's.
    if (users++ == 0)
      for (std::size_t i = 0; i < signals.size(); ++i)
        sigaction(signals[i], nullptr, &saved[i]);
  }
  KeepHostSignals(const KeepHostSignals &) = delete;

  ~KeepHostSignals() {
    std::scoped_lock lock(mutex);
    --users;
    for (std::size_t i = 0; i < signals.size(); ++i)
      if (saved[i].sa_handler != SIG_DFL)
        sigaction(signals[i], &saved[i], nullptr);
  }

private:
  static constexpr std::array signals{SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,
                                      SIGPIPE, SIGXFSZ, SIGQUIT, SIGUSR1,
                                      SIGUSR2, SIGINT,  SIGTERM, SIGHUP};
  static inline std::mutex mutex;
  static inline int users = 0;
  static inline std::array<struct sigaction, signals.size()> saved;
};

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_OPENCL_HOSTSIGNALS_H
