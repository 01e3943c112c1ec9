// Times a launch, and searches for its fastest setting.

#include "runtime/launch/PreparedLaunch.h"

#include <algorithm>
#include <utility>

namespace jtg {
namespace detail {

std::vector<Seconds> PreparedLaunch::measure(std::size_t samples) {
  requireWhole("measure");
  std::vector<Seconds> times;
  for (std::size_t run = 0; run <= samples; ++run) {
    bind(HostArrays::Kept);
    Seconds time = session.time([&] { invoke(); });
    session.waitAsStage();
    if (run != 0)
      times.push_back(time);
  }
  std::ranges::sort(times);
  return times;
}

static RunCosts::Part costOf(std::span<const Staging::Transfer> transfers) {
  RunCosts::Part part{.count = transfers.size()};
  for (const Staging::Transfer &transfer : transfers)
    part.bytes += transfer.host.size();
  return part;
}

void PreparedLaunch::runTimed() {
  // A wait of its own would take longer than a smaller copy does.
  constexpr std::size_t worthTiming = 64 << 10;
  using Clock = std::chrono::steady_clock;
  Clock::time_point last = Clock::now();
  auto lap = [&] {
    Clock::time_point start = std::exchange(last, Clock::now());
    return last - start;
  };
  RunCosts spent{.allocations = std::exchange(allocations, {})};
  bind(HostArrays::Updated);
  spent.uploads = costOf(staging.uploads());
  spent.readBacks = costOf(staging.downloads());
  spent.uploads.time = lap();
  invoke();
  // A CPU has run the kernel by now.
  (staging.sharesHostMemory ? spent.wait : spent.submission) = lap();
  if (spent.readBacks.bytes < worthTiming) {
    readBack();
    spent.wait += lap();
  } else {
    readBack([&] { spent.wait += lap(); });
    spent.readBacks.time = lap();
  }
  costs = spent;
}

/// Those that give different launches, the runtime's own choice first.
std::vector<Setting> PreparedLaunch::listSettings() {
  chooseEntry(nullptr);
  std::vector<Setting> settings{{chosen, mapping().groupSize}};
  for (std::size_t position = 0; position < kernel.entries.size(); ++position) {
    auto addIfLegal = [&](const Extent *size) {
      if (tryEntry(position, size))
        return false;
      if (Setting setting{position, mapping().groupSize};
          !std::ranges::count(settings, setting))
        settings.push_back(setting);
      return true;
    };
    const Entry &candidate = kernel.entries[position];
    if (candidate.isScheduled() && !addIfLegal(nullptr))
      continue;
    std::vector<Extent> sizes =
        groupSizesToTry(*countThreads(candidate, facts, guard), session.info());
    if (position != settings.front().entry)
      sizes.push_back(settings.front().groupSize);
    for (const Extent &size : sizes)
      addIfLegal(&size);
  }
  return settings;
}

Measurement PreparedLaunch::tune(const TuningProgress &progress) {
  constexpr std::size_t samples = 5;
  // A smaller gain is as likely to be noise.
  constexpr double leastGain = 1.02;
  requireReady(/*hostArraysAllowed=*/true);
  requireWhole("tune");
  Setting winner;
  Measurement best;
  try {
    std::vector<Setting> settings = listSettings();
    Seconds toBeat = Seconds::max();
    for (std::size_t done = 0; const Setting &setting : settings) {
      chooseEntry(&setting);
      Measurement trial{entry().name, setting.groupSize, Seconds::max()};
      try {
        // The host's delays only ever add to a time.
        trial.time = measure(samples).front();
      } catch (const Error &error) {
        // NVIDIA's OpenCL (driver 580) and Mesa 22.3 learn only from the launch
        // that a group is too large.
        if (done == 0 || error.details().blocker != "group-too-large")
          throw;
      }
      if (trial.time < toBeat) {
        winner = setting;
        best = trial;
        toBeat = done == 0 ? trial.time / leastGain : trial.time;
      }
      ++done;
      if (progress && trial.time != Seconds::max())
        progress(trial, done, settings.size());
    }
  } catch (...) {
    chooseEntry(loaded->tuning.find(facts.global));
    throw;
  }
  chooseEntry(&winner);
  loaded->tuning.remember(facts.global, winner);
  return best;
}

} // namespace detail

void Launch::keepCosts() const {
  auto lock = state->session.lock();
  state->costs = state->costs.value_or(RunCosts());
}

RunCosts Launch::lastCosts() const {
  auto lock = state->session.lock();
  return state->costs.value_or(RunCosts());
}

std::vector<Seconds> Launch::measure(std::size_t samples) const {
  auto lock = state->session.lockLive("measure a launch");
  return state->measure(samples);
}

Measurement Launch::tune(const TuningProgress &progress) const {
  auto lock = state->session.lockLive("tune a launch");
  return state->tune(progress);
}

} // namespace jtg
