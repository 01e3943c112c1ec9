// A parallel loop. The caller starts on it alone, so that a small one costs no
// wake-up, and the process's pool of threads joins once it proves longer.
//
// The caller also supervises: every few milliseconds it asks whether it has
// been interrupted, and lets the owner of its arrays move them while the other
// threads stand still.

#ifndef JTG_RUNTIME_BACKENDS_CPU_JOB_H
#define JTG_RUNTIME_BACKENDS_CPU_JOB_H

#include "runtime/backends/cpu/Memory.h"

#include <atomic>
#include <chrono>
#include <exception>

namespace jtg::backend::cpu {

class Job;

/// One thread's part in a job.
class Share {
public:
  Share(Job &job, std::byte *scratch, bool isCaller);

  /// Another of the job's items, until none is left.
  std::optional<std::uint64_t> next() {
    return first < end || claim() ? std::optional(first++) : std::nullopt;
  }
  /// To be called about every 50 microseconds. Afterwards, the addresses of
  /// arrays may have changed; or, if it gives false, they must not be used.
  [[nodiscard]] bool attend();

  std::byte *const scratch;

private:
  bool claim();

  Job &job;
  bool isCaller;
  /// The segment that it takes from, and how many it has found empty.
  unsigned segment;
  unsigned drained = 0;
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

class Job {
public:
  struct Plan {
    std::uint64_t items = 0;
    /// The most that may work on it, the caller included.
    unsigned threads = 1;
    std::size_t scratchBytes = 0;
    /// Whether to call for help at once.
    bool isLong = false;
    /// Whether the caller only supervises, since its stack may be too small.
    bool needsLargeStack = false;
  };

  explicit Job(const Plan &plan);
  virtual ~Job() = default;

  /// Throws an `interrupted` error if the caller was. `scratch` is the
  /// caller's.
  void run(Scratch &scratch);

protected:
  virtual void work(Share &share) = 0;
  /// Called while no thread works, whenever arrays may have moved.
  virtual void locateArrays() {}

private:
  friend class Share;
  friend class ThreadPool;
  using Clock = std::chrono::steady_clock;

  /// Each thread starts on a segment of its own, so that neighbouring items,
  /// which may share cache lines, run on one core. It then helps with the next.
  struct alignas(cacheLine) Segment {
    std::atomic<std::uint64_t> next;
    std::uint64_t end;
  };
  static constexpr unsigned mostSegments = 64;

  bool hasItems() const;
  void help(Scratch &scratch);
  void recruit();
  void awaitHelpers();
  void supervise();
  void letArraysMove();
  void askIfInterrupted();
  void standStill();

  const Plan plan;
  bool hasRecruited = false;
  std::optional<Clock::time_point> nextSupervision;
  std::exception_ptr failure;
  std::atomic<bool> isStopped = false;
  // These three change under the pool's mutex.
  std::atomic<bool> isPaused = false;
  std::atomic<unsigned> helpers = 0;
  std::atomic<unsigned> standing = 0;
  std::atomic<unsigned> shares = 0;
  const unsigned segmentCount;
  std::array<Segment, mostSegments> segments;
};

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_JOB_H
