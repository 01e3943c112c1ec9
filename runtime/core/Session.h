// The state behind a `Context`, and the objects that live in it.

#ifndef JTG_RUNTIME_CORE_SESSION_H
#define JTG_RUNTIME_CORE_SESSION_H

#include "runtime/core/Selection.h"
#include "runtime/core/Store.h"
#include "runtime/core/Transfers.h"
#include "runtime/evidence/Tokens.h"

#include <mutex>

namespace jtg::detail {

/// Where the launches of one entry point leave their first fault and their
/// text.
struct Watch {
  const KernelInfo *kernel = nullptr;
  const Entry *entry = nullptr;
  /// Each is null if the entry point has no slot for it.
  std::unique_ptr<backend::Memory> record;
  std::unique_ptr<backend::Memory> printBuffer;
  /// Whether it has been launched since they were last read.
  bool pending = false;
};

/// Zeroes a fault record, or as much of a print buffer: its header, and more.
void clearReport(backend::Device &device, const backend::Memory &record);

class Session {
public:
  Session(const ContextOptions &options, Variants variants,
          bool diagnostic = false);
  ~Session();

  /// Held for every call of the back end. Recursive, because releasing an
  /// object takes it too.
  [[nodiscard]] std::scoped_lock<std::recursive_mutex> lock() {
    return std::scoped_lock(mutex);
  }

  /// The same for a call that cannot be part of a recording. `what` completes
  /// "cannot ...".
  [[nodiscard]] std::unique_lock<std::recursive_mutex>
  lockLive(const char *what);

  backend::Device &device() const { return *open.device; }
  const DeviceInfo &info() const { return open.info; }

  /// Note whether the queue holds work, and a launch that may report.
  void markBusy() { busy = true; }
  void markIdle() { busy = false; }
  void watch(Watch &watch);
  /// The watches that have not been read since their last launch.
  std::span<Watch *const> watched() const { return pending; }
  /// Whether `settle` has kept something for the next delivery.
  bool hasReports() const { return firstFailure || !printed.empty(); }

  /// Prints what launches have printed since the last call, and throws their
  /// first fault.
  void deliverReports();
  /// Empties the queue, then does the same.
  void wait();
  /// `wait`, as a READBACK stage of its own.
  void waitAsStage();
  /// Empties the queue before something that it uses is destroyed. Reports are
  /// kept for the next delivery.
  void settle();

  Journal journal;
  const OpenDevice open;
  /// The id of the provider of host memory.
  const std::string hostMemory;
  Pool memory;
  /// Pinned blocks for the runtime's own use.
  Pool pinned;
  Transfers transfers;
  const Store binaries;
  const Store tunings;
  const Tokens tokens;
  /// Set during `Context::record`.
  Script *recording = nullptr;
  std::map<const KernelInfo *, std::weak_ptr<LoadedKernel>> loaded;
  std::uint64_t compileCount = 0;
  std::uint64_t compileHitCount = 0;
  std::uint64_t invocationCount = 0;

private:
  void collectReports();
  void collectText(const Watch &watch);
  void collectFault(const Watch &watch);

  std::recursive_mutex mutex;
  bool busy = false;
  std::vector<Watch *> pending;
  std::optional<Error> firstFailure;
  std::string printed;
  std::function<void(std::string_view)> print;
};

/// The memory of a `Buffer` or `HostBuffer`.
struct Allocation {
  Allocation(std::shared_ptr<Session> session, Pool::Block memory,
             std::shared_ptr<void> owner = {})
      : session(std::move(session)), memory(std::move(memory)),
        owner(std::move(owner)) {}
  ~Allocation();

  std::shared_ptr<Session> session;
  Pool::Block memory;
  /// Keeps another library's memory alive.
  std::shared_ptr<void> owner;
  /// Host memory that the device cannot reach by itself.
  bool isPageable = false;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_SESSION_H
