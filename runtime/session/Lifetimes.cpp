// When a session's objects must outlive their last user: in a forked child,
// whose driver has lost its threads, and while a kernel runs that nobody waits
// for any more.

#include "runtime/platform/Platform.h"
#include "runtime/session/Session.h"
#include "runtime/support/Override.h"
#include "runtime/support/Supervision.h"
#include "runtime/support/Text.h"

#include <thread>

namespace jtg::detail {

std::shared_ptr<Session> Session::create(const ContextOptions &options,
                                         Variants variants, bool diagnostic) {
  return {new Session(options, variants, diagnostic), destroy};
}

void Session::destroy(Session *session) {
  if (session->isLostToFork())
    return;
  try {
    Override caughtHere(supervision.isDestroying, false);
    if (std::unique_ptr end = session->markIfWaitsCanEnd())
      pollInterruptibly([&] { return end->isReached(); });
  } catch (const Error &error) {
    if (error.details().blocker == "interrupted" &&
        platform::startThread("jtg-wait", [session] { delete session; }))
      return;
  }
  Override destroying(supervision.isDestroying, true);
  delete session;
}

bool Session::isLostToFork() {
  unsigned now = platform::countForks();
  if (forks == now)
    return false;
  if (!open.survivesFork)
    return true;
  if (std::try_lock(clockMutex, mutex) == -1) {
    std::scoped_lock free(std::adopt_lock, clockMutex, mutex);
    forks = now;
    return false;
  }
  // Its holder is a thread that the child lacks, or one that has just come
  // here.
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return forks != now;
}

void Session::requireUsable() {
  if (isLostToFork())
    throw Error(
        {.kind = ErrorKind::Backend,
         .blocker = "forked-process",
         .summary = open.survivesFork
                        ? "another thread was using this context when the "
                          "process forked, so the child cannot"
                        : concat("this context was opened before the process "
                                 "forked, and the '",
                                 info().backend,
                                 "' back end does not work in the child"),
         .help = forkRemedy});
}

static std::unique_lock<std::recursive_mutex>
lockInterruptibly(std::recursive_mutex &mutex) {
  std::unique_lock held(mutex, std::try_to_lock);
  if (!held)
    pollInterruptibly([&] { return held.try_lock(); });
  if (!held)
    held.lock();
  return held;
}

std::unique_lock<std::recursive_mutex> Session::lock() {
  requireUsable();
  return lockInterruptibly(mutex);
}

std::unique_lock<std::recursive_mutex> Session::lockClock() {
  requireUsable();
  return lockInterruptibly(clockMutex);
}

void Session::discard(Discarded object, Ending ending) {
  if (isLostToFork()) {
    std::ignore = object.release();
    return;
  }
  if (ending == Ending::Waits && leftBehind == 0 && supervision.endsWaits) {
    try {
      Override caughtHere(supervision.isDestroying, false);
      std::unique_lock held = lock();
      awaitQueue();
    } catch (const Error &) { // NOLINT(bugprone-empty-catch)
      // The caller knows of its own interrupt.
    }
  }
  if (leftBehind != 0)
    if (std::scoped_lock guard(discarding); leftBehind != 0)
      return discarded.push_back(std::move(object));
  Override destroying(supervision.isDestroying, true);
  object.reset();
}

std::unique_ptr<backend::Marker> Session::markIfWaitsCanEnd() try {
  return busy && supervision.mayEndWait() && !device().sharesHostMemory()
             ? device().mark()
             : nullptr;
} catch (const Error &) {
  // The wait that follows reports a device that has failed.
  return nullptr;
}

void Session::awaitQueue() {
  std::unique_ptr end = markIfWaitsCanEnd();
  if (!end)
    return;
  try {
    pollInterruptibly([&] { return end->isReached(); });
  } catch (const Error &) {
    leaveBehind(std::move(end));
    throw;
  }
}

std::chrono::duration<double>
Session::time(const std::function<void()> &work) try {
  return device().time(work);
} catch (const Error &error) {
  if (error.details().blocker == "interrupted")
    leaveBehind(device().mark());
  throw;
}

void Session::leaveBehind(std::shared_ptr<backend::Marker> end) {
  ++leftBehind;
  auto follow = [self = shared_from_this(), end = std::move(end)]() mutable {
    self->catchUp(std::move(end));
  };
  if (!platform::startThread("jtg-wait", std::move(follow)))
    --leftBehind;
}

void Session::catchUp(std::shared_ptr<backend::Marker> end) {
  std::optional<Error> failure;
  try {
    end->wait();
  } catch (const Error &error) {
    failure = error;
  }
  if (std::scoped_lock held(mutex); failure)
    faults.raiseForAnyone(*failure);
  end.reset();
  std::vector<Discarded> unused;
  if (std::scoped_lock guard(discarding); --leftBehind == 0)
    unused.swap(discarded);
}

} // namespace jtg::detail
