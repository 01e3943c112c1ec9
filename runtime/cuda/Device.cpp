// An open CUDA device. It works in the device's primary context, on the default
// stream, so its work is ordered with that of other CUDA libraries.

#include "runtime/Supervision.h"
#include "runtime/cuda/Modules.h"
#include "runtime/cuda/Program.h"
#include "runtime/cuda/Texture.h"

#include <bit>
#include <cstring>

namespace jtg::backend::cuda {
namespace {

struct DeviceMemory final : Memory {
  DeviceMemory(const PrimaryContext &context, std::size_t bytes)
      : context(context) {
    Current api(context);
    api->check(api->cuMemAlloc_v2(&address, bytes), "allocate memory");
  }
  ~DeviceMemory() override { Current(context)->cuMemFree_v2(address); }

  const PrimaryContext &context;
};

struct PinnedMemory final : Memory {
  PinnedMemory(const PrimaryContext &context, std::size_t bytes)
      : block(context, context.api.cuMemFreeHost) {
    Current api(context);
    api->check(api->cuMemHostAlloc(&block.handle, bytes, 0), "pin host memory");
    host = static_cast<std::byte *>(block.handle);
    // The host and the device have one address space.
    address = std::bit_cast<Address>(host);
  }

  Owned block;
};

class Event final : public Marker {
public:
  explicit Event(const PrimaryContext &context,
                 unsigned flags = eventWithoutTiming)
      : event(context, context.api.cuEventDestroy_v2) {
    Current api(context);
    api->check(api->cuEventCreate(&event.handle, flags), "create an event");
  }

  /// Moves it to the end of what `stream` holds now.
  void follow(Handle stream) const {
    Current api(event.context);
    api->check(api->cuEventRecord(event.handle, stream), "queue an event");
  }

  bool isReached() const override {
    return Current(event.context)->cuEventQuery(event.handle) != notReady;
  }

  void wait() const override {
    Current api(event.context);
    api->check(api->cuEventSynchronize(event.handle), "finish its work");
  }

  void precede(Handle stream) const {
    Current api(event.context);
    api->check(api->cuStreamWaitEvent(stream, event.handle, 0),
               "order two streams");
  }

  std::chrono::duration<float, std::milli> since(const Event &start) const {
    Current api(event.context);
    float milliseconds = 0;
    api->check(api->cuEventElapsedTime(&milliseconds, start.event.handle,
                                       event.handle),
               "read a timer");
    return std::chrono::duration<float, std::milli>(milliseconds);
  }

private:
  Owned event;
};

class Graph final : public Replay {
public:
  Graph(PrimaryContext &context, const std::function<void()> &work)
      : executable(context, context.api.cuGraphExecDestroy) {
    Current api(context);
    // The default stream cannot be captured.
    Owned stream(context, api->cuStreamDestroy_v2);
    Owned graph(context, api->cuGraphDestroy);
    api->check(api->cuStreamCreate(&stream.handle, streamNonBlocking),
               "create a stream");
    api->check(api->cuStreamBeginCapture_v2(stream.handle, captureRelaxed),
               "record a graph");
    auto endCapture = [&] {
      context.stream = nullptr;
      return api->cuStreamEndCapture(stream.handle, &graph.handle);
    };
    context.stream = stream.handle;
    try {
      work();
    } catch (...) {
      endCapture();
      throw;
    }
    api->check(endCapture(), "record a graph");
    api->check(api->cuGraphInstantiate_v2(&executable.handle, graph.handle,
                                          nullptr, nullptr, 0),
               "build a graph");
  }

  void submit() override {
    Current api(executable.context);
    api->check(api->cuGraphLaunch(executable.handle, executable.context.stream),
               "launch a graph");
  }

private:
  Owned executable;
};

class CudaDevice final : public Device {
public:
  CudaDevice(const Library &api, int device) : context(api, device) {}

  std::unique_ptr<Program> compile(const KernelInfo &kernel,
                                   const Module &module) override {
    if (module.format == ModuleFormat::Ptx)
      checkParameterCounts(kernel, module);
    return loadProgram(context, module);
  }

  // Only the driver's linker would give us a cubin, and it compiles PTX as
  // relocatable code, which may take twice the registers.
  bool cachesBinariesItself() const override { return true; }

  std::unique_ptr<Memory> allocate(std::size_t bytes) override {
    return std::make_unique<DeviceMemory>(context, bytes);
  }

  std::unique_ptr<Memory> allocatePinned(std::size_t bytes) override {
    return std::make_unique<PinnedMemory>(context, bytes);
  }

  Extent maxTextureSize(bool isVolume) const override {
    return CudaTexture::maxSize(context, isVolume);
  }

  std::unique_ptr<Texture> createTexture(const TextureShape &shape) override {
    return std::make_unique<CudaTexture>(context, shape);
  }

  void upload(const Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    Current api(context);
    Address target = to.address + offset;
    if (uploadWaits(from.size()))
      return api->check(api->cuMemcpyHtoD_v2(target, from.data(), from.size()),
                        "copy to the device");
    std::byte *place = outgoing.host + queuedBytes;
    queuedBytes += alignUp(from.size());
    std::memcpy(place, from.data(), from.size());
    api->check(
        api->cuMemcpyHtoDAsync_v2(target, place, from.size(), context.stream),
        "copy to the device");
  }

  bool uploadWaits(std::size_t bytes) const override {
    return bytes > smallUpload || bytes > trayBytes - queuedBytes;
  }

  void download(const Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    Current api(context);
    Address source = from.address + offset;
    if (to.size() > trayBytes)
      return api->check(api->cuMemcpyDtoH_v2(to.data(), source, to.size()),
                        "copy from the device");
    api->check(api->cuMemcpyDtoHAsync_v2(incoming.host, source, to.size(),
                                         context.stream),
               "copy from the device");
    finish();
    std::memcpy(to.data(), incoming.host, to.size());
  }

  void copy(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes) override {
    Current api(context);
    api->check(api->cuMemcpyAsync(to.address + toOffset,
                                  from.address + fromOffset, bytes,
                                  context.stream),
               "queue a copy");
  }

  void finish() override {
    Current api(context);
    api->check(api->cuStreamSynchronize(context.stream), "finish its work");
    queuedBytes = 0;
  }

  std::unique_ptr<Marker> mark() override {
    auto event = std::make_unique<Event>(context);
    event->follow(context.stream);
    return event;
  }

  std::unique_ptr<Replay> record(const std::function<void()> &work) override {
    return std::make_unique<Graph>(context, work);
  }

  std::unique_ptr<Memory> wrap(std::uint64_t address,
                               std::size_t bytes) override {
    Current api(context);
    // A caching allocator may spread one array over several mappings, so only
    // its two ends can be asked about.
    for (Address end : {address, address + bytes - 1})
      if (int owner = -1; api->cuPointerGetAttribute(
                              &owner, pointerDeviceOrdinal, end) != success ||
                          owner != context.device)
        throw Error(
            {.kind = ErrorKind::Invocation,
             .blocker = "address-not-on-device",
             .summary =
                 concat("the ", bytes,
                        " bytes to wrap are not memory of this CUDA device"),
             .help = "open the context on the device that holds the array"});
    auto memory = std::make_unique<Memory>();
    memory->address = address;
    return memory;
  }

  void waitForStream(std::uintptr_t stream) override {
    order(std::bit_cast<Handle>(stream), context.stream);
  }

  void signalStream(std::uintptr_t stream) override {
    order(context.stream, std::bit_cast<Handle>(stream));
  }

  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    Event start(context, /*flags=*/0);
    Event end(context, /*flags=*/0);
    start.follow(context.stream);
    work();
    end.follow(context.stream);
    detail::pollInterruptibly([&] { return end.isReached(); });
    end.wait();
    return end.since(start);
  }

private:
  void order(Handle earlier, Handle later) const {
    Event event(context);
    event.follow(earlier);
    event.precede(later);
  }

  /// A small copy is quicker through pinned memory of our own than through the
  /// driver's.
  static constexpr std::size_t trayBytes = 256 << 10;
  static constexpr std::size_t smallUpload = 16 << 10;

  PrimaryContext context;
  PinnedMemory outgoing{context, trayBytes};
  PinnedMemory incoming{context, trayBytes};
  /// Of `outgoing`, since the queue was last empty.
  std::size_t queuedBytes = 0;
};

} // namespace

std::unique_ptr<Device> openDevice(const Library &api, int device) {
  return std::make_unique<CudaDevice>(api, device);
}

} // namespace jtg::backend::cuda
