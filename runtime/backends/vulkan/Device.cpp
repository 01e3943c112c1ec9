// An open Vulkan device.

#include "runtime/backends/vulkan/Device.h"

#include "runtime/backends/vulkan/Program.h"
#include "runtime/backends/vulkan/Texture.h"

namespace jtg::vulkan {
namespace {

class Marker final : public backend::Marker {
public:
  explicit Marker(Compute &compute)
      : compute(compute), serial(compute.queue.flush()) {}

  bool isReached() const override { return compute.queue.isDone(serial); }
  void wait() const override {
    compute.queue.wait(serial);
    compute.checkLoops();
  }

private:
  Compute &compute;
  Queue::Serial serial;
};

class Device final : public backend::Device {
public:
  Device(const Api &api, const Hardware &hardware) : compute(api, hardware) {}

  std::unique_ptr<backend::Program> compile(const KernelInfo &kernel,
                                            const Module &module) override {
    return loadProgram(compute, kernel, module);
  }

  std::unique_ptr<backend::Program> restore(const KernelInfo &kernel,
                                            const Module &module,
                                            std::string_view binary) override {
    return loadProgram(compute, kernel, module, binary);
  }

  bool takesWindows() const override { return true; }

  std::unique_ptr<backend::Memory> allocatePinned(std::size_t bytes) override {
    return std::make_unique<Buffer>(compute.connection, bytes, Place::Host);
  }

  std::unique_ptr<backend::Memory> allocate(std::size_t bytes) override {
    return std::make_unique<Buffer>(compute.connection, bytes, Place::Device);
  }

  backend::Extent maxTextureSize(bool isVolume) const override {
    return Texture::maxSize(compute.connection.hardware, isVolume);
  }

  std::unique_ptr<backend::Texture>
  createTexture(const backend::TextureShape &shape) override {
    return std::make_unique<Texture>(compute.connection, compute.queue, shape);
  }

  void upload(const backend::Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    compute.queue.upload(bufferOf(to), offset, from);
  }

  bool uploadWaits(std::size_t bytes) const override {
    return !Queue::fitsCommand(bytes);
  }

  void download(const backend::Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    // Lost results must not reach the host's array.
    if (compute.loopWatch)
      finish();
    compute.queue.download(bufferOf(from), offset, to);
  }

  void copy(const backend::Memory &to, std::size_t toOffset,
            const backend::Memory &from, std::size_t fromOffset,
            std::size_t bytes) override {
    compute.queue.copy(bufferOf(to), toOffset, bufferOf(from), fromOffset,
                       bytes);
    compute.queue.start();
  }

  void finish() override {
    compute.queue.finish();
    compute.checkLoops();
  }

  std::unique_ptr<backend::Marker> mark() override {
    return std::make_unique<Marker>(compute);
  }

  std::unique_ptr<backend::Replay>
  record(const std::function<void()> &work) override {
    return compute.queue.keep(work);
  }

  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    std::chrono::duration<double> elapsed = compute.queue.time(work);
    compute.checkLoops();
    return elapsed;
  }

private:
  Compute compute;
};

} // namespace

std::unique_ptr<backend::Device> openDevice(const Api &api,
                                            const Hardware &hardware) {
  return std::make_unique<Device>(api, hardware);
}

} // namespace jtg::vulkan
