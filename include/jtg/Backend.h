// What a back end implements. Guards, grid planning, aliasing, faults, caching
// and receipts are shared code; a back end only talks to its driver.
//
// A failure is a thrown `Error`, with the driver's own error name as its cause;
// shared code adds the phase, kernel and device. Calls on one device and its
// objects never overlap, but may come from any thread. The device outlives its
// memory and programs, and a program its functions. Shared code waits for the
// queue before it destroys anything that queued work uses.

#ifndef JTG_BACKEND_H
#define JTG_BACKEND_H

#include "jtg/Bundle.h"
#include "jtg/Device.h"

#include <chrono>
#include <functional>

namespace jtg::backend {

using Extent = std::array<std::uint32_t, 3>;

/// Every allocation and local array starts at a multiple of this.
constexpr std::size_t memoryAlignment = 16;
constexpr std::uint64_t alignUp(std::uint64_t bytes) {
  return (bytes + memoryAlignment - 1) / memoryAlignment * memoryAlignment;
}

/// One allocation on the device, or pinned on the host.
class Memory {
public:
  virtual ~Memory() = default;

  /// Where it lies, if the device shares memory with other libraries; else 0.
  std::uint64_t address = 0;
  /// Set for pinned memory, which takes part only in `Device::copy`, and for
  /// all memory of a device that shares the host's.
  std::byte *host = nullptr;
};

/// A grid of texels whose channels are unsigned integers.
struct TextureShape {
  /// Whether it has three dimensions. If not, it has two, and a depth of 1.
  bool isVolume = false;
  Extent size{};
  /// 1, 2 or 4, each of 1 or 4 bytes.
  std::uint32_t channels = 0;
  std::uint32_t channelBytes = 0;

  std::size_t texelBytes() const {
    return std::size_t{channels} * channelBytes;
  }
};

/// A part of a texture.
struct Box {
  Extent origin{};
  Extent size{};

  std::size_t texels() const {
    return std::size_t{size[0]} * size[1] * size[2];
  }
};

/// What holds an image. It takes part only in dispatches and its own copies,
/// which are as those of `Device`. On the host, rows have no padding.
class Texture : public Memory {
public:
  virtual void upload(const Box &to, std::span<const std::byte> from) = 0;
  virtual void download(const Box &from, std::span<std::byte> to) = 0;
};

/// A point in a queue. Its calls may overlap any other.
class Marker {
public:
  virtual ~Marker() = default;
  virtual bool isReached() const = 0;
  virtual void wait() const = 0;
};

/// Recorded commands, which can be queued again and again.
class Replay {
public:
  virtual ~Replay() = default;
  virtual void submit() = 0;
};

/// The value of one of an entry's slots.
struct Argument {
  enum class Kind : std::uint8_t {
    Value,   ///< the low `size` bytes of `bits`; the rest of `bits` is zero
    Global,  ///< `memory`, never null, from byte `offset`; an array has `size`
    Local,   ///< `size` bytes of local memory: whole elements, one at least
    Texture, ///< `memory`, which the kernel reads, unless `isWritten`
  };
  Kind kind = Kind::Value;
  std::uint64_t size = 0;
  std::uint64_t bits = 0;
  const Memory *memory = nullptr;
  std::uint64_t offset = 0;
  bool isWritten = false;
};

/// A grid, or part of one, within the limits of the device and the function.
struct Dispatch {
  /// One for each of `Entry::slots`.
  std::span<const Argument> arguments;
  Extent groupSize{};
  Extent groupCount{};
};

struct FunctionLimits {
  std::uint32_t maxGroupSize = 0;
  /// Local memory that the code declares itself.
  std::uint64_t staticLocalBytes = 0;
  /// The size that keeps most threads on a compute unit; 0 if it is not known.
  std::uint32_t fullestGroupSize = 0;
  /// Where one thread runs a whole group: the work-items in its vectors, and
  /// the group size along x that suits it. Otherwise 0.
  std::uint32_t lanes = 0;
  std::uint32_t row = 0;
};

/// An entry point with arguments of its own. Each prepared launch has one.
class Function {
public:
  virtual ~Function() = default;
  virtual FunctionLimits limits() const = 0;
  /// Sets what later calls of `submit` run, and leaves queued work as it is.
  /// It copies what it needs. Once warm, neither call should allocate.
  virtual void bind(const Dispatch &dispatch) = 0;
  virtual void submit() = 0;
  /// Where the host's memory is shared: whether it can run its checks alone,
  /// and that run. It writes only the fault record, as `submit` would.
  virtual bool hasDryRun() const { return false; }
  virtual void submitDryRun() {}
};

/// A module that the driver has accepted.
class Program {
public:
  virtual ~Program() = default;
  /// `entry` is one that the module holds, or one of its followers.
  virtual std::unique_ptr<Function> instantiate(const Entry &entry) = 0;
  /// What the driver's compiler said.
  virtual std::string log() const { return {}; }
  /// The driver's own binary, for `Device::restore`. It is empty unless the
  /// driver has compiled something since the last call.
  virtual std::string takeBinary() { return {}; }
};

/// An open device with one in-order queue: each command sees what the commands
/// before it wrote. No size is ever 0.
class JTG_API Device {
public:
  virtual ~Device() = default;

  /// `kernel` and `module` outlive the program.
  virtual std::unique_ptr<Program> compile(const KernelInfo &kernel,
                                           const Module &module) = 0;
  /// The same from what `Program::takeBinary` once gave. If this throws or
  /// gives null, the module is compiled.
  virtual std::unique_ptr<Program> restore(const KernelInfo &kernel,
                                           const Module &module,
                                           std::string_view binary) {
    return nullptr;
  }
  /// Whether the driver keeps what it compiles on disk, so that we need not.
  virtual bool cachesBinariesItself() const { return false; }

  /// Whether dispatches and copies take any `Memory` whose `host` is set, and
  /// have ended when their calls return. They read `host` each time they run.
  virtual bool sharesHostMemory() const { return false; }

  /// Whether an argument's `offset` may wrap around, so that its array starts
  /// before its memory. A piece of a split launch gets a part of one that way.
  virtual bool takesWindows() const { return false; }

  /// These come before any other call, if the caller's options ask for them.
  virtual void leaveSharedQueue() {}
  virtual void limitThreads(unsigned most) {}

  virtual std::unique_ptr<Memory> allocate(std::size_t bytes) = 0;
  virtual std::unique_ptr<Memory> allocatePinned(std::size_t bytes) = 0;
  /// The caller may reuse `from` as soon as this returns.
  virtual void upload(const Memory &to, std::size_t offset,
                      std::span<const std::byte> from) = 0;
  /// Whether that call may wait for earlier commands.
  virtual bool uploadWaits(std::size_t bytes) const { return true; }
  /// Waits until `to` is filled, and so for all earlier commands.
  virtual void download(const Memory &from, std::size_t offset,
                        std::span<std::byte> to) = 0;
  /// Queues a copy between ranges that do not overlap. One may be pinned.
  virtual void copy(const Memory &to, std::size_t toOffset, const Memory &from,
                    std::size_t fromOffset, std::size_t bytes) = 0;
  /// Waits for the queue to empty.
  virtual void finish() = 0;
  /// The end of what is queued so far. By default, this waits for it.
  virtual std::unique_ptr<Marker> mark();
  /// Starts a copy to or from pinned memory that need not wait for the queue,
  /// nor for a copy in the other direction. No queued command uses its ranges.
  /// By default, it joins the queue.
  virtual std::unique_ptr<Marker>
  copyAside(const Memory &to, std::size_t toOffset, const Memory &from,
            std::size_t fromOffset, std::size_t bytes);
  /// `work` submits functions and queues copies, the same at each call, and
  /// outlives the result. By default, each replay calls it.
  virtual std::unique_ptr<Replay> record(const std::function<void()> &work);

  /// For sharing a device with other libraries. By default, these throw a
  /// `Capability` error.
  virtual std::unique_ptr<Memory> wrap(std::uint64_t address,
                                       std::size_t bytes);
  virtual void waitForStream(std::uintptr_t stream);
  virtual void signalStream(std::uintptr_t stream);

  /// By default, these throw `noImages`. A texture is within the largest size.
  virtual Extent maxTextureSize(bool isVolume) const;
  virtual std::unique_ptr<Texture> createTexture(const TextureShape &shape);

  /// Calls `work`, which queues dispatches or copies, waits for them, and gives
  /// the time that they took by the device's clock.
  virtual std::chrono::duration<double>
  time(const std::function<void()> &work) = 0;
};

/// A loaded driver, made by a `BackendProvider`. It outlives its devices. Its
/// calls may overlap.
class Driver {
public:
  virtual ~Driver() = default;
  /// In the driver's order. Shared code fills in `id` and `backend`.
  virtual std::vector<DeviceInfo> devices() = 0;
  /// Picks one of the kernel's modules for a position in `devices()`, or throws
  /// a `Capability` error. `KernelInfo::requiredFeatures` has been checked.
  virtual const Module &chooseModule(std::size_t index,
                                     const KernelInfo &kernel) const = 0;
  virtual std::unique_ptr<Device> open(std::size_t index) = 0;
  /// Whether it and its devices go on working in a forked child. If not, shared
  /// code neither calls nor destroys them there.
  virtual bool survivesFork() const { return false; }
};

/// The first of the kernel's modules that has this format and passes `accept`.
/// Throws a `Capability` error, with the compiler's reason, if it has no code
/// or there is none.
JTG_API const Module &
requireModule(const KernelInfo &kernel, ModuleFormat format,
              const std::function<bool(const Module &)> &accept = {});

/// What a back end that shares nothing with other libraries says.
JTG_API Error cannotShare();
/// What a device without images says.
JTG_API Error noImages(std::string_view reason);

inline std::string_view textOf(const Module &module) {
  return {reinterpret_cast<const char *>(module.code.data()),
          module.code.size()};
}

/// A module's field, or nothing.
inline std::string_view fieldOf(const Module &module, const std::string &key) {
  auto found = module.fields.find(key);
  return found == module.fields.end() ? std::string_view() : found->second;
}

/// A driver's shared library, opened at run time and never closed.
class JTG_API SharedLibrary {
public:
  /// Throws a `Backend` error with `help` if the library does not load.
  SharedLibrary(std::string file, std::string help);

  /// Throws a `Backend` error if the symbol is missing.
  template <typename F>
  void require(F *&function, const char *symbol) const {
    function = reinterpret_cast<F *>(address(symbol, /*required=*/true));
  }
  /// Gives null if the symbol is missing.
  template <typename F>
  void find(F *&function, const char *symbol) const {
    function = reinterpret_cast<F *>(address(symbol, /*required=*/false));
  }

private:
  void *address(const char *symbol, bool required) const;

  std::string file;
  std::string help;
  void *handle;
};

/// Lower-case hexadecimal, for `DeviceInfo::uuid`.
JTG_API std::string hexadecimal(std::span<const std::uint8_t> bytes);

} // namespace jtg::backend

#endif // JTG_BACKEND_H
