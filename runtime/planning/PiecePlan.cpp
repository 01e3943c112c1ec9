#include "runtime/planning/PiecePlan.h"

#include "runtime/support/Text.h"

#include <numeric>
#include <ranges>
#include <utility>

namespace jtg::detail {

/// Bounds the time that planning takes.
constexpr std::uint64_t mostPieces = 1 << 16;
/// Only the first piece's upload and the last one's download overlap nothing.
constexpr std::uint64_t roundsToHideEnds = 4;

static std::uint64_t divideUp(std::uint64_t a, std::uint64_t b) {
  return (a + b - 1) / b;
}

void ByteRange::cover(const ByteRange &other) {
  if (isEmpty())
    *this = other;
  else if (!other.isEmpty())
    *this = {std::min(begin, other.begin), std::max(end, other.end)};
}

Piece PiecePlan::pieceAt(std::size_t index) const {
  Piece piece{.end = global};
  piece.first[dimension] = index * step;
  piece.end[dimension] =
      std::min<std::uint64_t>((index + 1) * step, global[dimension]);
  return piece;
}

std::uint64_t PiecePlan::countDeviceBytes() const {
  std::uint64_t bytes = 0;
  for (const Region &region : regions)
    bytes += region.countDeviceBytes() * (region.isResident ? 1 : inFlight);
  return bytes;
}

std::uint64_t granuleOf(const PieceProblem &problem, std::uint32_t dimension) {
  std::uint64_t granule = 1;
  for (const PieceProblem::Member &member : problem.members)
    granule = std::lcm(granule, std::uint64_t{member.localSize[dimension]});
  return granule;
}

/// The same, also between the rows of a kernel that finds them as `id / width`.
static std::uint64_t granuleOfRows(const PieceProblem &problem,
                                   std::uint32_t dimension) {
  const PieceProblem::Member &member = problem.members.front();
  const std::vector<LaunchExpr> &steps = member.footprint->bounds.steps;
  GuardEvaluator values;
  values.evaluate(member.footprint->bounds, *member.kernel, *member.facts,
                  member.localSize);
  using Op = LaunchExpr::Op;
  std::uint64_t size = member.facts->global[dimension];
  std::uint64_t granule = granuleOf(problem, dimension);
  std::vector<bool> moves;
  for (auto [op, a, b] : steps) {
    bool isOperation = op >= Op::Add && op <= Op::LessEqual;
    moves.push_back(isOperation
                        ? moves[a] || moves[b]
                        : op == Op::Piece && std::cmp_equal(a, dimension));
    if (op != Op::FloorDiv || !moves[a] || moves[b])
      continue;
    if (std::uint64_t width = values.valueOf(b); width > 0 && width < size)
      granule = std::min(std::lcm(granule, width), size);
  }
  return granule;
}

static const Window *findWindow(const Footprint &footprint,
                                std::uint32_t parameter) {
  auto found =
      std::ranges::find(footprint.windows, parameter, &Window::parameter);
  return found == footprint.windows.end() ? nullptr : &*found;
}

/// An index outside the array faults before it touches anything.
static ByteRange bytesOf(const Window &window, const GuardEvaluator &steps,
                         const Binding &array) {
  auto hasValue = [&](std::uint32_t step) { return steps.hasValue(step); };
  auto values = std::views::transform(
      [&](std::uint32_t step) { return steps.valueOf(step); });
  if (window.lows.empty() || steps.findFalse(window.conditions) ||
      !std::ranges::all_of(window.lows, hasValue) ||
      !std::ranges::all_of(window.highs, hasValue))
    return {array.offset, array.offset + array.bytes};
  std::int64_t low =
      std::max<std::int64_t>(std::ranges::min(window.lows | values), 0);
  std::int64_t high = std::min(std::ranges::max(window.highs | values),
                               static_cast<std::int64_t>(array.length) - 1);
  if (low > high)
    return {};
  std::size_t element = array.bytes / array.length;
  return {array.offset + low * element, array.offset + (high + 1) * element};
}

static bool anyOverlap(std::vector<ByteRange> ranges) {
  std::erase_if(ranges, [](const ByteRange &range) { return range.isEmpty(); });
  std::ranges::sort(ranges, {}, &ByteRange::begin);
  return std::ranges::adjacent_find(ranges, [](const auto &a, const auto &b) {
           return b.begin < a.end;
         }) != ranges.end();
}

namespace {

/// Cuts along one dimension.
class Planner {
public:
  Planner(const PieceProblem &problem, std::uint32_t dimension,
          std::uint64_t granule)
      : problem(problem), global(problem.members.front().facts->global),
        dimension(dimension), granule(granule) {}

  /// Takes ever smaller pieces, until enough of them fit at once or they stop
  /// needing less.
  std::variant<PiecePlan, std::string> run() const {
    std::optional<PiecePlan> best;
    for (std::uint64_t count = countAtFirst();; count *= 2) {
      PiecePlan plan = cutInto(count);
      if (problem.members.size() > 1)
        for (std::size_t r = 0; r < plan.regions.size(); ++r)
          if (plan.regions[r].isWritten && plan.regions[r].isShared)
            return concat("each device would write its own copy of ",
                          describe(plan, r));

      if (fit(plan))
        return plan;
      if (best && plan.inFlight <= best->inFlight)
        return *std::move(best);
      bool isFinest = plan.step <= granule || count >= mostPieces;
      if (plan.inFlight == 0 && isFinest)
        return explainLackOfRoom(plan);
      if (isFinest)
        return plan;
      if (plan.inFlight != 0)
        best = std::move(plan);
    }
  }

private:
  std::uint64_t countAtFirst() const {
    double items = static_cast<double>(global[0]) * global[1] * global[2];
    auto devices = static_cast<double>(problem.members.size());
    return static_cast<std::uint64_t>(std::clamp(
        items / static_cast<double>(problem.itemsToFill), devices,
        devices * static_cast<double>(roundsToHideEnds * problem.inFlight)));
  }

  PiecePlan cutInto(std::uint64_t count) const {
    std::uint64_t size = global[dimension];
    std::uint64_t step = divideUp(divideUp(size, count), granule) * granule;
    PiecePlan plan{.global = global,
                   .dimension = dimension,
                   .step = static_cast<std::uint32_t>(std::min(step, size)),
                   .count = divideUp(size, step)};
    findWindows(plan);
    for (std::size_t r = 0; r < problem.regionCount; ++r)
      plan.regions.push_back(summarize(plan, r));
    return plan;
  }

  /// Any device may get any piece, and their entry points may differ.
  void findWindows(PiecePlan &plan) const {
    plan.windows.resize(plan.count * problem.arrays.size());
    GuardEvaluator steps;
    for (const PieceProblem::Member &member : problem.members) {
      LaunchFacts facts = *member.facts;
      auto next = plan.windows.begin();
      for (std::size_t piece = 0; piece < plan.count; ++piece) {
        facts.piece = plan.pieceAt(piece);
        steps.evaluate(member.footprint->bounds, *member.kernel, facts,
                       member.localSize);
        for (const PieceProblem::Array &array : problem.arrays) {
          if (const Window *window =
                  findWindow(*member.footprint, array.parameter))
            next->cover(
                bytesOf(*window, steps, facts.bindings[array.parameter]));
          ++next;
        }
      }
    }
  }

  PiecePlan::Region summarize(const PiecePlan &plan, std::size_t index) const {
    PiecePlan::Region region;
    std::vector<ByteRange> parts(plan.count);
    for (std::size_t a = 0; a < problem.arrays.size(); ++a) {
      if (problem.arrays[a].region != index)
        continue;
      region.isWritten |= problem.arrays[a].isWritten;
      for (std::size_t piece = 0; piece < plan.count; ++piece)
        parts[piece].cover(plan.windowsOf(piece)[a]);
    }
    for (const ByteRange &part : parts) {
      region.whole.cover(part);
      region.largest = std::max(region.largest, part.size());
    }
    region.isShared = anyOverlap(std::move(parts));
    return region;
  }

  /// Sets how many pieces fit at once, and tells whether that is enough.
  bool fit(PiecePlan &plan) const {
    std::size_t wanted = std::min<std::size_t>(
        problem.inFlight, divideUp(plan.count, problem.members.size()));
    for (plan.inFlight = wanted; plan.inFlight > 0; --plan.inFlight) {
      for (PiecePlan::Region &region : plan.regions)
        region.isResident =
            region.isShared &&
            (region.isWritten ||
             region.largest * plan.inFlight >= region.whole.size());
      if (plan.countDeviceBytes() <= problem.room)
        break;
    }
    return plan.inFlight == wanted;
  }

  std::string explainLackOfRoom(PiecePlan plan) const {
    plan.inFlight = 1;
    auto largest = std::ranges::max_element(
        plan.regions, {}, &PiecePlan::Region::countDeviceBytes);
    return concat("there is room for ", problem.room, " bytes, but ",
                  plan.count == 1 ? "its only work-group"
                                  : "even the smallest piece",
                  " needs ", plan.countDeviceBytes(), ", most of all for ",
                  describe(plan, largest - plan.regions.begin()));
  }

  /// Names a region's array, and says why pieces share it.
  std::string describe(const PiecePlan &plan, std::size_t index) const {
    const PieceProblem::Member &member = problem.members.front();
    std::string name;
    for (const PieceProblem::Array &array : problem.arrays) {
      const Window *window = findWindow(*member.footprint, array.parameter);
      if (array.region != index || !window)
        continue;
      std::string own =
          concat("'", member.kernel->parameterAt(array.parameter).name, "'");
      if (window->lows.empty())
        return concat(own, ", which may be used anywhere",
                      window->place.empty() ? "" : " at ", window->place);
      name = name.empty() ? own : concat(name, " (overlapping ", own, ")");
    }
    const PiecePlan::Region &region = plan.regions[index];
    return name +
           (region.isShared ? ", whose parts overlap between pieces" : "");
  }

  const PieceProblem &problem;
  Extent global;
  std::uint32_t dimension;
  std::uint64_t granule;
};

} // namespace

std::variant<PiecePlan, std::string> planPieces(const PieceProblem &problem) {
  std::optional<std::string> firstReason;
  // Rows usually lie along the last dimension.
  for (std::uint32_t dimension : {2, 1, 0}) {
    std::uint64_t granule = granuleOf(problem, dimension);
    bool isLastHope = dimension == 0 && !firstReason;
    if (problem.members.front().facts->global[dimension] <= granule &&
        !isLastHope)
      continue;
    std::variant outcome = Planner(problem, dimension, granule).run();
    if (const auto *reason = std::get_if<std::string>(&outcome)) {
      firstReason = firstReason.value_or(*reason);
      if (std::uint64_t ofRows = granuleOfRows(problem, dimension);
          ofRows != granule &&
          ofRows < problem.members.front().facts->global[dimension])
        outcome = Planner(problem, dimension, ofRows).run();
    }
    if (std::holds_alternative<PiecePlan>(outcome))
      return outcome;
  }
  return firstReason.value_or("");
}

} // namespace jtg::detail
