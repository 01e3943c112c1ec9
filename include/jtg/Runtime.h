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
} // namespace detail

/// What stands for one parameter: a number, a vector or span, a `Buffer`, a
/// `LocalArray` or `byValue(record)`.
template <typename T>
concept ArgumentLike = std::constructible_from<Argument, T>;

/// A kernel with its grid and arguments checked and its entry point chosen.
/// Running it again allocates nothing. Its host arrays must stay where they
/// are.
class JTG_API Launch {
public:
  /// Uploads the host arrays, runs the kernel, waits, and reads back the host
  /// arrays that it writes. After a fault they are unchanged.
  void run() const;
  /// Queues the kernel, whose arrays must all be on the device. The context's
  /// next wait reports a fault.
  void submit() const;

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

/// An open device with one in-order queue. Copies share it.
class JTG_API Context {
public:
  /// Opens the best device that matches.
  explicit Context(const ContextOptions &options = {});
  /// Opens the best device that matches and can run `kernel`.
  explicit Context(const KernelInfo &kernel,
                   const ContextOptions &options = {});

  const DeviceInfo &device() const;

  /// `name` is as for `Bundle::kernel`. A kernel that is still loaded is not
  /// compiled again.
  Kernel load(const Bundle &bundle, std::string_view name = {}) const;

  /// A new buffer of zeros.
  Buffer allocate(ElementType type, std::size_t length) const;
  template <Element T>
  Buffer allocate(std::size_t length) const {
    return allocate(elementTypeOf<T>(), length);
  }
  /// A new buffer with a copy of `values`.
  Buffer upload(const HostArray &values) const;

  /// Waits for all queued work, and throws its first fault.
  void wait() const;

  /// Calls `work`, which submits launches or copies buffers, waits, and gives
  /// the time that they took by the device's clock.
  std::chrono::duration<double> time(const std::function<void()> &work) const;

private:
  Buffer allocateUninitialized(ElementType type, std::size_t length) const;

  std::shared_ptr<detail::Session> session;
};

} // namespace jtg

#endif // JTG_RUNTIME_H
