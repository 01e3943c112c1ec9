#ifndef JTG_BENCH_NVCC_H
#define JTG_BENCH_NVCC_H

#include "jtg/Runtime.h"

namespace jtg::bench {

/// Compiles CUDA C to a cubin for `device`, with the `nvcc` on `PATH`.
Module compileWithNvcc(std::span<const std::uint8_t> source,
                       const DeviceInfo &device, const char *floatFlag);

} // namespace jtg::bench

#endif // JTG_BENCH_NVCC_H
