#include "runtime/backends/opencl/Queue.h"

#include "runtime/backends/common/DeviceLimits.h"

namespace jtg::backend::opencl {

using LoopWatch = std::array<cl_int, 2>;
constexpr LoopWatch noLoopCutShort{2, 0};

Queue::Queue(const Hardware &hardware)
    : api(hardware.api), hardware(hardware), isMesas(hardware.isMesas()),
      context(create("open the device", ErrorKind::Backend,
                     api.clReleaseContext, api.clCreateContext, nullptr, 1U,
                     &hardware.id, nullptr, nullptr)),
      queue(createAnother()), loopWatch(nullptr, api.clReleaseMemObject) {
  if (LoopWatch watch = noLoopCutShort; hardware.limitsLoops())
    loopWatch = create("allocate memory", ErrorKind::Backend,
                       api.clReleaseMemObject, api.clCreateBuffer,
                       context.get(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                       sizeof watch, watch.data());
}

Owned<cl_command_queue> Queue::createAnother() const {
  return create("create a queue", ErrorKind::Backend, api.clReleaseCommandQueue,
                api.clCreateCommandQueue, context.get(), hardware.id,
                CL_QUEUE_PROFILING_ENABLE);
}

void Queue::ensureFinished() const {
  if (!isMesas)
    return;
  cl_event end = nullptr;
  check(api.clEnqueueMarkerWithWaitList(queue.get(), 0, nullptr, &end),
        "queue a marker");
  Owned<cl_event> owner(end, api.clReleaseEvent);
  check(api.clWaitForEvents(1, &end), "finish its work");
}

void Queue::checkLoops() const {
  if (!loopWatch)
    return;
  LoopWatch watch{};
  check(api.clEnqueueReadBuffer(queue.get(), loopWatch.get(), CL_BLOCKING, 0,
                                sizeof watch, watch.data(), 0, nullptr,
                                nullptr),
        "finish its work");
  ensureFinished();
  if (watch == noLoopCutShort)
    return;
  check(api.clEnqueueWriteBuffer(queue.get(), loopWatch.get(), CL_BLOCKING, 0,
                                 sizeof watch, noLoopCutShort.data(), 0,
                                 nullptr, nullptr),
        "finish its work");
  throw loopsCutShort("opencl", "llvmpipe");
}

} // namespace jtg::backend::opencl
