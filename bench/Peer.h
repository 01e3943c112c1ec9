// A hand-written kernel, wrapped so that jtg's runtime launches and times it
// exactly as it does a compiled one.

#ifndef JTG_BENCH_PEER_H
#define JTG_BENCH_PEER_H

#include "jtg/Runtime.h"

namespace jtg::bench {

std::vector<std::uint8_t> readFile(const std::filesystem::path &path);

/// Builds `stem.cu` with nvcc, or reads `stem.cl`, as suits `device`.
Module buildPeer(const std::filesystem::path &stem, const DeviceInfo &device,
                 bool fastMath);

/// The function `peer` of `module`, which has the parameters of `twin` and
/// perhaps a last one for the global size.
Bundle wrapPeer(Module module, const KernelInfo &twin, bool takesSize);

/// `grid` with each group shape worth trying, rounded up to whole groups; or
/// just `grid`, if it has a shape.
std::vector<Grid> groupSweep(const Grid &grid, const DeviceInfo &device);

} // namespace jtg::bench

#endif // JTG_BENCH_PEER_H
