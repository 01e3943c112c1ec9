#include "bench/Measure.h"

#include "bench/Peer.h"

#include <algorithm>

namespace jtg::bench {

double medianSeconds(const Context &context, const std::function<void()> &work,
                     int samples) {
  // Several launches in a sample hide the gap before the first.
  constexpr double sampleSeconds = 2e-3;
  int repeats = static_cast<int>(
      std::clamp(sampleSeconds / context.time(work).count(), 1.0, 16.0));
  std::vector<double> times(samples);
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

namespace {

std::string shapeOf(const Launch &launch) {
  auto [x, y, z] = launch.groupSize();
  return std::to_string(x) + (y * z > 1 ? "x" + std::to_string(y) : "") +
         (z > 1 ? "x" + std::to_string(z) : "");
}

template <typename T>
std::optional<std::size_t> findOutlier(const Array &expected,
                                       const Array &found,
                                       const Tolerance &tolerance) {
  T largest = 0;
  for (std::size_t i = 0; i < expected.length(); ++i)
    largest = std::max(largest, std::abs(expected.at<T>(i)));
  double allowed = tolerance.absolute + tolerance.ofLargest * largest;
  for (std::size_t i = 0; i < expected.length(); ++i)
    if (!(std::abs(expected.at<T>(i) - found.at<T>(i)) <= allowed))
      return i;
  return std::nullopt;
}

/// The first element at which two arrays disagree.
std::optional<std::size_t> findMismatch(const Array &expected,
                                        const Array &found,
                                        const Tolerance &tolerance) {
  if (std::memcmp(expected.bytes.data(), found.bytes.data(),
                  found.bytes.size()) == 0)
    return std::nullopt;
  bool exact = tolerance.absolute == 0 && tolerance.ofLargest == 0;
  if (!exact && expected.type == ScalarType::Float)
    return findOutlier<float>(expected, found, tolerance);
  if (!exact && expected.type == ScalarType::Double)
    return findOutlier<double>(expected, found, tolerance);
  return (std::ranges::mismatch(expected.bytes, found.bytes).in1 -
          expected.bytes.begin()) /
         sizeOf(expected.type);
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
    else if (auto *local = std::get_if<LocalArray>(&argument))
      arguments.emplace_back(*local);
    else
      arguments.emplace_back(std::get<Scalar>(argument));
  }
  return arguments;
}

void Trial::check(const Launch &launch, const KernelInfo &kernel,
                  std::span<const Argument> arguments, const std::string &who) {
  launch.run();
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    if (!kernel.parameters[i].written ||
        kernel.parameters[i].kind == ParameterKind::Local)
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

Timing Trial::timePeer(const Context &context, const Kernel &kernel,
                       const KernelInfo &twin) {
  std::vector<Argument> arguments = upload(context);
  if (problem.peersTakeSize)
    arguments.emplace_back(Scalar(static_cast<int>(problem.grid.global[0])));
  std::vector<std::pair<double, Launch>> shapes;
  for (const Grid &grid : groupSweep(problem.grid, context.device())) {
    try {
      Launch launch = kernel.prepare(grid, arguments);
      if (shapes.empty())
        check(launch, twin, arguments, "the peer on " + context.device().id);
      shapes.emplace_back(medianSeconds(
                              context, [&] { launch.submit(); }, /*samples=*/1),
                          launch);
    } catch (const Error &error) {
      // A driver may allow a kernel smaller groups than the device has.
      if (error.details().blocker != "group-too-large")
        throw;
    }
  }

  // One sample ranks the shapes, and the leaders are timed in full.
  constexpr std::size_t leaders = 3;
  std::ranges::sort(shapes, {}, &std::pair<double, Launch>::first);
  Timing best;
  for (auto &[sample, launch] : shapes | std::views::take(leaders))
    if (double seconds = medianSeconds(context, [&] { launch.submit(); });
        seconds < best.seconds)
      best = {seconds, shapeOf(launch)};
  return best;
}

Timing Trial::timeJtg(const Context &context, const Kernel &kernel) {
  if (answer.empty())
    throw std::runtime_error(
        "no peer has run to check the results against; add CUDA or OpenCL");
  std::vector<Argument> arguments = upload(context);
  Launch launch = kernel.prepare(problem.grid, arguments);
  check(launch, kernel.info(), arguments, "jtg on " + context.device().id);
  return {medianSeconds(context, [&] { launch.submit(); }),
          launch.entry().name + " " + shapeOf(launch)};
}

} // namespace jtg::bench
