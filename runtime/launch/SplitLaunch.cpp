#include "runtime/launch/SplitLaunch.h"

#include "runtime/launch/PieceRun.h"
#include "runtime/support/Text.h"

#include <thread>

namespace jtg::detail {

constexpr const char *remedy =
    "split the arrays yourself; docs/large-data.md says what jtg can split";

SplitLaunch::SplitLaunch(PreparedLaunch &launch) : members{&launch} {
  std::vector<std::byte *> byParameter = launch.getStaging().listRegionStarts();
  for (std::uint32_t i = 0; i < byParameter.size(); ++i) {
    if (!byParameter[i])
      continue;
    std::size_t region =
        std::ranges::find(starts, byParameter[i]) - starts.begin();
    if (region == starts.size())
      starts.push_back(byParameter[i]);
    problem.arrays.push_back(
        {i, region, launch.loaded->info.parameterAt(i).written});
  }
  problem.regionCount = starts.size();
}

static std::optional<std::string> findObstacle(const PreparedLaunch &launch) {
  if (!launch.loaded->info.entries.back().footprint)
    return "the kernel has raw code, or comes from an older compiler";
  if (!launch.session.device().takesWindows())
    return concat("the back end of ", launch.session.info().label(),
                  " runs only whole launches");
  return std::nullopt;
}

std::unique_ptr<SplitLaunch> SplitLaunch::toFit(PreparedLaunch &launch,
                                                const Error &refusal) {
  std::unique_ptr<SplitLaunch> split(new SplitLaunch(launch));
  std::optional<std::string> reason = findObstacle(launch);
  if (!reason)
    reason = split->planAtFirst();
  if (!reason)
    return split;
  ErrorDetails details = refusal.details();
  details.summary += ", and the launch cannot run in pieces: " + *reason;
  details.help = remedy;
  throw Error(std::move(details));
}

std::unique_ptr<SplitLaunch>
SplitLaunch::overAllDevices(PreparedLaunch &launch, const Grid &grid,
                            std::span<const Argument> arguments) {
  std::unique_ptr<SplitLaunch> split(new SplitLaunch(launch));
  LoadedKernel &kernel = *launch.loaded;
  const auto &sessions = launch.session.others;
  std::optional<std::string> reason = findObstacle(launch);
  for (std::size_t i = 0; i < sessions.size() && !reason; ++i) {
    if (i == kernel.others.size())
      kernel.others.push_back(
          LoadedKernel::get(sessions[i], kernel.bundle, kernel.original));
    auto &other = split->others.emplace_back(
        sessions[i]->make<PreparedLaunch>(kernel.others[i]));
    split->members.push_back(other.get());
    other->outline(grid, arguments);
    reason = findObstacle(*other);
  }
  if (!reason) {
    split->chooseEntries(0, nullptr);
    if (std::ranges::all_of(std::array{0U, 1U, 2U}, [&](std::uint32_t d) {
          return launch.getFacts().global[d] <= granuleOf(split->problem, d);
        }))
      return nullptr;
    reason = split->planAtFirst();
  }
  if (!reason)
    return split;
  throw Error({.kind = ErrorKind::Invocation,
               .blocker = "launch-not-splittable",
               .summary = concat(sessions.size() + 1,
                                 " devices cannot share the launch: ", *reason),
               .help = concat("use a context with one device, or ", remedy)});
}

void SplitLaunch::chooseEntries(std::size_t position, const Extent *groupSize) {
  // Enough to hide the latency of memory.
  constexpr std::uint64_t itemsOfUnit = 2048;
  problem.members.clear();
  for (PreparedLaunch *launch : members) {
    const KernelInfo &kernel = launch->loaded->info;
    launch->chooseForPieces(std::min(position, kernel.entries.size() - 1),
                            groupSize);
    problem.members.push_back({&kernel, &*launch->entry().footprint,
                               &launch->getFacts(),
                               launch->mapping().localSize});
    problem.itemsToFill = std::max(
        problem.itemsToFill, launch->getFacts().computeUnits * itemsOfUnit);
  }
}

std::optional<std::string> SplitLaunch::planAtFirst() {
  usualRoom = countRoom();
  return planWithin(usualRoom);
}

std::optional<std::string> SplitLaunch::planWithin(std::uint64_t room) {
  // An optimization may have hidden an index that the last entry point shows,
  // and smaller groups allow smaller pieces.
  constexpr Extent row{32, 1, 1};
  constexpr Extent single{1, 1, 1};
  const std::pair<std::size_t, const Extent *> attempts[] = {
      {0, nullptr},
      {SIZE_MAX, nullptr},
      {0, &row},
      {0, &single},
      {SIZE_MAX, &single}};
  problem.room = room;
  problem.inFlight = countWantedInFlight();
  std::string reason;
  for (auto [position, groupSize] : attempts) {
    chooseEntries(position, groupSize);
    for (const PieceProblem::Member &member : problem.members)
      if (member.kernel->observesGroup &&
          member.localSize != problem.members.front().localSize)
        return "the kernel would see different groups on them, since the "
               "launch has no local size";
    std::variant outcome = planPieces(problem);
    if (auto *found = std::get_if<PiecePlan>(&outcome)) {
      plan = std::move(*found);
      return std::nullopt;
    }
    reason = std::get<std::string>(std::move(outcome));
  }
  return reason;
}

/// Other processes may have some of it, which only an allocation shows.
std::uint64_t SplitLaunch::countRoom() const {
  std::uint64_t least = UINT64_MAX;
  for (const PreparedLaunch *launch : members) {
    const Pool &pool = launch->session.memory;
    std::uint64_t all = launch->session.info().globalMemoryBytes;
    if (pool.budget != 0)
      all = std::min(all, pool.budget);
    least = std::min(least, all - std::min(all, pool.countBytesInUse()));
  }
  return least;
}

/// One piece goes up, one runs, one comes down, and one is about to go. But a
/// thread fills pinned memory at a fraction of the link's rate.
std::size_t SplitLaunch::countWantedInFlight() const {
  constexpr std::size_t stages = 4;
  constexpr std::size_t mostThreads = 12;
  const PreparedLaunch &first = *members.front();
  auto isPinned = [&](const PieceProblem::Array &array) {
    const Binding &binding = first.getFacts().bindings[array.parameter];
    return first.session.transfers.findPinned(
               {starts[array.region] + binding.offset, binding.bytes}) !=
           nullptr;
  };
  if (members.size() == 1 && std::ranges::all_of(problem.arrays, isPinned))
    return stages;
  return std::clamp(std::thread::hardware_concurrency() / members.size(),
                    stages, mostThreads);
}

void SplitLaunch::describePlan(Fields &fields) const {
  std::vector<std::string> resident;
  for (const PieceProblem::Array &array : problem.arrays)
    if (plan.regions[array.region].isResident)
      resident.push_back(
          members.front()->loaded->info.parameterAt(array.parameter).name);
  const std::string prefix = "runtime.backend.prepare.piece.";
  fields[prefix + "count"] = concat(plan.count);
  fields[prefix + "dimension"] = concat(plan.dimension);
  fields[prefix + "inFlight"] = concat(plan.inFlight);
  fields[prefix + "deviceBytes"] = concat(plan.countDeviceBytes());
  fields[prefix + "resident"] = join(resident, ",");
}

RunCosts SplitLaunch::run() {
  const PreparedLaunch &first = *members.front();
  const Journal &journal = first.session.journal;
  const KernelInfo &kernel = first.loaded->info;
  std::optional<PieceRun> pieces;
  auto allocate = [&] {
    try {
      pieces.emplace(members, problem, plan, starts);
    } catch (const Error &error) {
      if (!isForLackOfRoom(error))
        throw;
      // The pool rounds sizes up, so a little less is often enough.
      std::uint64_t less = plan.countDeviceBytes() / 4 * 3;
      if (planWithin(std::min(countRoom(), less)))
        throw;
    }
  };
  journal.run(
      Stage::Invoke, &kernel,
      [&] {
        if (problem.room != usualRoom)
          planWithin(usualRoom);
        while (!pieces)
          allocate();
        pieces->runAll();
      },
      [&](Receipt &receipt) {
        receipt.fields["runtime.kernel.entry"] = first.entry().name;
        describePlan(receipt.fields);
        pieces->describe(receipt.fields);
      });
  journal.run(
      Stage::Readback, &kernel, [&] { pieces->finish(); }, [](Receipt &) {});
  return pieces->costs();
}

} // namespace jtg::detail
