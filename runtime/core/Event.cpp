// Reading a fault record waits for the whole queue. So an event queues a copy
// of each record's first word, and its wait looks only at those.

#include "runtime/core/Session.h"

#include <algorithm>
#include <utility>

namespace jtg {
namespace detail {

class Milestone {
public:
  explicit Milestone(std::shared_ptr<Session> owner)
      : session(std::move(owner)) {
    constexpr std::size_t word = sizeof(std::int32_t);
    std::span<Watch *const> watches = session->watched();
    if (!watches.empty())
      flags = session->pinned.take(2 * word * watches.size());
    session->markBusy();
    for (const Watch *watch : watches)
      for (const backend::Memory *report :
           {watch->record.get(), watch->printBuffer.get()})
        if (report) {
          session->device().copy(*flags, flagBytes, *report, 0, word);
          flagBytes += word;
        }
    marker = session->device().mark();
  }

  ~Milestone() {
    auto lock = session->lock();
    marker.reset();
    flags.reset();
  }

  bool isDone() const { return marker->isReached(); }

  void wait() {
    // Other threads go on meanwhile. The stage, which takes the lock, ends it.
    auto start = std::chrono::steady_clock::now();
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
          if (session->hasReports() || takeFlags())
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
  Pool::Block flags;
  std::size_t flagBytes = 0;
  std::unique_ptr<backend::Marker> marker;
};

} // namespace detail

Event Context::mark() const {
  auto lock = session->lockLive("make an event");
  return Event(std::make_shared<detail::Milestone>(session));
}

bool Event::isDone() const { return state->isDone(); }
void Event::wait() const { state->wait(); }

} // namespace jtg
