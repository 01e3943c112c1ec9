// Runs compiled kernels. docs/runtime.md is the manual.
//
//   jtg::Context context;
//   jtg::Kernel saxpy = context.load(jtg::Bundle::load("saxpy.jtgb"));
//   saxpy.run(y.size(), 2.0f, x, y);
//
// Every failure is a thrown `jtg::Error`. Each object keeps alive what it
// needs, so they may be destroyed in any order, and used from any thread.

#ifndef JTG_RUNTIME_H
#define JTG_RUNTIME_H

#include "jtg/Argument.h"
#include "jtg/Options.h"

#include <chrono>
#include <functional>

namespace jtg {

namespace detail {
class Session;
class LoadedKernel;
class Milestone;
class Script;
} // namespace detail

/// What stands for one parameter: a number, a vector or span, a `Buffer`, a
/// `LocalArray`, `byValue(record)`, an `Image`, a `HostImage` or a `Sampler`.
template <typename T>
concept ArgumentLike = std::constructible_from<Argument, T>;

using Seconds = std::chrono::duration<double>;

/// One way to run a launch, and the least of its times.
struct Measurement {
  std::string entry;
  /// Along the device's axes.
  std::array<std::uint32_t, 3> groupSize{};
  Seconds time{};
};

/// Hears of each way once it is timed; `done` counts from 1.
using TuningProgress = std::function<void(const Measurement &, std::size_t done,
                                          std::size_t total)>;

/// Where the time of one `Launch::run` went, by the host's clock.
struct RunCosts {
  struct Part {
    std::chrono::nanoseconds time{};
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
  };
  /// The device memory that was new, when it was last prepared before the run.
  Part allocations;
  Part uploads;
  std::chrono::nanoseconds submission{};
  /// For the kernel, and for copies back that are too small to time apart.
  std::chrono::nanoseconds wait{};
  Part readBacks;
};

/// Has host arrays that move, as those of a garbage collector do. Each is given
/// to a launch with a made-up address, which is never read.
class ArrayOwner {
public:
  virtual ~ArrayOwner() = default;
  /// The arrays must stay still between these two. A launch releases them every
  /// few milliseconds, and calls nothing else of the host's while it holds
  /// them.
  virtual void hold() = 0;
  virtual void release() = 0;
  /// Where the array with this address is now. Any other address stays itself.
  virtual std::byte *locate(std::byte *address) = 0;
};

/// A kernel with its grid and arguments checked and its entry point chosen.
/// Running it again allocates nothing. Its host arrays must stay where they
/// are.
class JTG_API Launch {
public:
  /// Uploads the host arrays, runs the kernel, waits, and reads back the host
  /// arrays that it writes. After a fault they are unchanged.
  void run() const;
  /// The same with arrays that move. It needs `Context::sharesHostMemory`.
  void run(ArrayOwner &owner) const;
  /// Queues the kernel, whose arrays must all be on the device. This thread's
  /// next wait reports a fault.
  void submit() const;

  /// Has each later `run` read the clock, for `lastCosts`.
  void keepCosts() const;
  RunCosts lastCosts() const;

  /// Changes the grid and arguments, reusing the launch's memory.
  void rebind(const Grid &grid, std::span<const Argument> arguments) const;
  template <ArgumentLike... Args>
  void rebind(const Grid &grid, Args &&...args) const {
    rebind(grid,
           std::array<Argument, sizeof...(Args)>{std::forward<Args>(args)...});
  }

  /// The entry point that runs, and the shape of its groups on the device.
  const Entry &entry() const;
  std::array<std::uint32_t, 3> groupSize() const;
  /// 1, unless its host arrays are too large for the device, or several devices
  /// share it. Such a launch cannot be measured, tuned or pinned.
  std::size_t countPieces() const;
  /// The names of the entry points that may run this launch on this device, in
  /// the kernel's order, whatever their advice.
  std::vector<std::string> legalEntries() const;
  /// Runs one of those from now on, until the next `rebind` or `tune`.
  void pinEntry(std::string_view name) const;

  /// Runs the kernel once to warm up and then `samples` times, and gives its
  /// times by the device's clock, shortest first. Each run starts from the host
  /// arrays, which stay as they are; buffers are written as usual.
  std::vector<Seconds> measure(std::size_t samples) const;
  /// Measures each legal entry point and group size, the runtime's own choice
  /// first. The winner runs from now on, in later processes too, for grids of
  /// about this size on this kind of device.
  Measurement tune(const TuningProgress &progress = {}) const;

private:
  friend class Kernel;
  explicit Launch(std::shared_ptr<detail::PreparedLaunch> state)
      : state(std::move(state)) {}

  std::shared_ptr<detail::PreparedLaunch> state;
};

/// A kernel that a device's driver has accepted. Copies share it.
class JTG_API Kernel {
public:
  const KernelInfo &info() const;

  Launch prepare(const Grid &grid, std::span<const Argument> arguments) const;
  template <ArgumentLike... Args>
  Launch prepare(const Grid &grid, Args &&...args) const {
    return prepare(grid, std::array<Argument, sizeof...(Args)>{
                             std::forward<Args>(args)...});
  }

  /// Prepares a launch and runs it once.
  template <typename... Args>
  void run(const Grid &grid, Args &&...args) const {
    prepare(grid, std::forward<Args>(args)...).run();
  }

private:
  friend class Context;
  explicit Kernel(std::shared_ptr<detail::LoadedKernel> state)
      : state(std::move(state)) {}

  std::shared_ptr<detail::LoadedKernel> state;
};

/// A point in a context's queue. Copies share it.
class JTG_API Event {
public:
  /// Whether the work before it has ended, well or not.
  bool isDone() const;
  /// Waits for the work before it, while other threads go on with the context.
  /// If that work faulted or printed, this is `Context::wait`.
  void wait() const;

private:
  friend class Context;
  explicit Event(std::shared_ptr<detail::Milestone> state)
      : state(std::move(state)) {}

  std::shared_ptr<detail::Milestone> state;
};

struct RecordOptions {
  /// The command that fuses neighbouring launches, such as `{"jtg",
  /// "compile"}`. Without one, each runs by itself.
  std::vector<std::string> compiler;
  /// The parameters that `Recording::set` will change. Naming them here spares
  /// the first call its planning.
  std::vector<std::string> variables;
};

/// Launches and copies that are queued again as one: a CUDA graph, or a Vulkan
/// command buffer. It keeps its buffers alive. Copies share it.
class JTG_API Recording {
public:
  void submit() const;
  /// Submits, and waits.
  void run() const;

  /// From the next replay on, each launch with a scalar parameter of this name
  /// gets `value` for it.
  void set(std::string_view name, const Scalar &value) const;
  /// The same for one parameter of one launch, by their positions.
  void set(std::size_t launch, std::size_t parameter,
           const Scalar &value) const;
  /// The parameters that the first form would set.
  std::vector<Parameter> parametersNamed(std::string_view name) const;

  /// How many kernels a replay runs, now that some are fused.
  std::size_t countKernels() const;

private:
  friend class Context;
  explicit Recording(std::shared_ptr<detail::Script> state)
      : state(std::move(state)) {}

  std::shared_ptr<detail::Script> state;
};

/// An open device with one in-order queue. Copies share it. For several queues
/// on a device, open several contexts with `ContextOptions::ownQueue`.
class JTG_API Context {
public:
  /// Opens the best device that matches.
  explicit Context(const ContextOptions &options = {});
  /// Opens the best device that matches and can run `kernel`.
  explicit Context(const KernelInfo &kernel,
                   const ContextOptions &options = {});
  /// The same for a kernel, or for any variant of a fallback group. `name` is
  /// as for `Bundle::variants`.
  Context(const Bundle &bundle, std::string_view name,
          const ContextOptions &options = {});

  const DeviceInfo &device() const;
  /// Why it is this device.
  const Selection &selection() const;

  /// Loads a kernel, or the variant of a group that is best for this device. A
  /// kernel that is still loaded is not compiled again.
  Kernel load(const Bundle &bundle, std::string_view name = {}) const;

  /// A new buffer of zeros.
  Buffer allocate(ElementType type, std::size_t length) const;
  template <Element T>
  Buffer allocate(std::size_t length) const {
    return allocate(elementTypeOf<T>(), length);
  }
  /// A new buffer with a copy of `values`.
  Buffer upload(const HostArray &values) const;

  /// A new image with a copy of `texels`, or else of zeros.
  Image createImage(const ImageShape &shape,
                    const std::optional<HostArray> &texels = {}) const;

  /// A new array of zeros in host memory, which is pinned unless
  /// `ContextOptions::hostMemory` says otherwise.
  HostBuffer allocateHost(ElementType type, std::size_t length) const;
  template <Element T>
  HostBuffer allocateHost(std::size_t length) const {
    return allocateHost(elementTypeOf<T>(), length);
  }
  /// Gives the driver the memory that is kept for reuse.
  void trim() const;
  /// Whether kernels use host arrays in place, where that is safe.
  bool sharesHostMemory() const;

  /// A buffer in another CUDA library's memory. `owner` is released once the
  /// buffer is gone and its queued work is done.
  Buffer wrap(ElementType type, std::uint64_t deviceAddress, std::size_t length,
              std::shared_ptr<void> owner = {}) const;
  /// Later work here waits for what the CUDA stream holds now.
  void waitForStream(std::uintptr_t stream) const;
  /// Later work in the CUDA stream waits for what is queued here now.
  void signalStream(std::uintptr_t stream) const;

  /// Waits for all queued work, and throws the first fault of this thread's.
  void wait() const;
  /// Waits for all queued work, and takes the faults that any thread has yet to
  /// hear of.
  [[nodiscard]] std::vector<Error> drain() const;
  /// The end of what is queued so far.
  Event mark() const;

  /// Calls `work`, and records its calls of `Launch::submit` and `copyFrom`,
  /// each with the arguments that it has then. Nothing runs.
  Recording record(const std::function<void()> &work,
                   const RecordOptions &options = {}) const;

  /// Calls `work`, which submits launches or copies buffers, waits, and gives
  /// the time that they took by the device's clock. What other threads queue
  /// meanwhile counts too.
  Seconds time(const std::function<void()> &work) const;

private:
  Buffer allocateUninitialized(ElementType type, std::size_t length) const;

  std::shared_ptr<detail::Session> session;
};

/// A fault goes to the thread that queued the launch. While this lives, the
/// thread's calls count as those of a task instead, so a task that moves
/// between threads keeps its faults. The caller numbers its tasks, below 2^63.
class JTG_API OnBehalfOf {
public:
  explicit OnBehalfOf(std::uint64_t task);
  OnBehalfOf(const OnBehalfOf &) = delete;
  ~OnBehalfOf();

private:
  std::uint64_t saved;
};

/// While this lives, the thread's long calls ask `isInterrupted` every few
/// milliseconds. If that gives true, the call throws the error `interrupted`. A
/// kernel on the `cpu` back end then stops, and what it writes may be partly
/// written. No other device can be stopped: its work goes on, and keeps what it
/// uses until it ends.
class JTG_API Interruptible {
public:
  enum class Reach : std::uint8_t {
    CpuKernels,
    /// Waits for a device too, which then take a few microseconds longer.
    Waits,
  };

  explicit Interruptible(std::function<bool()> isInterrupted,
                         Reach reach = Reach::CpuKernels);
  Interruptible(const Interruptible &) = delete;
  ~Interruptible();

private:
  std::function<bool()> isInterrupted;
  const std::function<bool()> *outer;
  bool outerEndsWaits;
};

struct Diagnosis {
  /// One for each stage. Those after a failure are `SKIPPED`.
  std::vector<Receipt> receipts;
  std::optional<Error> failure;
};

/// A diagnostic run: it opens a context, runs the kernel or group once, and
/// closes it. A failure is part of the result, and is not thrown.
JTG_API Diagnosis diagnose(const Bundle &bundle, std::string_view name,
                           const Grid &grid,
                           std::span<const Argument> arguments,
                           ContextOptions options = {});

} // namespace jtg

#endif // JTG_RUNTIME_H
