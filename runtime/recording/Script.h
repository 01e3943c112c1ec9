// The state behind a `Recording`.
//
// Its steps are grouped into kernels by fusion. Each run of those that never
// change is a segment, which the driver replays. A kernel with a variable is
// queued by itself between them, since a new value may also need another grid
// or entry point. The device works on what came before meanwhile.

#ifndef JTG_RUNTIME_RECORDING_SCRIPT_H
#define JTG_RUNTIME_RECORDING_SCRIPT_H

#include "runtime/launch/Segment.h"
#include "runtime/recording/Fuser.h"

#include <deque>
#include <set>

namespace jtg::detail {

class Script {
public:
  Script(std::shared_ptr<Session> session, const RecordOptions &options);
  ~Script();

  void addLaunch(std::unique_ptr<PreparedLaunch> launch);
  void addCopy(std::function<void()> queue, std::span<const Access> accesses);
  void keep(std::shared_ptr<Allocation> allocation) {
    allocations.insert(std::move(allocation));
  }

  /// No step may be added after it.
  void plan();
  void submit();

  /// The positions of a launch, and of one of its scalar parameters.
  using Place = std::pair<std::size_t, std::size_t>;
  std::vector<Place> placesNamed(std::string_view name) const;
  const Parameter &parameterAt(Place place) const;
  void set(std::span<const Place> places, const Scalar &value);
  std::size_t countKernels();

  const std::shared_ptr<Session> session;

private:
  struct Copy {
    /// The launches that come before it.
    std::size_t after;
    std::function<void()> queue;
    std::vector<Access> accesses;
  };

  /// A copy; or some launches, which one kernel may stand for.
  struct Step {
    const Copy *copy = nullptr;
    std::vector<RecordedLaunch *> parts;
    std::unique_ptr<FusedLaunch> fused;
    bool runsFused = false;
    /// Set for the last step of a segment.
    std::unique_ptr<Segment> segment;
    bool isVariable = false;
  };

  void addSteps(Neighbours run, std::vector<std::string> &findings);
  void recordSegments();
  void update(Step &step);
  std::size_t queue(Step &step);

  std::set<std::string> variables;
  Fuser fuser;
  std::set<std::shared_ptr<Allocation>> allocations;
  std::deque<RecordedLaunch> launches;
  std::vector<Copy> copies;
  std::vector<Step> steps;
  bool isPlanned = false;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_RECORDING_SCRIPT_H
