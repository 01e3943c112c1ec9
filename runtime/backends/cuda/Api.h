// The part of the CUDA driver API that jtg calls. It is declared here so that
// building needs no CUDA toolkit.

#ifndef JTG_RUNTIME_BACKENDS_CUDA_API_H
#define JTG_RUNTIME_BACKENDS_CUDA_API_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace jtg::backend::cuda {

using Result = int;
using Address = std::uint64_t;
/// A context, module, function, stream, event, graph or array; or a texture or
/// surface object, which has the same 64 bits.
using Handle = void *;

constexpr Result success = 0;
constexpr Result outOfMemory = 2;
constexpr Result notInitialized = 3;
constexpr Result deviceUnavailable = 46;
constexpr Result noDevice = 100;
constexpr Result notReady = 600;
/// After these the context is beyond use.
constexpr std::array fatalResults{
    214, 220, 226,                     // hardware: memory, a link, contained
    700, 710, 714, 715, 716, 717, 718, // a kernel's exception
    702, 719, 721,                     // a launch: too long, failed, leaked
    709, 810, 911};                    // ended by others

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
  MaxSharedBytes = 8,
  ConstantBytes = 9,
  ClockKilohertz = 13,
  Multiprocessors = 16,
  Integrated = 18,
  MaxSurface2DWidth = 56,
  MaxSurface2DHeight = 57,
  MaxSurface3DWidth = 58,
  MaxSurface3DHeight = 59,
  MaxSurface3DDepth = 60,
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

/// `CUDA_ARRAY3D_DESCRIPTOR`, of an array that can be a surface.
struct ArrayDescriptor {
  static constexpr int unsignedBytes = 1;
  static constexpr int unsignedInts = 3;

  std::size_t width = 0;
  std::size_t height = 0;
  /// 0 for two dimensions.
  std::size_t depth = 0;
  int format = 0;
  unsigned channels = 0;
  unsigned flags = 2;
};

/// `CUDA_RESOURCE_DESC`, of an array.
struct ResourceDescriptor {
  int type = 0;
  Handle array = nullptr;
  std::array<int, 32> unused{};
};

/// `CUDA_TEXTURE_DESC`: the nearest texel, as integers, clamped to the edge.
struct TextureDescriptor {
  std::array<int, 3> addressing{1, 1, 1};
  int filter = 0;
  unsigned flags = 1;
  std::array<int, 21> unused{};
};

/// `CUDA_MEMCPY3D`.
struct BoxCopy {
  static constexpr int hostMemory = 1;
  static constexpr int arrayMemory = 3;

  struct Side {
    std::size_t xBytes = 0;
    std::size_t y = 0;
    std::size_t z = 0;
    std::size_t level = 0;
    int memoryType = 0;
    const void *host = nullptr;
    Address device = 0;
    Handle array = nullptr;
    void *reserved = nullptr;
    std::size_t pitch = 0;
    std::size_t height = 0;
  };
  Side from;
  Side to;
  std::size_t widthBytes = 0;
  std::size_t height = 0;
  std::size_t depth = 0;
};

static_assert(sizeof(ArrayDescriptor) == 40 && sizeof(BoxCopy) == 200 &&
              sizeof(ResourceDescriptor) == 144 &&
              sizeof(TextureDescriptor) == 104);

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
  X(cuMemcpyHtoDAsync_v2, Address, const void *, std::size_t, Handle)          \
  X(cuMemcpyDtoHAsync_v2, void *, Address, std::size_t, Handle)                \
  X(cuMemcpyAsync, Address, Address, std::size_t, Handle)                      \
  X(cuArray3DCreate_v2, Handle *, const ArrayDescriptor *)                     \
  X(cuArrayDestroy, Handle)                                                    \
  X(cuMemcpy3DAsync_v2, const BoxCopy *, Handle)                               \
  X(cuTexObjectCreate, Handle *, const ResourceDescriptor *,                   \
    const TextureDescriptor *, const void *)                                   \
  X(cuTexObjectDestroy, Handle)                                                \
  X(cuSurfObjectCreate, Handle *, const ResourceDescriptor *)                  \
  X(cuSurfObjectDestroy, Handle)                                               \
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

#endif // JTG_RUNTIME_BACKENDS_CUDA_API_H
