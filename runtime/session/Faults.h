// Who must hear of each fault: the thread that queued the launch, and any other
// that uses memory which the fault has spoiled.
//
// Whether a launch faulted is known only at the next wait. Until then it is a
// suspect, with one bit in a mask, and what is written carries the suspects of
// all that went into it. So no launch waits to learn whether its input is good.

#ifndef JTG_RUNTIME_SESSION_FAULTS_H
#define JTG_RUNTIME_SESSION_FAULTS_H

#include "jtg/Backend.h"

namespace jtg::detail {

/// A thread, or the task that it runs under an `OnBehalfOf`.
using Caller = std::uint64_t;
Caller currentCaller();

/// What a launch or a copy does with some bytes.
struct Access {
  const backend::Memory *memory;
  std::size_t begin = 0;
  std::size_t end = SIZE_MAX;
  bool reads = false;
  bool writes = false;
  /// Whether it surely writes them all.
  bool replaces = false;
  /// Whether the host can read them without a call.
  bool isOnHost = false;
};

class Faults {
public:
  using Suspects = std::uint64_t;
  /// The suspects from the 64th on share a bit.
  static Suspects suspect(std::size_t position) {
    return Suspects{1} << std::min<std::size_t>(position, 63);
  }

  Faults();

  /// Notes one command of the caller's, which may be a suspect itself.
  void note(std::span<const Access> accesses, Suspects own = 0);
  /// The same for a caller who may go on to read any copy on the host.
  void noteReadOfHostCopies();
  /// Before the memory goes to another user.
  void forget(const backend::Memory *memory);
  /// Whether the suspects should be checked before more is noted.
  bool isCrowded() const { return suspected.size() >= mostRanges; }

  void raise(Suspects faulted, Caller owner, const Error &error);
  /// A driver's failure, which goes to whoever waits next.
  void raiseForAnyone(const Error &error);
  /// Once all that faulted are raised.
  void clearSuspects();

  /// Whether a launch that does not fault itself is sure to deliver nothing.
  bool isClear() const {
    return suspected.empty() && spoiled.empty() && !isOwed();
  }
  /// Whether `deliver` would throw.
  bool isOwed() const;
  /// Throws the first fault that the caller has not heard of.
  void deliver();
  /// Takes the faults that their own threads have not heard of.
  std::vector<Error> takeUndelivered();

private:
  /// Bounds the search that each launch makes.
  static constexpr std::size_t mostRanges = 128;

  struct Failure {
    Error error;
    Caller owner;
    std::vector<Caller> told;

    bool isKnownTo(Caller caller) const;
  };
  struct Suspected : Access {
    Suspects suspects;
  };
  struct Spoiled : Access {
    std::shared_ptr<Failure> failure;
  };
  struct Reader {
    Caller caller;
    Suspects suspects;
  };
  struct Debt {
    Caller caller;
    std::shared_ptr<Failure> failure;
  };

  Suspects suspectsOf(std::span<const Access> accesses, Caller caller);
  std::shared_ptr<Failure> failureIn(std::span<const Access> accesses,
                                     Caller caller);
  void spoil(const Access &range, const std::shared_ptr<Failure> &failure);
  void owe(Caller caller, const std::shared_ptr<Failure> &failure);

  std::vector<Suspected> suspected;
  std::vector<Spoiled> spoiled;
  /// Those who have read suspected memory.
  std::vector<Reader> readers;
  std::vector<Debt> debts;
  std::optional<Error> driverFailure;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_SESSION_FAULTS_H
