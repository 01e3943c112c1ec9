// The benchmark kernels' launches. Their peers are in kernels/.

#ifndef JTG_BENCH_WORKLOADS_H
#define JTG_BENCH_WORKLOADS_H

#include "bench/Data.h"

namespace jtg::bench {

/// One launch of a kernel.
struct Problem {
  /// With a local size where the kernel's meaning depends on one.
  Grid grid;
  /// Outputs start random too, so that an element left unwritten shows.
  std::vector<std::variant<Scalar, Array, LocalArray>> arguments;
  /// The least traffic to memory, where that is what limits the kernel.
  double bytesMoved = 0;
  /// Whether the peers take the global size as a last argument. They need it
  /// where the Java has no test of its own, since their grids are rounded up.
  bool peersTakeSize = false;
};

struct Workload {
  std::string_view name;
  /// The length of each dimension: on a GPU, on a CPU, and for a quick check.
  int gpuSize;
  int cpuSize;
  int smallSize;
  Problem (*problem)(int size);
  /// The absolute error that a float may have. With 0, all bits must match.
  float tolerance = 0;
  /// For a kernel that observes its group: the edges to try, and what sets one.
  std::vector<int> groupEdges;
  void (*regroup)(Problem &problem, int edge) = nullptr;
};

std::span<const Workload> allWorkloads();

} // namespace jtg::bench

#endif // JTG_BENCH_WORKLOADS_H
