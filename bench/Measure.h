// Checks and times one launch on one device.

#ifndef JTG_BENCH_MEASURE_H
#define JTG_BENCH_MEASURE_H

#include "bench/Answer.h"

#include <cmath>

namespace jtg::bench {

struct Timing {
  double seconds = HUGE_VAL;
  /// The entry point, if it is jtg's, and the group's shape.
  std::string setting;
};

/// By the device's clock. `work` must have run before, as a warm-up.
double medianSeconds(const Context &context, const std::function<void()> &work);

/// Bytes read plus bytes written, each second, by a copy within the device.
double copyBandwidth(const Context &context, std::size_t bytes);

/// Runs implementations of one problem. The first sets the answer, and each
/// later one must give it before it is timed.
class Trial {
public:
  Trial(Problem problem, Answer &answer);

  /// At its best group shape; or, without `sweeps`, at the first. There is no
  /// time if the driver refuses the shape that the problem fixes.
  Timing timePeer(const Context &context, const Kernel &kernel,
                  const KernelInfo &twin, bool sweeps = true);
  /// With no group shape but one that the kernel needs, as a user would launch
  /// it.
  Timing timeJtg(const Context &context, const Kernel &kernel);

private:
  /// Gives the arguments their first values, on that device.
  void reset(const Context &context, const KernelInfo &kernel);
  /// Runs the launch once, and gives its time.
  double check(const Context &context, const Launch &launch,
               const KernelInfo &kernel, const std::string &who);

  const Problem problem;
  Answer &answer;
  /// What each array parameter starts with.
  std::map<std::size_t, Array> values;
  /// The arguments stay on a device while its implementations run.
  std::vector<Argument> arguments;
  const Context *holder = nullptr;
};

} // namespace jtg::bench

#endif // JTG_BENCH_MEASURE_H
