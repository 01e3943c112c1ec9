// A launch over host arrays that runs in pieces: to fit a device's memory, or
// on several devices. A piece runs the entry point's own code on some of its
// groups. Each of its arrays has the usual length, and an offset that may be
// negative, so that the few elements which it touches fall in a small block.

#ifndef JTG_RUNTIME_LAUNCH_SPLITLAUNCH_H
#define JTG_RUNTIME_LAUNCH_SPLITLAUNCH_H

#include "runtime/launch/PreparedLaunch.h"
#include "runtime/planning/PiecePlan.h"

namespace jtg::detail {

class SplitLaunch {
public:
  /// For a launch whose arrays `refusal` has denied memory. If that cannot be
  /// helped, it throws the same error with the reason.
  static std::unique_ptr<SplitLaunch> toFit(PreparedLaunch &launch,
                                            const Error &refusal);
  /// Null if the grid has only one group.
  static std::unique_ptr<SplitLaunch>
  overAllDevices(PreparedLaunch &launch, const Grid &grid,
                 std::span<const Argument> arguments);

  /// The stages INVOKE and READBACK. It holds memory only while it runs.
  RunCosts run();

  std::size_t countPieces() const { return plan.count; }
  void describePlan(Fields &fields) const;

private:
  explicit SplitLaunch(PreparedLaunch &launch);

  void chooseEntries(std::size_t position, const Extent *groupSize);
  /// These give the reason if there is no plan.
  std::optional<std::string> planAtFirst();
  std::optional<std::string> planWithin(std::uint64_t room);
  std::uint64_t countRoom() const;
  std::size_t countWantedInFlight() const;

  /// The caller's own, and then `others`.
  std::vector<PreparedLaunch *> members;
  std::vector<std::shared_ptr<PreparedLaunch>> others;
  /// Of each region, on the host.
  std::vector<std::byte *> starts;
  /// What the devices had to spare when the launch was prepared.
  std::uint64_t usualRoom = 0;
  PieceProblem problem;
  PiecePlan plan;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_LAUNCH_SPLITLAUNCH_H
