#include "test/runtime/MockCuda.h"

#include "runtime/cuda/Api.h"

#include <bit>
#include <cstdlib>
#include <cstring>

using namespace jtg::backend::cuda;
using namespace jtg::test;

static MockCuda state;
static thread_local Handle current = nullptr;

MockCuda &jtg::test::mockCuda() { return state; }

/// What a call that needs a context starts with.
#define ENTER()                                                                \
  if (!current)                                                                \
    return 201;                                                                \
  if (state.failing == __func__)                                               \
  return outOfMemory

template <typename T, typename Value>
static Result give(T *out, Value value) {
  *out = value;
  return success;
}

static Result make(Handle *out) {
  ++state.liveObjects;
  return give(out, &state);
}

/// A device address is a host pointer.
static void *at(Address address) { return std::bit_cast<void *>(address); }

static Result release() {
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
Result cuDeviceGetUuid(std::uint8_t *out, int) { return give(out, 0xAB); }
Result cuDeviceTotalMem_v2(std::size_t *out, int) { return give(out, 1 << 30); }
Result cuDeviceGetAttribute(int *out, DeviceAttribute which, int) {
  return give(out, valueOf(which));
}
Result cuDevicePrimaryCtxRetain(Handle *out, int) { return make(out); }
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
Result cuLaunchKernel(Handle, unsigned gx, unsigned gy, unsigned gz,
                      unsigned bx, unsigned by, unsigned bz, unsigned shared,
                      Handle, void **arguments, void **) {
  ENTER();
  if (gx * gy * gz == 0 || gy > 65535 || gz > 65535 ||
      static_cast<int>(shared) > state.sharedAllowance)
    return 1;
  ++state.launches;
  if (state.onLaunch)
    state.onLaunch({{gx, gy, gz}, {bx, by, bz}, shared, arguments});
  return success;
}

Result cuMemAlloc_v2(Address *out, std::size_t bytes) {
  ENTER();
  ++state.deviceAllocations;
  ++state.liveObjects;
  return give(out, reinterpret_cast<Address>(std::malloc(bytes)));
}
Result cuMemFree_v2(Address memory) {
  std::free(at(memory));
  return release();
}
Result cuMemcpyHtoD_v2(Address to, const void *from, std::size_t bytes) {
  ENTER();
  state.bytesUploaded += bytes;
  std::memcpy(at(to), from, bytes);
  return success;
}
Result cuMemcpyDtoH_v2(void *to, Address from, std::size_t bytes) {
  ENTER();
  state.bytesDownloaded += bytes;
  std::memcpy(to, at(from), bytes);
  return success;
}
Result cuMemcpyDtoDAsync_v2(Address to, Address from, std::size_t bytes,
                            Handle) {
  ENTER();
  std::memcpy(at(to), at(from), bytes);
  return success;
}
Result cuStreamSynchronize(Handle) {
  ENTER();
  return success;
}

Result cuEventCreate(Handle *out, unsigned) { return make(out); }
Result cuEventDestroy_v2(Handle) { return release(); }
Result cuEventRecord(Handle, Handle) { return success; }
Result cuEventSynchronize(Handle) { return success; }
Result cuEventElapsedTime(float *out, Handle, Handle) { return give(out, 250); }
}
// NOLINTEND(readability-identifier-naming)
