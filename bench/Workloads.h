// The benchmark kernels' launches. The kernels themselves are in kernels/.

#ifndef JTG_BENCH_WORKLOADS_H
#define JTG_BENCH_WORKLOADS_H

#include "jtg/Runtime.h"

namespace jtg::bench {

struct Array {
  HostArray view() {
    return {type, bytes.data(), bytes.size() / sizeOf(type), true};
  }

  ScalarType type;
  std::vector<std::byte> bytes;
};

/// One launch of a kernel.
struct Problem {
  Grid grid;
  /// Outputs start random too, so that an element left unwritten shows.
  std::vector<std::variant<Scalar, Array>> arguments;
  /// The least traffic to memory, where that is what limits the kernel.
  double bytesMoved = 0;
  /// Whether the peers take the global size as a last argument. They need it
  /// where the Java has no test of its own, since their grids are rounded up.
  bool peersTakeSize = false;
};

struct Workload {
  std::string_view name;
  /// The length of each dimension: for timing, and for a quick check.
  int size;
  int smallSize;
  Problem (*problem)(int size);
  /// The absolute error that a float may have. With 0, all bits must match.
  float tolerance = 0;
};

std::span<const Workload> allWorkloads();

Array randomBytes(std::size_t length);

} // namespace jtg::bench

#endif // JTG_BENCH_WORKLOADS_H
