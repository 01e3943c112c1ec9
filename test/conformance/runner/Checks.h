// The bodies of the tests.

#ifndef JTG_TEST_CONFORMANCE_CHECKS_H
#define JTG_TEST_CONFORMANCE_CHECKS_H

#include "jtg/Runtime.h"
#include "test/conformance/runner/Suite.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jtg::conformance {

struct EntryCount {
  int launches = 0;
  int faults = 0;
};

/// A loaded kernel, and how its launches are checked.
struct Subject {
  const Context &context;
  const Kernel &kernel;
  bool optimized;
  Extent extent;
  /// The target whose entry points the device runs.
  std::string target;
  /// Where the context appends what it prints.
  std::string &printed;
  /// By entry point, the launches on device buffers so far.
  std::map<std::string, EntryCount> &counts;
};

/// Runs a launch through each of its entry points, on device buffers and on
/// host arrays, and expects every run to end as it did on the JVM.
void checkLaunch(const Subject &subject, const LaunchRecord &launch);
/// The same in a context of several devices, unless they cannot share it.
void checkLaunchInPieces(const Subject &subject, const LaunchRecord &launch);

/// Measures each function's largest error, prints it, and expects it to be
/// within its bound, and each result to have the recorded bits.
void checkAccuracy(const Context &context, const Kernel &kernel,
                   std::span<const FunctionRecord> functions);

/// The one departure that a device may list.
inline bool flushesSubnormals(const DeviceInfo &device) {
  return std::ranges::count(device.departures, "flushed-subnormals") != 0;
}

template <typename T>
bool isSubnormal(T value) {
  return std::fpclassify(value) == FP_SUBNORMAL;
}

/// The same number, with the sign of a zero; any NaN is like any other.
template <typename T>
bool identical(T a, T b) {
  return std::isnan(a) ? std::isnan(b)
                       : a == b && std::signbit(a) == std::signbit(b);
}

/// As `Math.ulp`, for a finite value.
template <typename T>
double ulpOf(T value) {
  using Limits = std::numeric_limits<T>;
  return std::ldexp(Limits::epsilon(),
                    std::ilogb(std::max(std::abs(value), Limits::min())));
}

} // namespace jtg::conformance

#endif // JTG_TEST_CONFORMANCE_CHECKS_H
