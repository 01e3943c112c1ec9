// Has the compiler make one kernel of neighbouring launches. passes/fusion is
// the other half, and describes the request.

#ifndef JTG_RUNTIME_RECORDING_FUSER_H
#define JTG_RUNTIME_RECORDING_FUSER_H

#include "runtime/launch/PreparedLaunch.h"

namespace jtg::detail {

/// A launch of a recording.
struct RecordedLaunch {
  /// Among the recording's launches, from 0.
  std::size_t number;
  std::unique_ptr<PreparedLaunch> launch;
  /// By parameter: whether its value may change between replays.
  std::vector<bool> isVariable;
  /// Whether one has changed since it chose its entry point.
  bool hasChanged = false;
};

using Neighbours = std::span<RecordedLaunch *const>;

/// A parameter of a fused kernel: that of a launch, or else a size of its grid.
struct FusedArgument {
  const PreparedLaunch *launch = nullptr;
  std::optional<std::size_t> parameter;
  std::uint32_t size = 0;

  Binding binding() const {
    return parameter ? launch->getFacts().bindings[*parameter]
                     : Binding{.bits = size};
  }
};

class FusedLaunch {
public:
  FusedLaunch(std::shared_ptr<LoadedKernel> kernel,
              std::vector<FusedArgument> arguments)
      : launch(std::move(kernel)), arguments(std::move(arguments)) {}

  std::size_t countParts() const {
    return launch.loaded->info.fusion->launches;
  }
  /// Takes the arguments that `parts` have now, and tells whether it can stand
  /// for them. Only launches that cannot fault are fused, so no fault changes.
  bool follow(Neighbours parts);

  PreparedLaunch launch;

private:
  std::vector<FusedArgument> arguments;
  LaunchFacts facts;
  GuardEvaluator guard;
};

class Fuser {
public:
  Fuser(Session &session, std::vector<std::string> compiler)
      : session(session), compiler(std::move(compiler)) {}

  /// Fuses the first two of `launches`, or more. Otherwise it gives null, and
  /// says why.
  std::unique_ptr<FusedLaunch> fuse(Neighbours launches, std::string &obstacle);

private:
  /// A bundle, or the reason that there is none.
  struct Answer {
    std::optional<Bundle> bundle;
    std::string obstacle;

    std::size_t countFused() const {
      return bundle ? bundle->manifest().kernels.front().fusion->launches : 1;
    }
  };

  static Answer decode(std::string_view stored);
  Answer ask(Neighbours launches);
  std::optional<Answer> recall(const std::string &key);
  std::string compile(const std::string &request,
                      const std::string &format) const;

  Session &session;
  std::vector<std::string> compiler;
  std::map<std::string, Answer> answers;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_RECORDING_FUSER_H
