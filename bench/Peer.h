// A kernel in CUDA C or OpenCL C, wrapped so that jtg's runtime launches and
// times it exactly as it does a compiled one.

#ifndef JTG_BENCH_PEER_H
#define JTG_BENCH_PEER_H

#include "jtg/Runtime.h"

namespace jtg::bench {

std::vector<std::uint8_t> readFile(const std::filesystem::path &path);

/// Builds `stem.cu` with nvcc, or reads `stem.cl`, as suits `device`.
Module buildPeer(const std::filesystem::path &stem, const DeviceInfo &device,
                 bool fastMath);

/// The function `peer` of `module`, which has the parameters of `twin` and then
/// that many global sizes.
Bundle wrapPeer(Module module, const KernelInfo &twin, std::uint32_t sizes);

using GroupShape = std::array<std::int64_t, 3>;

/// Each shape that is worth trying.
std::vector<GroupShape> groupShapes(std::uint32_t dimensions,
                                    const DeviceInfo &device);

} // namespace jtg::bench

#endif // JTG_BENCH_PEER_H
