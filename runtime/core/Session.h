// The state behind a `Context`, and the objects that live in it.

#ifndef JTG_RUNTIME_CORE_SESSION_H
#define JTG_RUNTIME_CORE_SESSION_H

#include "runtime/core/Selection.h"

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

class Session {
public:
  Session(const ContextOptions &options, const KernelInfo *kernel);
  ~Session();

  /// Held for every call of the back end. Recursive, because releasing an
  /// object takes it too.
  [[nodiscard]] std::scoped_lock<std::recursive_mutex> lock() {
    return std::scoped_lock(mutex);
  }

  backend::Device &device() const { return *open.device; }
  const DeviceInfo &info() const { return open.info; }

  /// Note whether the queue holds work, and a launch that may report.
  void markBusy() { busy = true; }
  void markIdle() { busy = false; }
  void watch(Watch &watch);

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
  const std::filesystem::path dumpFolder;
  const OpenDevice open;
  /// What an empty array points to.
  const std::unique_ptr<backend::Memory> placeholder;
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

/// The memory of a `Buffer`.
struct Allocation {
  Allocation(std::shared_ptr<Session> owner, std::size_t bytes);
  ~Allocation();

  std::shared_ptr<Session> session;
  std::unique_ptr<backend::Memory> memory;
};

/// The state behind a `Kernel`.
class LoadedKernel {
public:
  /// The LOWER, COMPILE and LOAD stages, or the kernel if it is still loaded.
  static std::shared_ptr<LoadedKernel>
  get(const std::shared_ptr<Session> &session, const Bundle &bundle,
      const KernelInfo &info);

  LoadedKernel(std::shared_ptr<Session> session, Bundle bundle,
               const KernelInfo &info)
      : session(std::move(session)), bundle(std::move(bundle)), info(info) {}
  ~LoadedKernel();

  const std::shared_ptr<Session> session;
  const Bundle bundle;
  const KernelInfo &info;
  const Module *module = nullptr;
  std::unique_ptr<backend::Program> program;
  std::vector<std::unique_ptr<backend::Memory>> tables;
  /// One for each entry point.
  std::vector<Watch> watches;

private:
  void compile();
  void loadMemory();
  void describeCompilation(Receipt &receipt) const;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_SESSION_H
