// An open OpenCL device.

#include "runtime/backends/opencl/Memory.h"
#include "runtime/backends/opencl/Program.h"
#include "runtime/backends/opencl/Texture.h"
#include "runtime/support/Override.h"
#include "runtime/support/Supervision.h"

namespace jtg::backend::opencl {
namespace {

class OpenClMarker final : public Marker {
public:
  explicit OpenClMarker(const Queue &queue)
      : OpenClMarker(queue, queue.queue.get()) {}

  /// In another queue of the same context.
  OpenClMarker(const Queue &queue, cl_command_queue marked)
      : api(queue.api), queue(queue), event(nullptr, api.clReleaseEvent),
        followsKernels(marked == queue.queue.get()) {
    cl_event made = nullptr;
    check(api.clEnqueueMarkerWithWaitList(marked, 0, nullptr, &made),
          "queue a marker");
    event.reset(made);
    // Otherwise the work need not start until someone waits.
    check(api.clFlush(marked), "start its work");
  }

  bool isReached() const override {
    return queryValue<cl_int>(api.clGetEventInfo, event.get(),
                              CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE;
  }

  void wait() const override {
    cl_event awaited = event.get();
    check(api.clWaitForEvents(1, &awaited), "finish its work");
    if (followsKernels)
      queue.checkLoops();
  }

private:
  const Api &api;
  const Queue &queue;
  Owned<cl_event> event;
  bool followsKernels;
};

class OpenClDevice final : public Device {
public:
  explicit OpenClDevice(const Hardware &hardware)
      : api(hardware.api), queue(hardware), isPocls(hardware.isPocls()) {}

  std::unique_ptr<Program> compile(const KernelInfo &kernel,
                                   const Module &module) override {
    return compileModule(queue, kernel, module);
  }

  std::unique_ptr<Program> restore(const KernelInfo &kernel,
                                   const Module &module,
                                   std::string_view binary) override {
    return loadBinary(queue, kernel, module, binary);
  }

  // Asked for a binary, PoCL 3.1 compiles every entry point once more.
  bool cachesBinariesItself() const override { return isPocls; }

  bool takesWindows() const override { return true; }

  std::unique_ptr<Memory> allocate(std::size_t bytes) override {
    return std::make_unique<OpenClMemory>(queue, bytes);
  }

  std::unique_ptr<Memory> allocatePinned(std::size_t bytes) override {
    return std::make_unique<PinnedMemory>(queue, bytes);
  }

  Extent maxTextureSize(bool isVolume) const override {
    return OpenClTexture::maxSize(queue.hardware, isVolume);
  }

  std::unique_ptr<Texture> createTexture(const TextureShape &shape) override {
    return std::make_unique<OpenClTexture>(queue, shape);
  }

  void upload(const Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    queue.enqueue("copy to the device", api.clEnqueueWriteBuffer, bufferOf(to),
                  CL_BLOCKING, offset, from.size(), from.data());
    queue.ensureFinished();
  }

  void download(const Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    // Lost results must not reach the host's array.
    queue.checkLoops();
    queue.enqueue("copy from the device", api.clEnqueueReadBuffer,
                  bufferOf(from), CL_BLOCKING, offset, to.size(), to.data());
    queue.ensureFinished();
  }

  void copy(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes) override {
    if (from.host)
      return queue.enqueue("copy to the device", api.clEnqueueWriteBuffer,
                           bufferOf(to), CL_NON_BLOCKING, toOffset, bytes,
                           from.host + fromOffset);
    if (to.host)
      return queue.enqueue("copy from the device", api.clEnqueueReadBuffer,
                           bufferOf(from), CL_NON_BLOCKING, fromOffset, bytes,
                           to.host + toOffset);
    queue.enqueue("copy on the device", api.clEnqueueCopyBuffer, bufferOf(from),
                  bufferOf(to), fromOffset, toOffset, bytes);
  }

  std::unique_ptr<Marker> copyAside(const Memory &to, std::size_t toOffset,
                                    const Memory &from, std::size_t fromOffset,
                                    std::size_t bytes) override {
    Owned<cl_command_queue> &aside = from.host ? uploads : downloads;
    if (!aside)
      aside = queue.createAnother();
    check(from.host ? api.clEnqueueWriteBuffer(
                          aside.get(), bufferOf(to), CL_NON_BLOCKING, toOffset,
                          bytes, from.host + fromOffset, 0, nullptr, nullptr)
                    : api.clEnqueueReadBuffer(aside.get(), bufferOf(from),
                                              CL_NON_BLOCKING, fromOffset,
                                              bytes, to.host + toOffset, 0,
                                              nullptr, nullptr),
          "queue a copy");
    return std::make_unique<OpenClMarker>(queue, aside.get());
  }

  void finish() override {
    check(api.clFinish(queue.queue.get()), "finish its work");
    queue.ensureFinished();
    queue.checkLoops();
  }

  std::unique_ptr<Marker> mark() override {
    return std::make_unique<OpenClMarker>(queue);
  }

  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    // One timing may lie within another, whose events it shares.
    if (!queue.timing)
      queue.timed.clear();
    std::size_t first = queue.timed.size();
    Override keepEvents(queue.timing, true);
    bool hasClock = !queue.hardware.isMesa22();
    if (!hasClock)
      finish();
    auto start = std::chrono::steady_clock::now();
    work();
    OpenClMarker end(queue);
    detail::pollInterruptibly([&] { return end.isReached(); });
    finish();
    if (queue.timed.size() == first)
      return {};
    if (!hasClock)
      return std::chrono::steady_clock::now() - start;
    auto when = [&](const Owned<cl_event> &event, cl_profiling_info what) {
      return queryValue<cl_ulong>(api.clGetEventProfilingInfo, event.get(),
                                  what);
    };
    return std::chrono::nanoseconds(
        when(queue.timed.back(), CL_PROFILING_COMMAND_END) -
        when(queue.timed[first], CL_PROFILING_COMMAND_START));
  }

private:
  const Api &api;
  Queue queue;
  Owned<cl_command_queue> uploads{nullptr, api.clReleaseCommandQueue};
  Owned<cl_command_queue> downloads{nullptr, api.clReleaseCommandQueue};
  bool isPocls;
};

} // namespace

std::unique_ptr<Device> openDevice(const Hardware &hardware) {
  return std::make_unique<OpenClDevice>(hardware);
}

} // namespace jtg::backend::opencl
