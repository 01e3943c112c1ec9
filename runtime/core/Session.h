// The state behind a `Context`, and the objects that live in it.

#ifndef JTG_RUNTIME_CORE_SESSION_H
#define JTG_RUNTIME_CORE_SESSION_H

#include "runtime/core/Faults.h"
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
  /// Its place in `Session::watched`, if it has been launched since they were
  /// last read.
  std::optional<std::size_t> pending;
};

/// One thread's launches of one entry point, whose reports have not been read.
struct Pending {
  Watch *watch;
  Caller caller;
  /// The watch's record, or a copy of it once another thread has taken it over.
  const backend::Memory *record;
  std::size_t offset = 0;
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

  /// Note whether the queue holds work.
  void markBusy() { busy = true; }
  void markIdle() { busy = false; }
  /// Comes before the calls of `watch` for one command or recording.
  void beginCommand();
  /// Notes a launch that is about to be queued.
  void watch(Watch &watch, std::span<const Access> accesses);
  std::span<const Pending> watched() const { return pending; }
  /// Whether `settle` has kept something for the caller's next delivery.
  bool hasReports() const { return faults.isOwed() || !printed.empty(); }

  /// Prints what launches have printed since the last call, and throws the
  /// caller's first fault.
  void deliverReports();
  /// Empties the queue, then does the same.
  void wait();
  /// `wait`, as a READBACK stage of its own.
  void waitAsStage();
  /// Empties the queue before something that it uses is destroyed. Reports are
  /// kept for the next delivery.
  void settle();
  /// Waits, and gives the faults that have not been delivered to any thread.
  std::vector<Error> drain();

  Faults faults;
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
  void collectFault(std::size_t position);
  void setAside(std::size_t position);

  std::recursive_mutex mutex;
  bool busy = false;
  std::vector<Pending> pending;
  Caller lastCaller = 0;
  /// The copies of records, by their place in `pending`, and then an empty one.
  std::unique_ptr<backend::Memory> savedRecords;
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
  bool isHostBuffer = false;
  /// Host memory that the device cannot reach by itself.
  bool isPageable = false;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_SESSION_H
