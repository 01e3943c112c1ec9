// An OpenCL context with its queue, and memory in it.

#ifndef JTG_RUNTIME_OPENCL_QUEUE_H
#define JTG_RUNTIME_OPENCL_QUEUE_H

#include "runtime/DeviceLimits.h"
#include "runtime/opencl/Api.h"

namespace jtg::backend::opencl {

/// Calls a `clCreate...` function, whose last parameter is its status.
template <typename Handle, typename Create, typename... Args>
Owned<Handle> create(const char *action, ErrorKind kind,
                     cl_int (*release)(Handle), Create function, Args... args) {
  cl_int status = CL_SUCCESS;
  Owned<Handle> object(function(args..., &status), release);
  check(status, action, kind);
  return object;
}

/// What every object of a device needs.
struct Queue {
  Queue(const Api &api, cl_device_id device)
      : api(api), device(device),
        context(create("open the device", ErrorKind::Backend,
                       api.clReleaseContext, api.clCreateContext, nullptr, 1U,
                       &device, nullptr, nullptr)),
        queue(create("create a queue", ErrorKind::Backend,
                     api.clReleaseCommandQueue, api.clCreateCommandQueue,
                     context.get(), device, CL_QUEUE_PROFILING_ENABLE)) {}

  /// Calls a `clEnqueue...` function, and keeps its event while timing.
  template <typename Enqueue, typename... Args>
  void enqueue(const char *action, Enqueue function, Args... args) {
    cl_event event = nullptr;
    check(function(queue.get(), args..., 0, nullptr, timing ? &event : nullptr),
          action);
    if (timing)
      timed.emplace_back(event, api.clReleaseEvent);
  }

  const Api &api;
  cl_device_id device;
  Owned<cl_context> context;
  Owned<cl_command_queue> queue;
  bool timing = false;
  std::vector<Owned<cl_event>> timed;
};

struct OpenClMemory : Memory {
  OpenClMemory(const Queue &queue, std::size_t bytes, cl_mem_flags flags = 0)
      : buffer(nullptr, queue.api.clReleaseMemObject) {
    cl_int status = CL_SUCCESS;
    buffer.reset(queue.api.clCreateBuffer(queue.context.get(),
                                          CL_MEM_READ_WRITE | flags, bytes,
                                          nullptr, &status));
    // Asked only now, because some drivers give more than they promise.
    if (status == CL_INVALID_BUFFER_SIZE)
      throw bufferTooLarge(
          bytes, queryValue<cl_ulong>(queue.api.clGetDeviceInfo, queue.device,
                                      CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    check(status, "allocate memory");
  }

  Owned<cl_mem> buffer;
};

inline cl_mem bufferOf(const Memory &memory) {
  return static_cast<const OpenClMemory &>(memory).buffer.get();
}

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_OPENCL_QUEUE_H
