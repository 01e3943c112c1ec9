// The state behind a `Kernel`: the stages from LOWER to LOAD.

#ifndef JTG_RUNTIME_SESSION_LOADEDKERNEL_H
#define JTG_RUNTIME_SESSION_LOADEDKERNEL_H

#include "runtime/planning/Tuning.h"
#include "runtime/session/Session.h"

namespace jtg::detail {

class LoadedKernel {
public:
  /// The LOWER, COMPILE and LOAD stages, or the kernel if it is still loaded.
  static std::shared_ptr<LoadedKernel>
  get(const std::shared_ptr<Session> &session, const Bundle &bundle,
      const KernelInfo &original);

  LoadedKernel(std::shared_ptr<Session> session, Bundle bundle,
               const KernelInfo &original, const KernelInfo &info)
      : session(std::move(session)), bundle(std::move(bundle)),
        original(original), info(info) {}
  ~LoadedKernel();

  /// A function for an entry point or a follower. One that is given back may
  /// still be queued, and is used again.
  std::unique_ptr<backend::Function> takeFunction(const Entry &entry);
  void giveBack(const Entry &entry,
                std::unique_ptr<backend::Function> function);
  /// Puts on disk whatever the driver has compiled since the last call.
  void saveBinary();

  const std::shared_ptr<Session> session;
  const Bundle bundle;
  const KernelInfo &original;
  /// That, or a promoted rewrite of it.
  const KernelInfo &info;
  const Module *module = nullptr;
  std::unique_ptr<backend::Program> program;
  std::vector<std::unique_ptr<backend::Memory>> tables;
  /// One for each entry point.
  std::vector<Watch> watches;
  Tuning tuning;
  /// The same on each of the session's other devices, once a launch is shared.
  std::vector<std::shared_ptr<LoadedKernel>> others;

private:
  void compile();
  bool restore();
  std::string cacheKey() const;
  void loadMemory();
  void describeCompilation(Receipt &receipt) const;

  std::map<const Entry *, std::vector<std::unique_ptr<backend::Function>>>
      idleFunctions;
  std::string compilerLog;
  /// `off`, `driver`, `hit`, `miss`, or `rejected` by the driver.
  const char *diskCache = "off";
  std::string cacheProblem;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_SESSION_LOADEDKERNEL_H
