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
void measure(const Context &context, const Kernel &kernel, int number,
             const FunctionRecord &function) {
  std::vector<T> x(function.x.begin(), function.x.end());
  std::vector<T> y(function.y.begin(), function.y.end());
  std::vector<T> out(x.size());
  kernel.run(x.size(), number, x, y, out);

  bool flushes = flushesSubnormals(context.device());
  double worst = 0;
  std::size_t at = 0;
  for (std::size_t i = 0; i < out.size(); ++i) {
    T nearest = function.nearest[i];
    if (flushes &&
        (isSubnormal(x[i]) || isSubnormal(y[i]) || isSubnormal(nearest)))
      continue;
    double error = errorInUlps(out[i], nearest, function.offset[i]);
    if (error > worst) {
      worst = error;
      at = i;
    }
  }
  std::printf("ulp %s %-6s %-6s %5.2f (bound %g)\n",
              context.device().id.c_str(),
              std::string(nameOf(scalarTypeOf<T>())).c_str(),
              function.name.c_str(), worst, function.bound);
  EXPECT_LE(worst, function.bound)
      << function.name << " of " << x[at] << ", " << y[at] << ": expected "
      << function.nearest[at] << ", found " << out[at];
}

} // namespace

void checkAccuracy(const Context &context, const Kernel &kernel,
                   std::span<const FunctionRecord> functions) {
  bool single = kernel.info().parameters.back().type == ScalarType::Float;
  int number = 0;
  for (const FunctionRecord &function : functions)
    (single ? measure<float> : measure<double>)(context, kernel, number++,
                                                function);
}

} // namespace jtg::conformance
