#include "test/runtime/MockCuda.h"

#include "runtime/backends/cuda/Api.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

using namespace jtg::backend::cuda;
using namespace jtg::test;

static MockCuda state;
static thread_local Handle current = nullptr;
static std::map<Address, std::size_t> allocations;
static Handle lastEventStream = nullptr;

MockCuda &jtg::test::mockCuda() { return state; }

static bool isBroken() {
  if (state.callsBeforeFailure <= 0)
    return state.callsBeforeFailure == 0;
  --state.callsBeforeFailure;
  return false;
}

/// What a call that needs a context starts with.
#define ENTER()                                                                \
  if (!current)                                                                \
    return 201;                                                                \
  if (isBroken())                                                              \
    return state.failure;                                                      \
  if (state.failing == __func__)                                               \
  return outOfMemory

template <typename T, typename Value>
static Result give(T *out, Value value) {
  *out = value;
  return success;
}

/// Events come and go on several threads at once.
static std::mutex counting;

static Result make(Handle *out) {
  std::scoped_lock lock(counting);
  ++state.liveObjects;
  return give(out, &state);
}

/// A device address is a host pointer.
static void *at(Address address) { return std::bit_cast<void *>(address); }

static Result release() {
  std::scoped_lock lock(counting);
  --state.liveObjects;
  return success;
}

static int valueOf(DeviceAttribute which) {
  using enum DeviceAttribute;
  switch (which) {
  case MaxThreadsPerBlock:
  case MaxBlockX:
  case MaxBlockY:
    return 1024;
  case MaxBlockZ:
    return 64;
  case MaxGridX:
    return INT32_MAX;
  case MaxGridY:
  case MaxGridZ:
    return 65535;
  case Multiprocessors:
    return 16;
  case CapabilityMajor:
    return state.capability / 10;
  case CapabilityMinor:
    return state.capability % 10;
  case MaxSharedBytesOptIn:
    return 100 * 1024;
  default:
    return 0;
  }
}

// The names are the driver's.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

Result cuInit(unsigned) { return success; }
Result cuGetErrorName(Result result, const char **name) {
  return give(name, result == outOfMemory ? "CUDA_ERROR_OUT_OF_MEMORY"
                                          : "CUDA_ERROR_UNKNOWN");
}
Result cuDriverGetVersion(int *out) { return give(out, state.driverVersion); }
Result cuDeviceGetCount(int *out) { return give(out, 1); }
Result cuDeviceGet(int *out, int ordinal) { return give(out, ordinal); }
Result cuDeviceGetName(char *out, int size, int) {
  std::strncpy(out, "Mock GPU", size);
  return success;
}
/// The first version names the card, and the second its MIG instance.
Result cuDeviceGetUuid(std::uint8_t *out, int) { return give(out, 0xAB); }
Result cuDeviceGetUuid_v2(std::uint8_t *out, int) { return give(out, 0xCD); }
Result cuDeviceTotalMem_v2(std::size_t *out, int) { return give(out, 1 << 30); }
Result cuDeviceGetAttribute(int *out, DeviceAttribute which, int) {
  return give(out, valueOf(which));
}
Result cuDevicePrimaryCtxRetain(Handle *out, int) {
  return isBroken() ? state.failure : make(out);
}
Result cuDevicePrimaryCtxRelease_v2(int) { return release(); }
Result cuCtxGetCurrent(Handle *out) { return give(out, current); }
Result cuCtxSetCurrent(Handle context) { return give(&current, context); }

Result cuModuleLoadDataEx(Handle *out, const void *image, unsigned, JitOption *,
                          void **) {
  ENTER();
  state.lastImage = static_cast<const char *>(image);
  return make(out);
}
Result cuModuleUnload(Handle) { return release(); }
Result cuModuleGetFunction(Handle *out, Handle module, const char *) {
  ENTER();
  return give(out, module);
}
Result cuFuncGetAttribute(int *out, FunctionAttribute which, Handle) {
  if (which == FunctionAttribute::MaxThreadsPerBlock)
    return give(out, state.functionMaxThreads);
  return give(out, which == FunctionAttribute::MaxDynamicSharedBytes
                       ? state.sharedAllowance
                       : 0);
}
Result cuFuncSetAttribute(Handle, FunctionAttribute, int value) {
  return give(&state.sharedAllowance, value);
}
Result cuOccupancyMaxActiveBlocksPerMultiprocessor(int *out, Handle,
                                                   int threads, std::size_t) {
  return give(out, state.residentGroups(threads));
}
Result cuLaunchKernel(Handle, unsigned gx, unsigned gy, unsigned gz,
                      unsigned bx, unsigned by, unsigned bz, unsigned shared,
                      Handle stream, void **arguments, void **) {
  ENTER();
  if (gx * gy * gz == 0 || gy > 65535 || gz > 65535 ||
      static_cast<int>(shared) > state.sharedAllowance)
    return 1;
  // Only a graph is recorded on a stream of its own.
  if (stream)
    return success;
  ++state.launches;
  if (state.onLaunch)
    state.onLaunch({{gx, gy, gz}, {bx, by, bz}, shared, arguments});
  return success;
}

Result cuMemAlloc_v2(Address *out, std::size_t bytes) {
  ENTER();
  std::size_t used = bytes;
  for (auto [first, size] : allocations)
    used += size;
  if (used > state.freeBytes)
    return outOfMemory;
  ++state.deviceAllocations;
  ++state.liveObjects;
  *out = reinterpret_cast<Address>(std::malloc(bytes));
  allocations[*out] = bytes;
  return success;
}
Result cuMemHostAlloc(void **out, std::size_t bytes, unsigned) {
  ENTER();
  ++state.liveObjects;
  return give(out, std::malloc(bytes));
}
Result cuMemFreeHost(void *memory) {
  std::free(memory);
  return release();
}
Result cuPointerGetAttribute(void *out, int, Address address) {
  for (auto [first, bytes] : allocations)
    if (address - first < bytes)
      return give(static_cast<int *>(out), 0);
  return 1;
}
Result cuMemFree_v2(Address memory) {
  allocations.erase(memory);
  std::free(at(memory));
  return release();
}
Result cuMemcpyHtoDAsync_v2(Address to, const void *from, std::size_t bytes,
                            Handle) {
  ENTER();
  state.bytesUploaded += bytes;
  std::memcpy(at(to), from, bytes);
  return success;
}
Result cuMemcpyDtoHAsync_v2(void *to, Address from, std::size_t bytes, Handle) {
  ENTER();
  state.bytesDownloaded += bytes;
  std::memcpy(to, at(from), bytes);
  return success;
}
Result cuMemcpyAsync(Address to, Address from, std::size_t bytes,
                     Handle stream) {
  ENTER();
  if (stream)
    return success;
  ++state.queuedCopies;
  std::memcpy(at(to), at(from), bytes);
  return success;
}
// It has no images: every size is beyond its limit of 0.
constexpr Result notSupported = 801;
Result cuArray3DCreate_v2(Handle *, const ArrayDescriptor *) {
  return notSupported;
}
Result cuArrayDestroy(Handle) { return notSupported; }
Result cuMemcpy3DAsync_v2(const BoxCopy *, Handle) { return notSupported; }
Result cuTexObjectCreate(Handle *, const ResourceDescriptor *,
                         const TextureDescriptor *, const void *) {
  return notSupported;
}
Result cuTexObjectDestroy(Handle) { return notSupported; }
Result cuSurfObjectCreate(Handle *, const ResourceDescriptor *) {
  return notSupported;
}
Result cuSurfObjectDestroy(Handle) { return notSupported; }

Result cuStreamSynchronize(Handle) {
  ENTER();
  ++state.waits;
  return success;
}
Result cuStreamCreate(Handle *out, unsigned) { return make(out); }
Result cuStreamDestroy_v2(Handle) { return release(); }
Result cuStreamWaitEvent(Handle stream, Handle, unsigned) {
  state.streamWaits.emplace_back(stream, lastEventStream);
  return success;
}

Result cuStreamBeginCapture_v2(Handle, int) { return success; }
Result cuStreamEndCapture(Handle, Handle *out) { return make(out); }
Result cuGraphInstantiate_v2(Handle *out, Handle, Handle *, char *,
                             std::size_t) {
  ENTER();
  return make(out);
}
Result cuGraphLaunch(Handle, Handle) {
  ENTER();
  ++state.graphLaunches;
  return success;
}
Result cuGraphExecDestroy(Handle) { return release(); }
Result cuGraphDestroy(Handle) { return release(); }

Result cuEventCreate(Handle *out, unsigned) { return make(out); }
Result cuEventDestroy_v2(Handle) { return release(); }
Result cuEventRecord(Handle, Handle stream) {
  return give(&lastEventStream, stream);
}
Result cuEventQuery(Handle) { return state.eventsAreDone ? success : notReady; }
Result cuEventSynchronize(Handle) { return success; }
Result cuEventElapsedTime(float *out, Handle, Handle) {
  return give(out, state.milliseconds);
}
}
// NOLINTEND(readability-identifier-naming)
