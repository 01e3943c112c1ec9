// Reading a fault record waits for the whole queue. So an event queues a copy
// of each record's first word, and its wait looks only at those.

#include "runtime/session/Session.h"
#include "runtime/support/Supervision.h"

#include <algorithm>
#include <utility>

namespace jtg {
namespace detail {

class Milestone {
public:
  explicit Milestone(std::shared_ptr<Session> owner)
      : session(std::move(owner)) {
    constexpr std::size_t word = sizeof(std::int32_t);
    std::span<const Pending> watched = session->watched();
    if (!watched.empty())
      flags = session->pinned.take(2 * word * watched.size());
    session->markBusy();
    auto copyFlag = [&](const backend::Memory *report, std::size_t offset) {
      if (!report)
        return;
      session->device().copy(*flags, flagBytes, *report, offset, word);
      flagBytes += word;
    };
    // Taking the flags' memory may have emptied the list.
    for (const Pending &pending : session->watched()) {
      copyFlag(pending.record, pending.offset);
      copyFlag(pending.watch->printBuffer.get(), 0);
    }
    marker = session->device().mark();
  }

  ~Milestone() {
    auto lock = session->lockToDestroy();
    marker.reset();
    flags.reset();
  }

  bool isDone() const {
    session->requireUsable();
    return marker->isReached();
  }

  void wait() {
    session->requireUsable();
    // Other threads go on meanwhile. The stage, which takes the lock, ends it.
    auto start = std::chrono::steady_clock::now();
    try {
      pollInterruptibly([&] { return marker->isReached(); });
    } catch (const Error &) {
      session->leaveBehind(marker);
      throw;
    }
    std::exception_ptr failure;
    try {
      marker->wait();
    } catch (const Error &) {
      failure = std::current_exception();
    }
    auto lock = session->lockLive("wait");
    auto waited = std::chrono::steady_clock::now() - start;
    session->journal.run(
        Stage::Readback, nullptr,
        [&] {
          if (failure)
            std::rethrow_exception(failure);
          if (takeFlags())
            session->settle();
          // An event is how one thread hands another a copy on the host.
          if (currentCaller() != maker)
            session->faults.noteReadOfHostCopies();
          if (session->hasReports())
            session->wait();
        },
        [&](Receipt &receipt) {
          receipt.start -= waited;
          receipt.duration += waited;
        });
  }

private:
  bool takeFlags() {
    std::size_t count = std::exchange(flagBytes, 0);
    return count != 0 &&
           std::any_of(flags->host, flags->host + count,
                       [](std::byte flag) { return flag != std::byte{}; });
  }

  const std::shared_ptr<Session> session;
  const Caller maker = currentCaller();
  Pool::Block flags;
  std::size_t flagBytes = 0;
  std::shared_ptr<backend::Marker> marker;
};

} // namespace detail

Event Context::mark() const {
  auto lock = session->lockLive("make an event");
  return Event(session->make<detail::Milestone>(session));
}

bool Event::isDone() const { return state->isDone(); }
void Event::wait() const { state->wait(); }

} // namespace jtg
