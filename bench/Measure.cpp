#include "bench/Measure.h"

#include "bench/Peer.h"

#include <algorithm>

namespace jtg::bench {
namespace {

using Work = std::function<void()>;

/// A sample holds several short launches, which hides the gap before the first.
constexpr double sampleSeconds = 2e-3;

bool isCpu(const Context &context) {
  return context.device().deviceClass == DeviceClass::Cpu;
}

/// One sample of work that takes about `estimate`.
double sample(const Context &context, const Work &work, double estimate) {
  int repeats =
      static_cast<int>(std::clamp(sampleSeconds / estimate, 1.0, 16.0));
  return context
             .time([&] {
               for (int i = 0; i < repeats; ++i)
                 work();
             })
             .count() /
         repeats;
}

Work submitting(const Launch &launch) {
  return [launch] { launch.submit(); };
}

double timeOnce(const Context &context, const Launch &launch) {
  return context.time(submitting(launch)).count();
}

std::string shapeOf(const Launch &launch) {
  auto [x, y, z] = launch.groupSize();
  return std::to_string(x) + (y * z > 1 ? "x" + std::to_string(y) : "") +
         (z > 1 ? "x" + std::to_string(z) : "");
}

/// A driver may allow a kernel smaller groups than the device has.
void unlessGroupIsTooLarge(const Work &work) {
  try {
    work();
  } catch (const Error &error) {
    if (error.details().blocker != "group-too-large")
      throw;
  }
}

/// The peer's launch in its fastest group shape. In some shape, it takes
/// `estimate`.
Launch sweep(const Context &context, const Kernel &peer, const Grid &grid,
             std::span<const Argument> arguments, double estimate) {
  // A slow peer is ranked on the start of its grid: enough to fill a GPU
  // several times over.
  constexpr double enoughItems = 1 << 21;
  auto [x, y, z] = grid.global;
  double share = std::max(sampleSeconds / estimate,
                          enoughItems / static_cast<double>(x * y * z));
  std::size_t last = grid.dimensions - 1;
  auto whole = static_cast<double>(grid.global[last]);
  Grid part = grid;
  part.global[last] = std::ceil(whole * std::min(share, 1.0));

  std::multimap<double, GroupShape> ranking;
  for (const GroupShape &shape : groupShapes(grid.dimensions, context.device()))
    unlessGroupIsTooLarge([&] {
      Grid padded = inGroups(part, shape);
      Launch launch = peer.prepare(padded, arguments);
      double scale =
          std::max(whole / static_cast<double>(padded.global[last]), 1.0);
      double seconds = timeOnce(context, launch) * scale;
      // A CPU's driver compiles for each shape at its first launch.
      if (isCpu(context) || ranking.empty() ||
          seconds < 1.5 * ranking.begin()->first)
        seconds = std::min(seconds, timeOnce(context, launch) * scale);
      ranking.emplace(seconds, shape);
    });

  constexpr std::size_t leaders = 4;
  std::multimap<double, Launch> finals;
  for (const auto &[seconds, shape] : ranking | std::views::take(leaders)) {
    Launch launch = peer.prepare(inGroups(grid, shape), arguments);
    finals.emplace(sample(context, submitting(launch), seconds), launch);
  }
  return finals.begin()->second;
}

} // namespace

double medianSeconds(const Context &context, const Work &work) {
  // On a GPU, long launches vary little, so they get fewer samples.
  const double budget = isCpu(context) ? 2 : 0.06;
  double first = context.time(work).count();
  if (first > budget)
    return first;
  std::vector<double> times(static_cast<int>(std::min(budget / first, 11.0)) |
                            1);
  for (double &time : times)
    time = sample(context, work, first);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

double copyBandwidth(const Context &context, std::size_t bytes) {
  Buffer from = context.allocate(ScalarType::Byte, bytes);
  Buffer to = context.allocate(ScalarType::Byte, bytes);
  Array values = RandomArray{ScalarType::Byte, bytes, -128, 128}.draw();
  fillRepeating(from, values);
  to.copyFrom(from);
  return 2.0 * bytes / medianSeconds(context, [&] { to.copyFrom(from); });
}

Trial::Trial(Problem given, Answer &answer)
    : problem(std::move(given)), answer(answer) {
  answer.forget();
  for (std::size_t i = 0; i < problem.arguments.size(); ++i)
    if (const auto *array = std::get_if<RandomArray>(&problem.arguments[i]))
      values.emplace(i, array->draw());
}

void Trial::reset(const Context &context, const KernelInfo &kernel) {
  bool isNew = holder != &context;
  if (isNew) {
    arguments.clear();
    arguments = allocateArguments(problem, context);
    holder = &context;
  }
  for (auto &[i, array] : values)
    if (isNew || kernel.parameters[i].written)
      fillRepeating(std::get<Buffer>(arguments[i]), array);
}

double Trial::check(const Context &context, const Launch &launch,
                    const KernelInfo &kernel, const std::string &who) {
  double seconds = timeOnce(context, launch);
  std::size_t ordinal = 0;
  for (std::size_t i : std::views::keys(values)) {
    if (!kernel.parameters[i].written)
      continue;
    if (auto position = answer.compare(
            ordinal++, std::get<Buffer>(arguments[i]), problem.tolerance))
      throw std::runtime_error(who + " differs from the first peer at " +
                               kernel.parameters[i].name + "[" +
                               std::to_string(*position) + "]");
  }
  return seconds;
}

Timing Trial::timePeer(const Context &context, const Kernel &kernel,
                       const KernelInfo &twin, bool sweeps) {
  reset(context, twin);
  const Grid &grid = problem.grid;
  std::vector<Argument> all = arguments;
  for (std::uint32_t d = 0; d < problem.peerSizes; ++d)
    all.emplace_back(Scalar(static_cast<int>(grid.global[d])));

  Timing timing;
  unlessGroupIsTooLarge([&] {
    GroupShape first = grid.local.value_or(
        grid.dimensions == 1 ? GroupShape{64, 1, 1} : GroupShape{16, 4, 1});
    Launch launch = kernel.prepare(inGroups(grid, first), all);
    check(context, launch, twin, "the peer");
    if (sweeps && !grid.local)
      launch = sweep(context, kernel, grid, all, timeOnce(context, launch));
    timing = {medianSeconds(context, submitting(launch)), shapeOf(launch)};
  });
  return timing;
}

Timing Trial::timeJtg(const Context &context, const Kernel &kernel) {
  if (!answer.isKnown())
    throw std::runtime_error("no peer has run to check the results against");
  reset(context, kernel.info());
  Launch launch = kernel.prepare(problem.grid, arguments);
  double seconds = check(context, launch, kernel.info(), "jtg");
  // A warm-up makes no difference to a launch of seconds.
  if (seconds < 1 || isCpu(context))
    seconds = medianSeconds(context, submitting(launch));
  return {seconds, launch.entry().name + " " + shapeOf(launch)};
}

} // namespace jtg::bench
