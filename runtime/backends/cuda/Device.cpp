// An open CUDA device. It works in the device's primary context. Unless it is
// asked to leave the default stream, its work is ordered with that of other
// CUDA libraries.

#include "runtime/backends/cuda/Modules.h"
#include "runtime/backends/cuda/Program.h"
#include "runtime/backends/cuda/Texture.h"
#include "runtime/support/Supervision.h"

#include <bit>
#include <cstring>
#include <utility>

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

/// One that does not wait for the default stream. It is made when first used.
class Stream {
public:
  explicit Stream(const PrimaryContext &context)
      : stream(context, context.api.cuStreamDestroy_v2) {}

  Handle get() {
    Current api(stream.context);
    if (!stream.handle)
      api->check(api->cuStreamCreate(&stream.handle, streamNonBlocking),
                 "create a stream");
    return stream.handle;
  }

private:
  Owned stream;
};

class Graph final : public Replay {
public:
  Graph(PrimaryContext &context, const std::function<void()> &work)
      : executable(context, context.api.cuGraphExecDestroy) {
    Current api(context);
    // The default stream cannot be captured.
    Stream stream(context);
    Owned graph(context, api->cuGraphDestroy);
    api->check(api->cuStreamBeginCapture_v2(stream.get(), captureRelaxed),
               "record a graph");
    Handle usual = std::exchange(context.stream, stream.get());
    auto endCapture = [&] {
      context.stream = usual;
      return api->cuStreamEndCapture(stream.get(), &graph.handle);
    };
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

  bool takesWindows() const override { return true; }
  void leaveSharedQueue() override { context.stream = own.get(); }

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
    auto queueFrom = [&](const std::byte *source) {
      api->check(api->cuMemcpyHtoDAsync_v2(to.address + offset, source,
                                           from.size(), context.stream),
                 "copy to the device");
    };
    if (uploadWaits(from.size())) {
      queueFrom(from.data());
      return finish();
    }
    std::byte *place = outgoing.host + queuedBytes;
    queuedBytes += alignUp(from.size());
    std::memcpy(place, from.data(), from.size());
    queueFrom(place);
  }

  bool uploadWaits(std::size_t bytes) const override {
    return bytes > smallUpload || bytes > trayBytes - queuedBytes;
  }

  void download(const Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    Current api(context);
    bool isSmall = to.size() <= trayBytes;
    api->check(api->cuMemcpyDtoHAsync_v2(isSmall ? incoming.host : to.data(),
                                         from.address + offset, to.size(),
                                         context.stream),
               "copy from the device");
    finish();
    if (isSmall)
      std::memcpy(to.data(), incoming.host, to.size());
  }

  void copy(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes) override {
    copyIn(context.stream, to.address + toOffset, from.address + fromOffset,
           bytes);
  }

  std::unique_ptr<Marker> copyAside(const Memory &to, std::size_t toOffset,
                                    const Memory &from, std::size_t fromOffset,
                                    std::size_t bytes) override {
    Handle stream = (from.host ? uploads : downloads).get();
    auto end = std::make_unique<Event>(context);
    copyIn(stream, to.address + toOffset, from.address + fromOffset, bytes);
    end->follow(stream);
    return end;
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
  void copyIn(Handle stream, Address to, Address from, std::size_t bytes) {
    Current api(context);
    api->check(api->cuMemcpyAsync(to, from, bytes, stream), "queue a copy");
  }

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
  Stream own{context};
  Stream uploads{context};
  Stream downloads{context};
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
