// Checks and times one launch on one device.

#ifndef JTG_BENCH_MEASURE_H
#define JTG_BENCH_MEASURE_H

#include "bench/Workloads.h"

#include <cmath>

namespace jtg::bench {

struct Timing {
  double seconds = HUGE_VAL;
  /// The entry point, if it is jtg's, and the group's shape.
  std::string setting;
};

/// How far floats may be from the answer. With neither, all bits must match.
struct Tolerance {
  double absolute = 0;
  /// As a share of the answer's largest magnitude.
  double ofLargest = 0;
};

/// By the device's clock, after a warm-up.
double medianSeconds(const Context &context, const std::function<void()> &work,
                     int samples = 11);

/// Bytes read plus bytes written, each second, by a copy within the device.
double copyBandwidth(const Context &context, std::size_t bytes);

/// Runs implementations of one problem. The first sets the answer, and each
/// later one must give it before it is timed.
class Trial {
public:
  Trial(Problem &problem, Tolerance tolerance)
      : problem(problem), tolerance(tolerance) {}

  /// At the best group shape of a sweep.
  Timing timePeer(const Context &context, const Kernel &kernel,
                  const KernelInfo &twin);
  /// With no group shape but one that the kernel needs, as a user would launch
  /// it.
  Timing timeJtg(const Context &context, const Kernel &kernel);

private:
  std::vector<Argument> upload(const Context &context);
  void check(const Launch &launch, const KernelInfo &kernel,
             std::span<const Argument> arguments, const std::string &who);

  Problem &problem;
  Tolerance tolerance;
  /// For each parameter that is written.
  std::map<std::size_t, Array> answer;
};

} // namespace jtg::bench

#endif // JTG_BENCH_MEASURE_H
