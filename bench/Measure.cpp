#include "bench/Measure.h"

#include "bench/Peer.h"

#include <algorithm>
#include <cmath>

namespace jtg::bench {
namespace {

/// The median time of `work`. Gives up after the warm-up where that alone shows
/// that it cannot beat `toBeat`.
double medianSeconds(const Context &context, const std::function<void()> &work,
                     double toBeat = HUGE_VAL) {
  constexpr int samples = 11;
  // Several launches in a sample hide the gap before the first.
  constexpr double sampleSeconds = 2e-3;
  double first = context.time(work).count();
  if (first > 1.2 * toBeat + sampleSeconds)
    return first;
  int repeats = static_cast<int>(
      std::clamp(sampleSeconds / context.time(work).count(), 1.0, 16.0));
  std::array<double, samples> times{};
  for (double &time : times)
    time = context
               .time([&] {
                 for (int i = 0; i < repeats; ++i)
                   work();
               })
               .count() /
           repeats;
  std::ranges::sort(times);
  return times[samples / 2];
}

std::string shapeOf(const Launch &launch) {
  auto [x, y, z] = launch.groupSize();
  return std::to_string(x) + (y > 1 ? "x" + std::to_string(y) : "");
}

/// The first element at which two arrays disagree.
std::optional<std::size_t> findMismatch(const Array &expected,
                                        const Array &found, float tolerance) {
  if (expected.bytes == found.bytes)
    return std::nullopt;
  if (tolerance == 0 || expected.type != ScalarType::Float)
    return (std::ranges::mismatch(expected.bytes, found.bytes).in1 -
            expected.bytes.begin()) /
           sizeOf(expected.type);
  auto element = [](const Array &array, std::size_t i) {
    float value = 0;
    std::memcpy(&value, &array.bytes[i * sizeof value], sizeof value);
    return value;
  };
  for (std::size_t i = 0; i < expected.bytes.size() / sizeof(float); ++i)
    if (!(std::abs(element(expected, i) - element(found, i)) <= tolerance))
      return i;
  return std::nullopt;
}

} // namespace

double copyBandwidth(const Context &context, std::size_t bytes) {
  Buffer from = context.upload(randomBytes(bytes).view());
  Buffer to = context.allocate(from.type(), from.length());
  return 2.0 * bytes / medianSeconds(context, [&] { to.copyFrom(from); });
}

std::vector<Argument> Trial::upload(const Context &context) {
  std::vector<Argument> arguments;
  for (auto &argument : problem.arguments) {
    if (auto *array = std::get_if<Array>(&argument))
      arguments.emplace_back(context.upload(array->view()));
    else
      arguments.emplace_back(std::get<Scalar>(argument));
  }
  return arguments;
}

void Trial::check(const Launch &launch, const KernelInfo &kernel,
                  std::span<const Argument> arguments, const std::string &who) {
  launch.run();
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    if (!kernel.parameters[i].written)
      continue;
    Array found = std::get<Array>(problem.arguments[i]);
    std::get<Buffer>(arguments[i]).read(found.view());
    if (!answer.contains(i))
      answer.emplace(i, std::move(found));
    else if (auto position = findMismatch(answer.at(i), found, tolerance))
      throw std::runtime_error(
          who + " differs from the first peer at " + kernel.parameters[i].name +
          "[" + std::to_string(*position) + "] in " + kernel.qualifiedName);
  }
}

Timing Trial::timePeer(const Context &context, const Module &peer,
                       const KernelInfo &twin) {
  Kernel kernel = context.load(wrapPeer(peer, twin, problem.peersTakeSize));
  std::vector<Argument> arguments = upload(context);
  if (problem.peersTakeSize)
    arguments.emplace_back(Scalar(static_cast<int>(problem.grid.global[0])));
  std::vector<Grid> sweep = groupSweep(problem.grid, context.device());
  check(kernel.prepare(sweep.front(), arguments), twin, arguments,
        "the peer on " + context.device().id);

  Timing best{HUGE_VAL};
  for (const Grid &grid : sweep) {
    try {
      Launch launch = kernel.prepare(grid, arguments);
      double seconds =
          medianSeconds(context, [&] { launch.submit(); }, best.seconds);
      if (seconds < best.seconds)
        best = {seconds, shapeOf(launch)};
    } catch (const Error &error) {
      // A driver may allow a kernel smaller groups than the device has.
      if (error.details().blocker != "group-too-large")
        throw;
    }
  }
  return best;
}

Timing Trial::timeJtg(const Context &context, const Bundle &bundle) {
  if (answer.empty())
    throw std::runtime_error(
        "no peer has run to check the results against; add CUDA or OpenCL");
  Kernel kernel = context.load(bundle);
  std::vector<Argument> arguments = upload(context);
  Launch launch = kernel.prepare(problem.grid, arguments);
  check(launch, kernel.info(), arguments, "jtg on " + context.device().id);
  return {medianSeconds(context, [&] { launch.submit(); }),
          launch.entry().name + " " + shapeOf(launch)};
}

} // namespace jtg::bench
