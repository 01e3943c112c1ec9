// Checks and times one launch on one device.

#ifndef JTG_BENCH_MEASURE_H
#define JTG_BENCH_MEASURE_H

#include "bench/Workloads.h"

namespace jtg::bench {

struct Timing {
  double seconds = 0;
  /// The entry point, if it is jtg's, and the group's shape.
  std::string setting;
};

/// Bytes read plus bytes written, each second, by a copy within the device.
double copyBandwidth(const Context &context, std::size_t bytes);

/// Runs implementations of one problem. The first sets the answer, and each
/// later one must give it before it is timed.
class Trial {
public:
  Trial(Problem problem, float tolerance)
      : problem(std::move(problem)), tolerance(tolerance) {}

  /// At the best group shape of a sweep.
  Timing timePeer(const Context &context, const Module &peer,
                  const KernelInfo &twin);
  /// With no group shape given, as a user would launch it.
  Timing timeJtg(const Context &context, const Bundle &bundle);

  double bytesMoved() const { return problem.bytesMoved; }

private:
  std::vector<Argument> upload(const Context &context);
  void check(const Launch &launch, const KernelInfo &kernel,
             std::span<const Argument> arguments, const std::string &who);

  Problem problem;
  float tolerance;
  /// For each parameter that is written.
  std::map<std::size_t, Array> answer;
};

} // namespace jtg::bench

#endif // JTG_BENCH_MEASURE_H
