// The OpenCL functions that jtg calls, found in the ICD loader at run time.

#ifndef JTG_RUNTIME_BACKENDS_OPENCL_API_H
#define JTG_RUNTIME_BACKENDS_OPENCL_API_H

#include "jtg/Backend.h"

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

namespace jtg::backend::opencl {

#define JTG_OPENCL_FUNCTIONS(X)                                                \
  X(clGetPlatformIDs)                                                          \
  X(clGetPlatformInfo)                                                         \
  X(clGetDeviceIDs)                                                            \
  X(clGetDeviceInfo)                                                           \
  X(clCreateContext)                                                           \
  X(clReleaseContext)                                                          \
  X(clCreateCommandQueue)                                                      \
  X(clReleaseCommandQueue)                                                     \
  X(clCreateBuffer)                                                            \
  X(clCreateImage)                                                             \
  X(clGetSupportedImageFormats)                                                \
  X(clEnqueueWriteImage)                                                       \
  X(clEnqueueReadImage)                                                        \
  X(clReleaseMemObject)                                                        \
  X(clCreateProgramWithSource)                                                 \
  X(clCreateProgramWithBinary)                                                 \
  X(clGetProgramInfo)                                                          \
  X(clBuildProgram)                                                            \
  X(clGetProgramBuildInfo)                                                     \
  X(clReleaseProgram)                                                          \
  X(clCreateKernel)                                                            \
  X(clGetKernelWorkGroupInfo)                                                  \
  X(clSetKernelArg)                                                            \
  X(clReleaseKernel)                                                           \
  X(clEnqueueNDRangeKernel)                                                    \
  X(clEnqueueWriteBuffer)                                                      \
  X(clEnqueueReadBuffer)                                                       \
  X(clEnqueueCopyBuffer)                                                       \
  X(clEnqueueMigrateMemObjects)                                                \
  X(clEnqueueMapBuffer)                                                        \
  X(clEnqueueUnmapMemObject)                                                   \
  X(clEnqueueMarkerWithWaitList)                                               \
  X(clGetEventInfo)                                                            \
  X(clWaitForEvents)                                                           \
  X(clFlush)                                                                   \
  X(clFinish)                                                                  \
  X(clGetEventProfilingInfo)                                                   \
  X(clReleaseEvent)

struct Api {
  /// Throws a `Backend` error if there is no ICD loader.
  Api();

  // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define JTG_DECLARE(symbol) decltype(&::symbol) symbol = nullptr;
  JTG_OPENCL_FUNCTIONS(JTG_DECLARE)
  /// Null before OpenCL 2.1.
  JTG_DECLARE(clCreateProgramWithIL)
#undef JTG_DECLARE
};

/// Throws unless `status` is success: "the OpenCL driver failed to `action`".
void check(cl_int status, const char *action,
           ErrorKind kind = ErrorKind::Execution, std::string_view log = {});

/// An OpenCL object with its release function.
template <typename Handle>
using Owned =
    std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// The text that one of the `clGet...Info` functions gives, or nothing.
template <typename Query, typename... Args>
std::string queryText(Query query, Args... args) {
  std::size_t size = 0;
  if (query(args..., 0, nullptr, &size) != CL_SUCCESS)
    return {};
  std::string text(size, '\0');
  query(args..., size, text.data(), nullptr);
  text.erase(text.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
  return text;
}

/// The same for a value of fixed size.
template <typename T, typename Query, typename... Args>
T queryValue(Query query, Args... args) {
  T value{};
  check(query(args..., sizeof value, static_cast<void *>(&value), nullptr),
        "answer a query");
  return value;
}

/// One of the driver's devices, and what sets it apart.
struct Hardware {
  const Api &api;
  cl_device_id id;

  template <typename T>
  T get(cl_device_info what) const {
    return queryValue<T>(api.clGetDeviceInfo, id, what);
  }
  std::string text(cl_device_info what) const {
    return queryText(api.clGetDeviceInfo, id, what);
  }
  bool has(std::string_view extension) const {
    return text(CL_DEVICE_EXTENSIONS).find(extension) != std::string::npos;
  }
  std::string platformName() const {
    return queryText(
        api.clGetPlatformInfo,
        static_cast<cl_platform_id>(get<void *>(CL_DEVICE_PLATFORM)),
        CL_PLATFORM_NAME);
  }

  bool isCpu() const {
    return get<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
  }
  bool isNvidias() const { return get<cl_uint>(CL_DEVICE_VENDOR_ID) == 0x10DE; }
  bool isPocls() const {
    return platformName() == "Portable Computing Language";
  }
  bool isMesas() const { return platformName() == "rusticl"; }
  bool isMesa22() const {
    return isMesas() && text(CL_DRIVER_VERSION).starts_with("22.");
  }
  /// Whether the driver may end a long loop early, without a word.
  bool limitsLoops() const {
    return isMesas() && text(CL_DEVICE_NAME).starts_with("llvmpipe");
  }
};

std::unique_ptr<Device> openDevice(const Hardware &hardware);

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_BACKENDS_OPENCL_API_H
