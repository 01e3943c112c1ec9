// The part of the CUDA driver API that jtg calls. It is declared here so that
// building needs no CUDA toolkit.

#ifndef JTG_RUNTIME_CUDA_API_H
#define JTG_RUNTIME_CUDA_API_H

#include <cstddef>
#include <cstdint>

namespace jtg::backend::cuda {

using Result = int;
using Address = std::uint64_t;
/// A context, module, function, stream, event or graph.
using Handle = void *;

constexpr Result success = 0;
constexpr Result outOfMemory = 2;
constexpr Result notReady = 600;

constexpr unsigned streamNonBlocking = 1;
constexpr unsigned eventWithoutTiming = 2;
constexpr int captureRelaxed = 2;
constexpr int pointerDeviceOrdinal = 9;

enum class DeviceAttribute : int {
  MaxThreadsPerBlock = 1,
  MaxBlockX = 2,
  MaxBlockY = 3,
  MaxBlockZ = 4,
  MaxGridX = 5,
  MaxGridY = 6,
  MaxGridZ = 7,
  ConstantBytes = 9,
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

enum class JitOption : int {
  InfoLog = 3,
  InfoLogBytes = 4,
  ErrorLog = 5,
  ErrorLogBytes = 6,
  Verbose = 12,
};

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
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, int *, Handle, int,           \
    std::size_t)                                                               \
  X(cuLaunchKernel, Handle, unsigned, unsigned, unsigned, unsigned, unsigned,  \
    unsigned, unsigned, Handle, void **, void **)                              \
  X(cuMemAlloc_v2, Address *, std::size_t)                                     \
  X(cuMemFree_v2, Address)                                                     \
  X(cuMemHostAlloc, void **, std::size_t, unsigned)                            \
  X(cuMemFreeHost, void *)                                                     \
  X(cuPointerGetAttribute, void *, int, Address)                               \
  X(cuMemcpyHtoD_v2, Address, const void *, std::size_t)                       \
  X(cuMemcpyDtoH_v2, void *, Address, std::size_t)                             \
  X(cuMemcpyHtoDAsync_v2, Address, const void *, std::size_t, Handle)          \
  X(cuMemcpyDtoHAsync_v2, void *, Address, std::size_t, Handle)                \
  X(cuMemcpyAsync, Address, Address, std::size_t, Handle)                      \
  X(cuStreamSynchronize, Handle)                                               \
  X(cuStreamCreate, Handle *, unsigned)                                        \
  X(cuStreamDestroy_v2, Handle)                                                \
  X(cuStreamWaitEvent, Handle, Handle, unsigned)                               \
  X(cuStreamBeginCapture_v2, Handle, int)                                      \
  X(cuStreamEndCapture, Handle, Handle *)                                      \
  X(cuGraphInstantiate_v2, Handle *, Handle, Handle *, char *, std::size_t)    \
  X(cuGraphLaunch, Handle, Handle)                                             \
  X(cuGraphExecDestroy, Handle)                                                \
  X(cuGraphDestroy, Handle)                                                    \
  X(cuEventCreate, Handle *, unsigned)                                         \
  X(cuEventDestroy_v2, Handle)                                                 \
  X(cuEventRecord, Handle, Handle)                                             \
  X(cuEventQuery, Handle)                                                      \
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
