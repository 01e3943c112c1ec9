#ifndef JTG_BENCH_PRECOMPILE_H
#define JTG_BENCH_PRECOMPILE_H

#include "bench/Suite.h"
#include "runtime/support/TemporaryFolder.h"

#include <sys/types.h>

namespace jtg::bench {

/// Has the drivers compile the suite in child processes, into caches that this
/// process then reads. A context compiles one kernel at a time, which would
/// take longer than timing them all.
class Precompiler {
public:
  /// Forks, so there must be no other thread and no open driver yet.
  explicit Precompiler(const Suite &suite);
  Precompiler(const Precompiler &) = delete;
  ~Precompiler() { wait(); }

  /// After this, the children leave the device alone.
  void wait();

private:
  detail::TemporaryFolder cache;
  std::vector<pid_t> children;
};

} // namespace jtg::bench

#endif // JTG_BENCH_PRECOMPILE_H
