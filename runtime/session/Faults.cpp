#include "runtime/session/Faults.h"

#include "jtg/Runtime.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace jtg {

static thread_local detail::Caller current = 0;

OnBehalfOf::OnBehalfOf(std::uint64_t task)
    : saved(std::exchange(current, 2 * task + 1)) {}

OnBehalfOf::~OnBehalfOf() { current = saved; }

namespace detail {

/// Tasks are odd, and threads even. A `std::thread::id` would not do, since a
/// new thread may get that of one which ended with a fault undelivered.
Caller currentCaller() {
  static std::atomic<Caller> threads;
  if (current == 0)
    current = 2 * ++threads;
  return current;
}

static bool overlap(const Access &a, const Access &b) {
  return a.memory == b.memory && a.begin < b.end && b.begin < a.end;
}

static bool coincide(const Access &a, const Access &b) {
  return a.memory == b.memory && a.begin == b.begin && a.end == b.end;
}

/// Takes the bytes of `hole` out of the ranges that are chosen.
template <typename Range, typename Choose>
static void cut(std::vector<Range> &ranges, const Access &hole, Choose chosen) {
  for (std::size_t i = ranges.size(); i-- > 0;) {
    if (!overlap(ranges[i], hole) || !chosen(ranges[i]))
      continue;
    if (hole.end < ranges[i].end) {
      ranges.push_back(ranges[i]);
      ranges.back().begin = hole.end;
    }
    if (ranges[i].begin < hole.begin)
      ranges[i].end = hole.begin;
    else
      ranges.erase(ranges.begin() + i);
  }
}

static Error spoiledBy(const Error &fault) {
  return Error(
      {.kind = ErrorKind::Execution,
       .blocker = "input-spoiled",
       .summary = concat("this call used values that another thread's launch "
                         "left unspecified when it faulted: ",
                         fault.details().summary),
       .help = "write the buffer or image again before it is used"});
}

bool Faults::Failure::isKnownTo(Caller caller) const {
  return std::ranges::count(told, caller) != 0;
}

Faults::Faults() {
  // A launch allocates nothing.
  suspected.reserve(2 * mostRanges);
  readers.reserve(mostRanges);
}

Faults::Suspects Faults::suspectsOf(std::span<const Access> accesses,
                                    Caller caller) {
  Suspects suspects = 0;
  for (const Access &access : accesses)
    for (const Suspected &range : suspected)
      if (access.reads && overlap(range, access))
        suspects |= range.suspects;
  if (suspects == 0)
    return 0;
  auto reader = std::ranges::find(readers, caller, &Reader::caller);
  if (reader == readers.end())
    readers.push_back({caller, suspects});
  else
    reader->suspects |= suspects;
  return suspects;
}

std::shared_ptr<Faults::Failure>
Faults::failureIn(std::span<const Access> accesses, Caller caller) {
  std::shared_ptr<Failure> found;
  for (const Access &access : accesses)
    for (const Spoiled &range : spoiled)
      if (access.reads && overlap(range, access) &&
          !range.failure->isKnownTo(caller)) {
        found = range.failure;
        owe(caller, found);
      }
  return found;
}

void Faults::note(std::span<const Access> accesses, Suspects own) {
  if (own == 0 && suspected.empty() && spoiled.empty())
    return;
  Caller caller = currentCaller();
  Suspects suspects = own | suspectsOf(accesses, caller);
  std::shared_ptr<Failure> failure = failureIn(accesses, caller);
  for (const Access &access : accesses) {
    if (!access.writes)
      continue;
    // Whoever knows of a fault and writes its memory has taken care of it.
    cut(spoiled, access, [&](const Spoiled &range) {
      return access.replaces || range.failure->isKnownTo(caller);
    });
    if (access.replaces)
      cut(suspected, access, [](const Suspected &) { return true; });
    if (failure)
      spoil(access, failure);
    if (suspects == 0)
      continue;
    auto same = std::ranges::find_if(suspected, [&](const Suspected &range) {
      return coincide(range, access);
    });
    if (same == suspected.end())
      suspected.push_back({access, suspects});
    else
      same->suspects |= suspects;
  }
}

void Faults::noteReadOfHostCopies() {
  Caller caller = currentCaller();
  for (const Spoiled &range : spoiled)
    if (range.isOnHost && !range.failure->isKnownTo(caller))
      owe(caller, range.failure);
}

void Faults::forget(const backend::Memory *memory) {
  auto isInside = [&](const Access &range) { return range.memory == memory; };
  std::erase_if(suspected, isInside);
  std::erase_if(spoiled, isInside);
}

void Faults::spoil(const Access &range,
                   const std::shared_ptr<Failure> &failure) {
  std::erase_if(spoiled, [&](const Spoiled &old) {
    return coincide(old, range) && old.failure->owner == failure->owner;
  });
  spoiled.push_back({range, failure});
}

void Faults::owe(Caller caller, const std::shared_ptr<Failure> &failure) {
  if (std::ranges::none_of(debts, [&](const Debt &debt) {
        return debt.caller == caller && debt.failure == failure;
      }))
    debts.push_back({caller, failure});
}

void Faults::raise(Suspects faulted, Caller owner, const Error &error) {
  auto failure = std::make_shared<Failure>(Failure{error, owner});
  owe(owner, failure);
  for (const Reader &reader : readers)
    if (reader.suspects & faulted)
      owe(reader.caller, failure);
  for (const Suspected &range : suspected)
    if (range.suspects & faulted)
      spoil(range, failure);
}

void Faults::raiseForAnyone(const Error &error) {
  driverFailure = driverFailure.value_or(error);
}

void Faults::clearSuspects() {
  suspected.clear();
  readers.clear();
}

bool Faults::isOwed() const {
  return driverFailure ||
         std::ranges::count(debts, currentCaller(), &Debt::caller) != 0;
}

void Faults::deliver() {
  if (!isOwed())
    return;
  Caller caller = currentCaller();
  std::vector<std::shared_ptr<Failure>> own;
  std::vector<std::shared_ptr<Failure>> others;
  for (const Debt &debt : debts)
    if (debt.caller == caller)
      (debt.failure->owner == caller ? own : others).push_back(debt.failure);
  std::erase_if(debts, [&](const Debt &debt) { return debt.caller == caller; });
  // The others' memory stays spoiled, so the next use of it reports them.
  for (const std::shared_ptr<Failure> &failure : own.empty() ? others : own)
    failure->told.push_back(caller);
  if (!own.empty())
    throw Error(own.front()->error);
  if (!others.empty())
    throw spoiledBy(others.front()->error);
  throw Error(*std::exchange(driverFailure, std::nullopt));
}

std::vector<Error> Faults::takeUndelivered() {
  std::vector<Error> errors;
  for (const Debt &debt : std::exchange(debts, {}))
    if (debt.caller == debt.failure->owner) {
      debt.failure->told.push_back(debt.caller);
      errors.push_back(debt.failure->error);
    }
  if (driverFailure)
    errors.push_back(*std::exchange(driverFailure, std::nullopt));
  return errors;
}

} // namespace detail
} // namespace jtg
