// The state behind a `Launch`: the stages from PREPARE to READBACK.

#ifndef JTG_RUNTIME_LAUNCH_PREPAREDLAUNCH_H
#define JTG_RUNTIME_LAUNCH_PREPAREDLAUNCH_H

#include "runtime/memory/Staging.h"
#include "runtime/planning/Mapping.h"
#include "runtime/session/ImageMemory.h"
#include "runtime/session/LoadedKernel.h"

namespace jtg::detail {

[[noreturn]] void refuse(const Parameter &parameter, std::string blocker,
                         std::string_view problem);

void requireSuits(const Argument &argument, const Parameter &parameter);

class Segment;
class SplitLaunch;

class PreparedLaunch {
public:
  explicit PreparedLaunch(std::shared_ptr<LoadedKernel> loaded);
  ~PreparedLaunch();

  void prepare(const Grid &grid, std::span<const Argument> arguments);
  void run(ArrayOwner *arrayOwner = nullptr);
  void submit();

  // For recordings.
  /// One that keeps the arguments and the entry point that this has now.
  std::unique_ptr<PreparedLaunch> freeze() const;
  /// Prepares it for arguments that other launches have taken, and keep alive.
  void adopt(const LaunchFacts &given);
  /// Holds from the next `reconsider` on.
  void setScalar(std::size_t index, std::uint64_t bits) {
    facts.bindings[index].bits = bits;
  }
  void reconsider() { chooseEntry(loaded->tuning.find(facts.global)); }
  void recordIn(Segment &segment);
  /// Tells the session that it is about to be queued.
  void announce() { session.watch(loaded->watches[chosen], accesses); }
  /// Queues it without a receipt, and gives the number of its dispatches.
  std::uint64_t queue() { return submitParts(&backend::Function::submit); }
  const LaunchFacts &getFacts() const { return facts; }

  // InPieces.cpp: for a `SplitLaunch`, which has one of these on each device.
  /// Takes the arguments without giving its host arrays any memory.
  void outline(const Grid &grid, std::span<const Argument> arguments);
  /// Chooses the first entry point from `position` on that can run in pieces,
  /// in groups of that size if one is given and the kernel cannot tell.
  void chooseForPieces(std::size_t position, const Extent *groupSize);
  const Staging &getStaging() const { return staging; }
  bool overwrites(std::uint32_t parameter) const {
    return guard.overwrites(entry().guard, parameter);
  }
  /// `bindings` stand in for its own. The piece starts and ends between groups.
  void queuePiece(const Piece &piece, std::vector<Binding> &bindings);
  std::size_t countPieces() const;

  // Entries.cpp
  std::vector<std::string> listLegalEntries();
  void pinEntry(std::string_view name);

  // Measure.cpp
  std::vector<Seconds> measure(std::size_t samples);
  Measurement tune(const TuningProgress &progress);

  const Entry &entry() const { return kernel.entries[chosen]; }
  /// Of the first dispatch.
  const Mapping &mapping() const { return dispatches.front().mapping; }

  const std::shared_ptr<LoadedKernel> loaded;
  Session &session;
  /// Of the last run, where they are kept.
  std::optional<RunCosts> costs;

private:
  /// What becomes of them in a run.
  enum class HostArrays : std::uint8_t { Refused, Kept, Updated };

  /// One of the chosen entry point's.
  struct Dispatch {
    const Entry *code = nullptr;
    Mapping mapping;
    backend::Function *function = nullptr;
    /// Not 0 only in a piece, whose groups end at the mapping's count.
    Extent firstGroup{};
    /// Whether the function holds the first part of the grid.
    bool bound = false;
  };

  /// Why an entry point does not run.
  struct Obstacle {
    enum class Kind : std::uint8_t {
      None,
      OtherTarget,
      Vectorized,
      Guard,
      Advice,
      Grid,
      Limit,
    };
    Kind kind = Kind::None;
    /// The condition or advice that is false.
    std::uint32_t step = 0;
    /// The limit that it exceeds.
    std::exception_ptr error;

    explicit operator bool() const { return kind != Kind::None; }
  };

  // Arguments.cpp
  void takeArguments(std::span<const Argument> arguments);
  void takeArgument(std::uint32_t index, const Argument &argument);
  void takeDefault(std::uint32_t index, const HiddenParameter &hidden);
  void takeSingle(std::uint32_t index, const HostArray &value);
  backend::Argument valueOf(const Slot &slot, const Extent &groupOffset) const;

  // ImageArguments.cpp
  void takeImage(std::uint32_t index, const Argument &argument);
  void requireImagesReady(bool hostImagesAllowed) const;
  void uploadImages() const;
  void downloadImages() const;
  /// The value of a slot for an image's size or format.
  std::int64_t propertyOf(const Slot &slot) const;

  // Entries.cpp
  /// Takes the setting if it is legal, or else the first entry point that is
  /// legal and advised.
  void chooseEntry(const Setting *tuned);
  void chooseByDefault();
  /// Plans what depends on the entry point.
  void adoptEntry();
  /// Chooses it unless there is an obstacle. With no group size, the runtime
  /// picks one.
  Obstacle tryEntry(std::size_t position, const Extent *groupSize = nullptr,
                    bool heedsAdvice = false);
  Obstacle checkSteps(const Extent &localSize, bool heedsAdvice);
  Obstacle planDispatch(std::size_t index, const Extent *groupSize,
                        bool heedsAdvice);
  void checkLimits(const Dispatch &dispatch,
                   const backend::FunctionLimits &limits) const;
  Obstacle allocateScratch();
  std::string explain(const Entry &entry, const Obstacle &obstacle) const;

  // InPieces.cpp
  /// Gives the host arrays memory, or else splits the launch.
  void placeOrSplit(const Grid &grid, std::span<const Argument> arguments);
  void runPieces();
  /// `what` completes "cannot ...".
  void requireWhole(const char *what) const;

  // Measure.cpp
  std::vector<Setting> listSettings();
  void runTimed();

  void listAccesses();
  void requirePrepared() const;
  void requireReady(bool hostArraysAllowed) const;
  bool borrowsArrays() const;
  void uploadArrays(HostArrays use);
  void downloadArrays();
  void bind(HostArrays use);
  /// Calls `visit` with the group offset of each part of the grid.
  template <typename Visit>
  void forEachPart(const Dispatch &dispatch, const Visit &visit) const;
  backend::Dispatch partOf(const Dispatch &dispatch, const Extent &groupOffset);
  void bindPart(Dispatch &dispatch, const Extent &groupOffset);
  std::uint64_t submitParts(void (backend::Function::*submit)());
  void invoke();
  /// Calls `afterWait` between the kernel's end and the copies, if it is set.
  void readBack(const std::function<void()> &afterWait = {});

  const KernelInfo &kernel;
  LaunchFacts facts;
  /// By parameter: a buffer, kept alive, or the memory of a vector or struct
  /// that is passed by value.
  std::vector<std::shared_ptr<Allocation>> buffers;
  struct BoundImage {
    std::shared_ptr<ImageMemory> memory;
    /// Set where the caller gave a `HostImage`.
    std::optional<HostArray> host;
  };
  std::map<std::uint32_t, BoundImage> images;
  /// To the buffers and images that outlast the launch.
  std::vector<Access> accesses;
  Staging staging;
  /// Set where it runs in pieces.
  std::unique_ptr<SplitLaunch> split;
  /// Set during a run with arrays that move.
  ArrayOwner *owner = nullptr;
  GuardEvaluator guard;
  GuardEvaluator hazardGuard;
  /// Each is made when its entry point is first tried.
  std::map<const Entry *, std::unique_ptr<backend::Function>> functions;
  std::vector<Dispatch> dispatches{1};
  /// A recording shares these. They hold nothing between launches.
  std::vector<std::shared_ptr<Allocation>> scratch;
  /// For each entry point before the default choice.
  std::vector<Obstacle> obstacles;
  std::vector<backend::Argument> slotValues;
  /// Those of `prepare`, until a run counts them.
  RunCosts::Part allocations;
  std::size_t chosen = 0;
  bool isTuned = false;
  /// Whether this run does its checks first, and then writes in place.
  bool runsDry = false;
  /// Whether the last `prepare` succeeded.
  bool ready = false;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_LAUNCH_PREPAREDLAUNCH_H
