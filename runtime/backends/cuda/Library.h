// The loaded CUDA driver, and the context that its calls run in.

#ifndef JTG_RUNTIME_BACKENDS_CUDA_LIBRARY_H
#define JTG_RUNTIME_BACKENDS_CUDA_LIBRARY_H

#include "jtg/Backend.h"
#include "runtime/backends/common/DriverError.h"
#include "runtime/backends/cuda/Api.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

namespace jtg::backend::cuda {

inline Trouble troubleOf(Result result) {
  if (std::ranges::count(fatalResults, result) != 0)
    return Trouble::DeviceLost;
  return result == outOfMemory ? Trouble::OutOfMemory : Trouble::Other;
}

/// For the failures that are no fault of the driver's.
inline const char *remedyFor(Result result) {
  switch (result) {
  case notInitialized:
    return "CUDA does not work in a forked child of a process that has used "
           "it; start the child with exec";
  case deviceUnavailable:
    return "wait for the process that has the device to itself, or use another "
           "device";
  case noDevice:
    return "check CUDA_VISIBLE_DEVICES, and that a container is given the GPU";
  default:
    return "";
  }
}

/// The driver's functions, and the one place that maps its errors.
struct Library : Api {
  Library() {
    SharedLibrary library(platform::cudaLibrary.file,
                          platform::cudaLibrary.help);
#define JTG_LOAD(symbol, ...) library.require(symbol, #symbol);
    JTG_CUDA_FUNCTIONS(JTG_LOAD)
#undef JTG_LOAD
    // From CUDA 11.4 on. The first version is the same for all MIG instances.
    decltype(cuDeviceGetUuid) perInstance = nullptr;
    library.find(perInstance, "cuDeviceGetUuid_v2");
    if (perInstance)
      cuDeviceGetUuid = perInstance;
    check(cuInit(0), "start", ErrorKind::Backend);
  }

  void check(Result result, const char *action,
             ErrorKind kind = ErrorKind::Execution,
             std::string_view log = {}) const {
    if (result == success)
      return;
    const char *name = nullptr;
    cuGetErrorName(result, &name);
    throw driverError(
        troubleOf(result),
        {.kind = kind,
         .blocker = "cuda-driver-error",
         .summary = concat("the CUDA driver failed to ", action),
         .help = remedyFor(result),
         .cause = concat(name ? std::string(name) : concat("error ", result),
                         log.empty() ? "" : "\n", log)});
  }

  std::uint32_t attribute(int device, DeviceAttribute which) const {
    int value = 0;
    check(cuDeviceGetAttribute(&value, which, device), "describe a device",
          ErrorKind::Backend);
    return value;
  }

  int version() const {
    int value = 0;
    check(cuDriverGetVersion(&value), "give its version", ErrorKind::Backend);
    return value;
  }
};

struct PrimaryContext {
  PrimaryContext(const Library &api, int device) : api(api), device(device) {
    api.check(api.cuDevicePrimaryCtxRetain(&handle, device), "open the device",
              ErrorKind::Backend);
  }
  PrimaryContext(const PrimaryContext &) = delete;
  ~PrimaryContext() { api.cuDevicePrimaryCtxRelease_v2(device); }

  const Library &api;
  int device;
  Handle handle = nullptr;
  /// Where work goes. Null is the default stream.
  Handle stream = nullptr;
};

/// The driver, with the context current. The thread gets back what it had,
/// since other libraries take their device from it. One that had none keeps the
/// first device, which they would take anyway, and that saves the next switch.
class Current {
public:
  explicit Current(const PrimaryContext &context) : api(context.api) {
    api.cuCtxGetCurrent(&previous);
    if (previous == context.handle)
      return;
    api.cuCtxSetCurrent(context.handle);
    mustRestore = previous || context.device != 0;
  }
  Current(const Current &) = delete;
  ~Current() {
    if (mustRestore)
      api.cuCtxSetCurrent(previous);
  }

  const Library *operator->() const { return &api; }

private:
  const Library &api;
  Handle previous = nullptr;
  bool mustRestore = false;
};

/// Owns an object of a context.
class Owned {
public:
  Owned(const PrimaryContext &context, Result (*destroy)(Handle))
      : context(context), destroy(destroy) {}
  Owned(const Owned &) = delete;
  ~Owned() {
    Current api(context);
    if (handle)
      destroy(handle);
  }

  const PrimaryContext &context;
  Handle handle = nullptr;

private:
  Result (*destroy)(Handle);
};

inline int capabilityOf(const Library &api, int device) {
  return api.attribute(device, DeviceAttribute::CapabilityMajor) * 10 +
         api.attribute(device, DeviceAttribute::CapabilityMinor);
}

std::unique_ptr<Device> openDevice(const Library &api, int device);

} // namespace jtg::backend::cuda

#endif // JTG_RUNTIME_BACKENDS_CUDA_LIBRARY_H
