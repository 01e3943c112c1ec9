// A prepared launch's part in a split one.

#include "runtime/launch/SplitLaunch.h"
#include "runtime/support/Override.h"
#include "runtime/support/Text.h"

namespace jtg {
namespace detail {

/// Such arguments tie a launch to their device.
static bool liesOnDevice(const Argument &argument) {
  return std::holds_alternative<Buffer>(argument) ||
         std::holds_alternative<Image>(argument) ||
         std::holds_alternative<HostImage>(argument);
}

void PreparedLaunch::placeOrSplit(const Grid &grid,
                                  std::span<const Argument> arguments) {
  split.reset();
  if (!session.others.empty() && staging.anyParameter() && !facts.isEmpty() &&
      std::ranges::none_of(arguments, liesOnDevice)) {
    staging.outline(facts.bindings);
    split = SplitLaunch::overAllDevices(*this, grid, arguments);
    if (split)
      return;
  }
  try {
    staging.place(session.memory, facts.bindings);
  } catch (const Error &error) {
    if (!isForLackOfRoom(error) || !session.device().takesWindows())
      throw;
    staging.outline(facts.bindings);
    if (!facts.isEmpty())
      split = SplitLaunch::toFit(*this, error);
  }
}

void PreparedLaunch::outline(const Grid &grid,
                             std::span<const Argument> arguments) {
  takeArguments(arguments);
  resolveGrid(grid, kernel, session.info(), facts);
  staging.outline(facts.bindings);
}

void PreparedLaunch::chooseForPieces(std::size_t position,
                                     const Extent *groupSize) {
  obstacles.clear();
  isTuned = false;
  Obstacle obstacle;
  for (; position < kernel.entries.size(); ++position) {
    if (!kernel.entries[position].footprint)
      continue;
    obstacle = tryEntry(position, groupSize, /*heedsAdvice=*/true);
    if (!obstacle)
      return adoptEntry();
  }
  if (obstacle.error)
    std::rethrow_exception(obstacle.error);
  throw localDoesNotDivide(facts);
}

void PreparedLaunch::queuePiece(const Piece &piece,
                                std::vector<Binding> &bindings) {
  Dispatch &dispatch = dispatches.front();
  Dispatch part = dispatch;
  part.bound = false;
  for (std::size_t a = 0; a < 3; ++a) {
    std::uint32_t dimension = entry().axes[a].dimension;
    std::uint32_t size = dispatch.mapping.groupSize[a];
    part.firstGroup[a] = piece.first[dimension] / size;
    part.mapping.groupCount[a] = (piece.end[dimension] - 1) / size + 1;
  }
  Override onlyThese(dispatch, part);
  Override inWindows(facts.bindings, bindings);
  queue();
}

void PreparedLaunch::runPieces() {
  auto start = std::chrono::steady_clock::now();
  session.journal.run(
      Stage::Bind, &kernel,
      [&] {
        requireReady(/*hostArraysAllowed=*/true);
        session.awaitQueue();
        session.markBusy();
        uploadImages();
      },
      [](Receipt &) {});
  ++session.invocationCount;
  RunCosts spent = split->run();
  session.journal.guard(Stage::Readback, [&] { downloadImages(); });
  // Its copies and kernels overlap, so their times cannot be told apart.
  spent.wait = std::chrono::steady_clock::now() - start;
  if (costs)
    costs = spent;
}

std::size_t PreparedLaunch::countPieces() const {
  return split ? split->countPieces() : 1;
}

void PreparedLaunch::requireWhole(const char *what) const {
  if (split)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "launch-is-split",
                 .summary = concat("cannot ", what, " a launch that runs in ",
                                   split->countPieces(), " pieces"),
                 .help = "use one device, and arrays that fit its memory"});
}

} // namespace detail

std::size_t Launch::countPieces() const {
  auto lock = state->session.lock();
  return state->countPieces();
}

} // namespace jtg
