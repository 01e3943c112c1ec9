// The threads that help with jobs. All contexts share them. They start when
// they are first needed, and sleep soon after their last job.

#ifndef JTG_RUNTIME_BACKENDS_CPU_THREADPOOL_H
#define JTG_RUNTIME_BACKENDS_CPU_THREADPOOL_H

#include "runtime/backends/cpu/Job.h"

#include <condition_variable>
#include <mutex>

#include <emmintrin.h>

namespace jtg::backend::cpu {

class ThreadPool {
public:
  /// A child of `fork` gets a new one.
  static ThreadPool &get();

  /// Lets up to `helpers` threads join. False if there is not even one.
  bool offer(Job &job, unsigned helpers);
  /// Waits for the threads that are still in it.
  void withdraw(Job &job);

  /// Changes what `await` looks at.
  template <typename Change>
  void change(const Change &apply) {
    std::unique_lock lock = lockSoon();
    apply();
    changed.notify_all();
  }

  /// `holds` may read only atomics. Gives false after the time-out.
  template <typename Condition>
  bool await(const Condition &holds, std::chrono::microseconds timeOut) {
    spinUntil(holds);
    std::unique_lock lock = lockSoon();
    return changed.wait_for(lock, timeOut, holds);
  }
  template <typename Condition>
  void await(const Condition &holds) {
    spinUntil(holds);
    std::unique_lock lock = lockSoon();
    changed.wait(lock, holds);
  }

private:
  struct Offer {
    Job *job;
    unsigned helpers;
  };

  /// For about as long as it would take to sleep and wake.
  template <typename Condition>
  static void spinUntil(const Condition &holds) {
    constexpr std::chrono::microseconds patience(60);
    if (holds())
      return;
    for (auto end = Job::Clock::now() + patience;
         !holds() && Job::Clock::now() < end;)
      _mm_pause();
  }

  std::unique_lock<std::mutex> lockSoon();
  void startThreads(unsigned count);
  Job *findJob();
  [[noreturn]] void serve();

  std::mutex mutex;
  std::condition_variable offered;
  std::condition_variable changed;
  std::vector<Offer> offers;
  /// Of all offers so far, for a thread that spins.
  std::atomic<std::uint64_t> offerCount = 0;
  unsigned threads = 0;
};

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_THREADPOOL_H
