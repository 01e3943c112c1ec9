#include "runtime/backends/cpu/ThreadPool.h"

#include "runtime/platform/Platform.h"

#include <algorithm>

namespace jtg::backend::cpu {

ThreadPool &ThreadPool::get() {
  // It is never destroyed, since its threads never end.
  static ThreadPool *pool = [] {
    platform::callInForkedChild([] { new (&get()) ThreadPool; });
    return new ThreadPool;
  }();
  return *pool;
}

/// The mutex is held only for a moment, which is not worth a sleep.
std::unique_lock<std::mutex> ThreadPool::lockSoon() {
  std::unique_lock lock(mutex, std::defer_lock);
  spinUntil([&] { return lock.owns_lock() || lock.try_lock(); });
  if (!lock)
    lock.lock();
  return lock;
}

void ThreadPool::startThreads(unsigned count) {
  // If the system refuses some, fewer threads give the same results.
  while (threads < count &&
         platform::startThread("jtg-cpu", [this] { serve(); }))
    ++threads;
}

bool ThreadPool::offer(Job &job, unsigned helpers) {
  std::unique_lock lock = lockSoon();
  if (threads < helpers)
    startThreads(helpers);
  if (threads == 0)
    return false;
  offers.push_back({&job, helpers});
  lock.unlock();
  ++offerCount;
  offered.notify_all();
  return true;
}

void ThreadPool::withdraw(Job &job) {
  std::unique_lock lock = lockSoon();
  std::erase_if(offers, [&](const Offer &offer) { return offer.job == &job; });
  changed.wait(lock, [&] { return job.helpers == 0; });
}

Job *ThreadPool::findJob() {
  auto found = std::ranges::find_if(offers, [](const Offer &offer) {
    return offer.job->hasItems() && offer.job->helpers < offer.helpers;
  });
  return found == offers.end() ? nullptr : found->job;
}

void ThreadPool::serve() {
  Scratch scratch;
  std::unique_lock lock(mutex);
  while (true) {
    Job *job = nullptr;
    offered.wait(lock, [&] { return (job = findJob()) != nullptr; });
    ++job->helpers;
    lock.unlock();
    job->help(scratch);

    lock = lockSoon();
    --job->helpers;
    changed.notify_all();
    if (std::uint64_t seen = offerCount; !findJob()) {
      lock.unlock();
      scratch.trim();
      spinUntil([&] { return offerCount != seen; });
      lock = lockSoon();
    }
  }
}

} // namespace jtg::backend::cpu
