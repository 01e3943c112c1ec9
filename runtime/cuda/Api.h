// The part of the CUDA driver API that jtg calls. It is declared here so that
// building needs no CUDA toolkit.

#ifndef JTG_RUNTIME_CUDA_API_H
#define JTG_RUNTIME_CUDA_API_H

#include <cstddef>
#include <cstdint>

namespace jtg::backend::cuda {

using Result = int;
using Address = std::uint64_t;
/// A context, module, function, stream or event.
using Handle = void *;

constexpr Result success = 0;
constexpr Result outOfMemory = 2;

enum class DeviceAttribute : int {
  MaxThreadsPerBlock = 1,
  MaxBlockX = 2,
  MaxBlockY = 3,
  MaxBlockZ = 4,
  MaxGridX = 5,
  MaxGridY = 6,
  MaxGridZ = 7,
  ClockKilohertz = 13,
  Multiprocessors = 16,
  Integrated = 18,
  CapabilityMajor = 75,
  CapabilityMinor = 76,
  MaxSharedBytesOptIn = 97,
};

enum class FunctionAttribute : int {
  MaxThreadsPerBlock = 0,
  StaticSharedBytes = 1,
  MaxDynamicSharedBytes = 8,
};

enum class JitOption : int { ErrorLog = 5, ErrorLogBytes = 6 };

/// X(symbol, parameter types...). Each returns a `Result`.
#define JTG_CUDA_FUNCTIONS(X)                                                  \
  X(cuInit, unsigned)                                                          \
  X(cuGetErrorName, Result, const char **)                                     \
  X(cuDriverGetVersion, int *)                                                 \
  X(cuDeviceGetCount, int *)                                                   \
  X(cuDeviceGet, int *, int)                                                   \
  X(cuDeviceGetName, char *, int, int)                                         \
  X(cuDeviceGetUuid, std::uint8_t *, int)                                      \
  X(cuDeviceTotalMem_v2, std::size_t *, int)                                   \
  X(cuDeviceGetAttribute, int *, DeviceAttribute, int)                         \
  X(cuDevicePrimaryCtxRetain, Handle *, int)                                   \
  X(cuDevicePrimaryCtxRelease_v2, int)                                         \
  X(cuCtxGetCurrent, Handle *)                                                 \
  X(cuCtxSetCurrent, Handle)                                                   \
  X(cuModuleLoadDataEx, Handle *, const void *, unsigned, JitOption *,         \
    void **)                                                                   \
  X(cuModuleUnload, Handle)                                                    \
  X(cuModuleGetFunction, Handle *, Handle, const char *)                       \
  X(cuFuncGetAttribute, int *, FunctionAttribute, Handle)                      \
  X(cuFuncSetAttribute, Handle, FunctionAttribute, int)                        \
  X(cuLaunchKernel, Handle, unsigned, unsigned, unsigned, unsigned, unsigned,  \
    unsigned, unsigned, Handle, void **, void **)                              \
  X(cuMemAlloc_v2, Address *, std::size_t)                                     \
  X(cuMemFree_v2, Address)                                                     \
  X(cuMemcpyHtoD_v2, Address, const void *, std::size_t)                       \
  X(cuMemcpyDtoH_v2, void *, Address, std::size_t)                             \
  X(cuMemcpyDtoDAsync_v2, Address, Address, std::size_t, Handle)               \
  X(cuStreamSynchronize, Handle)                                               \
  X(cuEventCreate, Handle *, unsigned)                                         \
  X(cuEventDestroy_v2, Handle)                                                 \
  X(cuEventRecord, Handle, Handle)                                             \
  X(cuEventSynchronize, Handle)                                                \
  X(cuEventElapsedTime, float *, Handle, Handle)

struct Api {
  // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define JTG_DECLARE(symbol, ...) Result (*symbol)(__VA_ARGS__) = nullptr;
  JTG_CUDA_FUNCTIONS(JTG_DECLARE)
#undef JTG_DECLARE
};

} // namespace jtg::backend::cuda

#endif // JTG_RUNTIME_CUDA_API_H
