// An OpenCL context with its queue.

#ifndef JTG_RUNTIME_BACKENDS_OPENCL_QUEUE_H
#define JTG_RUNTIME_BACKENDS_OPENCL_QUEUE_H

#include "runtime/backends/opencl/Api.h"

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
  explicit Queue(const Hardware &hardware);

  Owned<cl_command_queue> createAnother() const;

  /// Follows each call that should have waited for the queue. Mesa 22.3 returns
  /// from one at once if another thread has just flushed its command.
  void ensureFinished() const;

  /// Throws if the driver has ended a loop early since the last call. It waits
  /// for the queue where there is a `loopWatch`.
  void checkLoops() const;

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
  const Hardware hardware;
  const bool isMesas;
  Owned<cl_context> context;
  Owned<cl_command_queue> queue;
  /// Two ints: 2, and whether a loop was cut short. Null on most devices.
  Owned<cl_mem> loopWatch;
  bool timing = false;
  std::vector<Owned<cl_event>> timed;
  /// What its buffers take.
  std::uint64_t allocatedBytes = 0;
};

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_BACKENDS_OPENCL_QUEUE_H
