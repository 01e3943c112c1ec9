// Launches and copies that the driver keeps, to queue them again as one.

#ifndef JTG_RUNTIME_LAUNCH_SEGMENT_H
#define JTG_RUNTIME_LAUNCH_SEGMENT_H

#include "runtime/session/LoadedKernel.h"

namespace jtg::detail {

/// Its owner waits for the queue before it destroys one.
class Segment {
public:
  Segment() = default;
  Segment(const Segment &) = delete;
  ~Segment();

  void addLaunch(std::shared_ptr<LoadedKernel> kernel, const Entry &entry,
                 const backend::Dispatch &dispatch);
  void addCopy(std::function<void()> queue) {
    steps.push_back(std::move(queue));
  }
  /// Hands the steps to the driver; none may be added after it.
  void seal(backend::Device &device);
  /// Gives the number of its dispatches.
  std::size_t submit() const;

private:
  struct Launched {
    std::shared_ptr<LoadedKernel> kernel;
    const Entry *entry;
    /// Bound once, and by nobody else.
    std::unique_ptr<backend::Function> function;
  };

  std::vector<Launched> launches;
  std::vector<std::function<void()>> steps;
  std::function<void()> allSteps;
  std::unique_ptr<backend::Replay> replay;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_LAUNCH_SEGMENT_H
