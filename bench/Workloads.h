// The benchmark kernels' launches, which generator/ lists in workloads.json.

#ifndef JTG_BENCH_WORKLOADS_H
#define JTG_BENCH_WORKLOADS_H

#include "bench/Data.h"

namespace jtg::bench {

/// How far floats may be from the answer. With neither, all bits must match.
struct Tolerance {
  double absolute = 0;
  /// As a share of the answer's largest magnitude.
  double ofLargest = 0;
};

/// The product of an `m` by `k` and a `k` by `n` matrix.
struct Product {
  ScalarType type;
  int m, n, k;
};

/// One launch of a kernel.
struct Problem {
  /// Such as `16384x8192`.
  std::string size;
  /// With a local size where the kernel's meaning depends on one.
  Grid grid;
  /// Outputs start random too, so that an element left unwritten shows.
  std::vector<std::variant<Scalar, RandomArray, LocalArray>> arguments;
  /// How many of the grid's sizes the peers take as last arguments. They need
  /// them where the Java has no test of its own, as their grids are rounded up.
  std::uint32_t peerSizes = 0;
  Tolerance tolerance;
  /// Whether rounding decides integer results.
  bool needsExactMath = false;
  /// The least traffic to memory, where that is what limits the kernel.
  double bytesMoved = 0;
  std::optional<Product> product;
};

enum class Scale : std::uint8_t { Gpu, Cpu, Small };

struct Workload {
  /// The round size, then the awkward one. Each has several problems if the
  /// kernel observes its group, which differ in the group's shape.
  using Sizes = std::array<std::vector<Problem>, 2>;

  const Sizes &at(Scale scale) const {
    return scales[static_cast<std::size_t>(scale)];
  }
  const Problem &anyProblem() const { return scales[0][0][0]; }
  std::string kernelName() const { return name + ".kernel"; }

  std::string name;
  std::array<Sizes, 3> scales;
};

/// The arguments take their types from the kernels of `bundle`.
std::vector<Workload> readWorkloads(const std::filesystem::path &file,
                                    const Bundle &bundle);

/// `grid` in groups of `shape`, rounded up to whole groups.
Grid inGroups(Grid grid, const std::array<std::int64_t, 3> &shape);

/// The problem's arguments, with zeros in the arrays.
std::vector<Argument> allocateArguments(const Problem &problem,
                                        const Context &context);

} // namespace jtg::bench

#endif // JTG_BENCH_WORKLOADS_H
