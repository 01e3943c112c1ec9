#include "runtime/support/Supervision.h"

#include "jtg/Runtime.h"

#include <thread>
#include <utility>

namespace jtg {

using detail::supervision;

Interruptible::Interruptible(std::function<bool()> isInterrupted, Reach reach)
    : isInterrupted(std::move(isInterrupted)),
      outer(std::exchange(supervision.isInterrupted, &this->isInterrupted)),
      outerEndsWaits(
          std::exchange(supervision.endsWaits, reach == Reach::Waits)) {}

Interruptible::~Interruptible() {
  supervision.isInterrupted = outer;
  supervision.endsWaits = outerEndsWaits;
}

void detail::pollInterruptibly(const std::function<bool()> &isOver) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  if (!supervision.mayEndWait())
    return;
  for (Clock::time_point start = Clock::now(); !isOver();) {
    // A sleep overshoots by a tenth of a millisecond. This way a wait grows by
    // a few percent at most.
    Clock::duration waited = Clock::now() - start;
    if (waited < 5ms) {
      std::this_thread::yield();
      continue;
    }
    if ((*supervision.isInterrupted)())
      throw Error({.kind = ErrorKind::Execution,
                   .blocker = "interrupted",
                   .summary = "the wait for the device was interrupted",
                   .help = "its work goes on, and later work comes after it"});
    std::this_thread::sleep_for(std::min<Clock::duration>(waited / 100, 5ms));
  }
}

} // namespace jtg
