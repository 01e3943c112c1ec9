#include "runtime/backends/cpu/Device.h"

#include "runtime/backends/cpu/Job.h"
#include "runtime/backends/cpu/Program.h"
#include "runtime/support/Override.h"
#include "runtime/support/Supervision.h"

#include <cstring>

namespace jtg::backend::cpu {
namespace {

struct Range {
  const Memory &memory;
  std::size_t offset;
};

class Copy final : public Job {
public:
  static constexpr std::size_t pieceBytes = 256 << 10;

  Copy(Range to, Range from, std::size_t bytes, unsigned threads)
      : Job({.items = (bytes - 1) / pieceBytes + 1,
             .threads = threads,
             .isLong = true}),
        to(to), from(from), bytes(bytes) {}

private:
  void work(Share &share) override {
    while (std::optional piece = share.next()) {
      std::size_t first = *piece * pieceBytes;
      std::memcpy(to.memory.host + to.offset + first,
                  from.memory.host + from.offset + first,
                  std::min(pieceBytes, bytes - first));
      if (!share.attend())
        return;
    }
  }

  Range to;
  Range from;
  std::size_t bytes;
};

Memory borrow(const std::byte *host) {
  Memory memory;
  memory.host = const_cast<std::byte *>(host);
  return memory;
}

class CpuDevice final : public Device {
public:
  CpuDevice(InstructionSet set, unsigned threads)
      : set(set), threads(threads) {}

  std::unique_ptr<Program> compile(const KernelInfo &,
                                   const Module &module) override {
    return loadProgram(module, set, threads);
  }
  bool cachesBinariesItself() const override { return true; }
  bool sharesHostMemory() const override { return true; }
  bool uploadWaits(std::size_t) const override { return false; }
  bool takesWindows() const override { return true; }
  void limitThreads(unsigned most) override {
    threads = std::min(threads, most);
  }

  std::unique_ptr<Memory> allocate(std::size_t bytes) override {
    return allocateMemory(bytes);
  }
  std::unique_ptr<Memory> allocatePinned(std::size_t bytes) override {
    return allocateMemory(bytes);
  }

  void upload(const Memory &to, std::size_t offset,
              std::span<const std::byte> from) override {
    copy(to, offset, borrow(from.data()), 0, from.size());
  }
  void download(const Memory &from, std::size_t offset,
                std::span<std::byte> to) override {
    copy(borrow(to.data()), 0, from, offset, to.size());
  }
  void copy(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes) override {
    if (bytes <= 2 * Copy::pieceBytes) {
      std::memcpy(to.host + toOffset, from.host + fromOffset, bytes);
      return;
    }
    // A copy is short, and half of one would lose data.
    Override whole(detail::supervision.isInterrupted, nullptr);
    Scratch none;
    Copy({to, toOffset}, {from, fromOffset}, bytes, threads).run(none);
  }
  void finish() override {}

  Extent maxTextureSize(bool isVolume) const override {
    return isVolume ? Extent{16384, 16384, 16384} : Extent{65536, 65536, 1};
  }
  std::unique_ptr<Texture> createTexture(const TextureShape &shape) override {
    return allocateTexture(shape);
  }

  std::chrono::duration<double>
  time(const std::function<void()> &work) override {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
  }

private:
  InstructionSet set;
  unsigned threads;
};

} // namespace

std::unique_ptr<Device> openDevice(InstructionSet set, unsigned threads) {
  return std::make_unique<CpuDevice>(set, threads);
}

} // namespace jtg::backend::cpu
