// The state behind a `Recording`.

#ifndef JTG_RUNTIME_CORE_SCRIPT_H
#define JTG_RUNTIME_CORE_SCRIPT_H

#include "runtime/core/LoadedKernel.h"

#include <set>

namespace jtg::detail {

class Script {
public:
  explicit Script(std::shared_ptr<Session> session)
      : session(std::move(session)) {}
  ~Script();

  void addLaunch(std::shared_ptr<LoadedKernel> kernel, const Entry &entry,
                 const backend::Dispatch &dispatch);
  void addCopy(const backend::Memory &to, std::size_t toOffset,
               const backend::Memory &from, std::size_t fromOffset,
               std::size_t bytes);
  /// Of the launch or copy that was added last. A copy has no watch.
  void addAccesses(Watch *watch, std::span<const Access> accesses) {
    commands.push_back({watch, {accesses.begin(), accesses.end()}});
  }
  void keep(std::shared_ptr<Allocation> allocation) {
    allocations.insert(std::move(allocation));
  }

  /// Hands the steps to the driver; none may be added after it.
  void seal();
  void submit();

  const std::shared_ptr<Session> session;

private:
  struct Launched {
    std::shared_ptr<LoadedKernel> kernel;
    const Entry *entry;
    /// Bound once, and by nobody else.
    std::unique_ptr<backend::Function> function;
  };

  struct Command {
    Watch *watch;
    std::vector<Access> accesses;
  };

  std::vector<Command> commands;
  std::set<std::shared_ptr<Allocation>> allocations;
  std::vector<Launched> launches;
  std::vector<std::function<void()>> steps;
  std::function<void()> allSteps;
  std::unique_ptr<backend::Replay> replay;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_SCRIPT_H
