// The state behind a `Context`, and the objects that live in it.

#ifndef JTG_RUNTIME_SESSION_SESSION_H
#define JTG_RUNTIME_SESSION_SESSION_H

#include "runtime/memory/Transfers.h"
#include "runtime/session/Faults.h"
#include "runtime/session/OpenDevice.h"
#include "runtime/support/Store.h"
#include "runtime/tokens/Tokens.h"

#include <atomic>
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

class Session : public std::enable_shared_from_this<Session> {
public:
  static std::shared_ptr<Session> create(const ContextOptions &options,
                                         Variants variants,
                                         bool diagnostic = false);
  ~Session();

  /// Whether an object's destructor may wait for the queue.
  enum class Ending : std::uint8_t { Quick, Waits };

  /// Makes an object that holds the session, and something of its device.
  template <typename T, Ending ending = Ending::Quick, typename... Args>
  std::shared_ptr<T> make(Args &&...args) {
    return {new T(std::forward<Args>(args)...), [this](T *object) {
              discard({object, [](void *it) { delete static_cast<T *>(it); }},
                      ending);
            }};
  }

  /// Throws in a forked child that cannot use the device, as `lock` does.
  void requireUsable();
  /// Held for every call of the back end. Recursive, because releasing an
  /// object takes it too.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock();

  /// The same for a destructor, which `make` has found safe to run.
  [[nodiscard]] std::scoped_lock<std::recursive_mutex> lockToDestroy() {
    return std::scoped_lock(mutex);
  }

  /// Comes before `lock` in a timing which gives the lock up for a while, so
  /// that such timings end in the opposite order to their starts.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lockClock();

  /// The same as `lock` for a call that cannot be part of a recording. `what`
  /// completes "cannot ...".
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

  /// Comes before a call that would wait for the queue, so that the caller can
  /// interrupt that.
  void awaitQueue();
  /// The same for an upload.
  void awaitUpload(std::size_t bytes) {
    if (busy && device().uploadWaits(bytes))
      awaitQueue();
  }
  /// The time that `work` takes on the device.
  std::chrono::duration<double> time(const std::function<void()> &work);
  /// Follows an interrupted wait. Until `end` is reached, whatever is let go is
  /// set aside, since destroying it would wait again. It needs no lock.
  void leaveBehind(std::shared_ptr<backend::Marker> end);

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
  /// What the compiler has made of recorded launches.
  const Store fusions;
  const Tokens tokens;
  /// Those of `ContextOptions::otherDevices`. Only this one's launches use
  /// them.
  std::vector<std::shared_ptr<Session>> others;
  /// Set during `Context::record`.
  Script *recording = nullptr;
  std::map<const KernelInfo *, std::weak_ptr<LoadedKernel>> loaded;
  std::uint64_t compileCount = 0;
  std::uint64_t compileHitCount = 0;
  std::uint64_t invocationCount = 0;

private:
  using Discarded = std::unique_ptr<void, void (*)(void *)>;

  Session(const ContextOptions &options, Variants variants, bool diagnostic);

  // Lifetimes.cpp
  bool isLostToFork();
  static void destroy(Session *session);
  void discard(Discarded object, Ending ending);
  /// Null where there is nothing to wait for, or nobody could end the wait.
  std::unique_ptr<backend::Marker> markIfWaitsCanEnd();
  void catchUp(std::shared_ptr<backend::Marker> end);

  void collectReports();
  void collectText(const Watch &watch);
  void collectFault(std::size_t position);
  void setAside(std::size_t position);

  std::recursive_mutex mutex;
  std::recursive_mutex clockMutex;
  /// The last `platform::countForks` with which it could be used.
  std::atomic<unsigned> forks;
  /// The interrupted waits whose work has not ended.
  std::atomic<unsigned> leftBehind = 0;
  std::mutex discarding;
  std::vector<Discarded> discarded;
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

#endif // JTG_RUNTIME_SESSION_SESSION_H
