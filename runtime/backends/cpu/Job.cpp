#include "runtime/backends/cpu/Job.h"

#include "runtime/backends/cpu/ThreadPool.h"
#include "runtime/support/Supervision.h"

#include <algorithm>
#include <thread>

namespace jtg::backend::cpu {

using namespace std::chrono_literals;
using detail::supervision;

/// How long arrays are held still, and an interruption may go unnoticed.
constexpr auto timeSlice = 4ms;

Share::Share(Job &job, std::byte *scratch, bool isCaller)
    : scratch(scratch), job(job), isCaller(isCaller),
      segment(job.shares++ % job.segmentCount) {}

/// Claims shrink with what is left, so that all threads finish at once.
bool Share::claim() {
  constexpr std::uint64_t partsOfRest = 8;
  for (; drained < job.segmentCount; ++drained) {
    Job::Segment &items = job.segments[segment];
    for (first = items.next.load(); first < items.end;) {
      end = first + 1 + (items.end - first - 1) / partsOfRest;
      if (items.next.compare_exchange_weak(first, end))
        return true;
    }
    segment = (segment + 1) % job.segmentCount;
  }
  end = first;
  return false;
}

bool Share::attend() {
  if (isCaller)
    job.supervise();
  else if (job.isPaused)
    job.standStill();
  return !job.isStopped;
}

Job::Job(const Plan &plan)
    : plan(plan), segmentCount(std::min(plan.threads, mostSegments)) {
  std::uint64_t start = 0;
  for (unsigned i = 0; i < segmentCount; ++i) {
    segments[i].next.store(start, std::memory_order_relaxed);
    segments[i].end = start += (plan.items - start) / (segmentCount - i);
  }
}

bool Job::hasItems() const {
  return !isStopped &&
         std::ranges::any_of(
             std::span(segments).first(segmentCount),
             [](const Segment &items) { return items.next < items.end; });
}

void Job::run(Scratch &scratch) {
  locateArrays();
  std::byte *memory = scratch.reserve(plan.scratchBytes);
  if (plan.needsLargeStack) {
    recruit();
  } else {
    // The first share goes through the items in order, so a work-item that
    // waits for an earlier one gets its turn.
    Share own(*this, memory, /*isCaller=*/true);
    if (plan.isLong)
      recruit();
    work(own);
  }
  if (hasRecruited)
    awaitHelpers();
  if (failure)
    std::rethrow_exception(failure);
}

void Job::help(Scratch &scratch) {
  std::byte *memory = nullptr;
  try {
    memory = scratch.reserve(plan.scratchBytes);
  } catch (const Error &) {
    // The other threads do without this one.
    return std::this_thread::sleep_for(timeSlice);
  }
  if (Share share(*this, memory, /*isCaller=*/false); share.attend())
    work(share);
}

void Job::recruit() {
  unsigned wanted = plan.needsLargeStack ? plan.threads : plan.threads - 1;
  if (hasRecruited || wanted == 0 || !hasItems())
    return;
  hasRecruited = ThreadPool::get().offer(*this, wanted);
  if (!hasRecruited && plan.needsLargeStack)
    throw Error({.kind = ErrorKind::Execution,
                 .blocker = "cpu-thread-unavailable",
                 .summary = "the system refused to start a thread",
                 .help = "raise the process's limit on threads"});
}

void Job::awaitHelpers() {
  ThreadPool &pool = ThreadPool::get();
  while (
      !pool.await([&] { return helpers == 0 && !hasItems(); }, timeSlice / 4))
    supervise();
  pool.withdraw(*this);
}

void Job::supervise() {
  if (isStopped)
    return;
  try {
    recruit();
    if (!supervision.arrays && !supervision.isInterrupted)
      return;
    if (nextSupervision && Clock::now() < *nextSupervision)
      return;
    if (nextSupervision)
      supervision.arrays ? letArraysMove() : askIfInterrupted();
    nextSupervision = Clock::now() + timeSlice;
  } catch (...) {
    // No exception may pass through the kernel's code.
    failure = std::current_exception();
    isStopped = true;
  }
  if (isPaused)
    ThreadPool::get().change([&] { isPaused = false; });
}

void Job::askIfInterrupted() {
  if (supervision.isInterrupted && (*supervision.isInterrupted)())
    throw Error({.kind = ErrorKind::Execution,
                 .blocker = "interrupted",
                 .summary = "the launch was interrupted",
                 .help = "what it writes may be partly written"});
}

void Job::letArraysMove() {
  if (hasRecruited) {
    ThreadPool &pool = ThreadPool::get();
    pool.change([&] { isPaused = true; });
    pool.await([&] { return standing == helpers; });
  }
  supervision.arrays->release();
  askIfInterrupted();
  supervision.arrays->hold();
  locateArrays();
}

void Job::standStill() {
  ThreadPool &pool = ThreadPool::get();
  // The count falls under the mutex, so the caller never counts a thread that
  // has gone on.
  pool.change([&] { ++standing; });
  for (bool goesOn = false; !goesOn;) {
    pool.await([&] { return !isPaused; });
    pool.change([&] {
      goesOn = !isPaused;
      standing -= goesOn;
    });
  }
}

} // namespace jtg::backend::cpu
