// The state behind a `Launch`: the stages from PREPARE to READBACK.

#ifndef JTG_RUNTIME_CORE_PREPAREDLAUNCH_H
#define JTG_RUNTIME_CORE_PREPAREDLAUNCH_H

#include "runtime/core/ImageMemory.h"
#include "runtime/core/LoadedKernel.h"
#include "runtime/core/Mapping.h"
#include "runtime/core/Staging.h"

namespace jtg::detail {

/// `int`, or `24-byte record`.
std::string spell(const ElementType &type);
[[noreturn]] void refuse(const Parameter &parameter, std::string blocker,
                         std::string_view problem);

class PreparedLaunch {
public:
  explicit PreparedLaunch(std::shared_ptr<LoadedKernel> loaded);
  ~PreparedLaunch();

  void prepare(const Grid &grid, std::span<const Argument> arguments);
  void run();
  void submit();

  // Measure.cpp
  std::vector<Seconds> measure(std::size_t samples);
  Measurement tune(const TuningProgress &progress);

  const Entry &entry() const { return kernel.entries[chosen]; }

  const std::shared_ptr<LoadedKernel> loaded;
  Session &session;
  Mapping mapping;

private:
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
  /// Takes the tuned setting if it suits, or else the first entry point that
  /// does.
  void chooseEntry(const Setting *tuned);
  /// The entry points before it would be slower on this device.
  std::size_t firstToTry() const;
  /// With no group size, the runtime chooses one.
  bool tryEntry(std::size_t entry, const Extent *groupSize = nullptr);
  void checkLimits(const backend::FunctionLimits &limits) const;

  // Measure.cpp
  std::vector<Setting> listSettings();

  void listAccesses();
  void requireReady(bool hostArraysAllowed) const;
  void bind(bool hostArraysAllowed);
  /// Calls `visit` with the group offset of each part of the grid.
  template <typename Visit>
  void forEachPart(const Visit &visit) const;
  backend::Dispatch dispatchOf(const Extent &groupOffset);
  void bindPart(const Extent &groupOffset);
  void recordIn(Script &script);
  void invoke();
  void readBack();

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
  GuardEvaluator guard;
  GuardEvaluator hazardGuard;
  /// One for each entry point, made when it is first chosen.
  std::vector<std::unique_ptr<backend::Function>> functions;
  std::vector<backend::Argument> slotValues;
  std::size_t chosen = 0;
  bool isTuned = false;
  /// Whether the last `prepare` succeeded.
  bool ready = false;
  /// Whether the function holds the first part of the grid.
  bool bound = false;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_PREPAREDLAUNCH_H
