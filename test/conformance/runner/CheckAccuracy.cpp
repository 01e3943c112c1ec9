#include "test/conformance/runner/Checks.h"

#include <gtest/gtest.h>

#include <cstdio>

namespace jtg::conformance {
namespace {

/// A wrong special value is an infinite error.
template <typename T>
double errorInUlps(T actual, T nearest, double offset) {
  // A result too small to represent is rounded like any other.
  bool special = !std::isfinite(nearest) || (nearest == 0 && offset == 0);
  if (special || !std::isfinite(actual))
    return identical(actual, nearest) ? 0 : HUGE_VAL;
  return std::abs((static_cast<double>(actual) - nearest) / ulpOf(nearest) -
                  offset);
}

template <typename T>
void measure(const Context &context, const Kernel &kernel,
             const FunctionRecord &function) {
  std::vector<T> x(function.x.begin(), function.x.end());
  std::vector<T> y(function.y.begin(), function.y.end());
  std::vector<T> out(x.size());
  kernel.run(x.size(), function.number, x, y, out);

  bool flushes = flushesSubnormals(context.device());
  double worst = 0;
  std::size_t at = 0;
  std::vector<std::size_t> differing;
  for (std::size_t i = 0; i < out.size(); ++i) {
    T nearest = function.nearest[i];
    if (flushes &&
        (isSubnormal(x[i]) || isSubnormal(y[i]) || isSubnormal(nearest)))
      continue;
    if (!identical<T>(out[i], function.expected[i]))
      differing.push_back(i);
    double error = errorInUlps(out[i], nearest, function.offset[i]);
    if (error > worst) {
      worst = error;
      at = i;
    }
  }
  std::printf("ulp %s %-7s %-6s %5.2f\n", context.device().id.c_str(),
              kernel.info().name.c_str(), function.name.c_str(), worst);
  EXPECT_LT(worst, function.bound)
      << function.name << " of " << x[at] << ", " << y[at] << ": expected "
      << function.nearest[at] << ", found " << out[at];
  if (!differing.empty())
    ADD_FAILURE() << function.name << " has other bits than on the JVM at "
                  << differing.size() << " points, such as "
                  << testing::PrintToString(
                         std::pair(x[differing[0]], y[differing[0]]))
                  << ": expected " << function.expected[differing[0]]
                  << ", found " << out[differing[0]];
}

} // namespace

void checkAccuracy(const Context &context, const Kernel &kernel,
                   std::span<const FunctionRecord> functions) {
  bool single = kernel.info().parameters.back().type == ScalarType::Float;
  for (const FunctionRecord &function : functions)
    (single ? measure<float> : measure<double>)(context, kernel, function);
}

} // namespace jtg::conformance
