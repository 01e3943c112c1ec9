#include "passes/analysis/Footprint.h"

#include "passes/analysis/ValueFlow.h"

namespace mlir::jtg {

/// The runtime evaluates each for every piece.
static constexpr size_t mostEnds = 64;

/// Adds `end`, unless one of `ends` always lies as far out.
static void addEnd(SmallVectorImpl<ExprAttr> &ends, ExprAttr end,
                   function_ref<bool(ExprAttr, ExprAttr)> covers) {
  if (llvm::any_of(ends, [&](ExprAttr other) { return covers(other, end); }))
    return;
  llvm::erase_if(ends, [&](ExprAttr other) { return covers(end, other); });
  ends.push_back(end);
}

/// Of the indices in the root that `access` may reach.
static Range reachOf(AccessOpInterface access, RangeAnalysis &ranges) {
  // A CPU merges its threads' atomic totals into the array from its start.
  Value array = withoutMembers(access.getMemory());
  if (!isa<LoadOp, StoreOp>(access) ||
      access.getValueType() != elementTypeOf(access.getMemory().getType()))
    return {};

  LaunchAlgebra &algebra = ranges.getAlgebra();
  Block *where = access->getBlock();
  Range reach = ranges.rangeOf(access.getIndex(), where);
  while (auto slice = array.getDefiningOp<SliceOp>()) {
    if (!reach.low || !reach.high) {
      reach = ranges.rangeOf(slice.getLength(), where);
      reach.low = algebra.constant(0);
      reach.high = algebra.add(reach.high, -1);
    }
    Range offset = ranges.rangeOf(slice.getOffset(), where);
    addAssumptions(reach.assumptions, offset.assumptions);
    // One that starts past its source is empty.
    auto clamped = [&](ExprAttr start) {
      return algebra.max(start, algebra.constant(0));
    };
    reach.low = algebra.add(reach.low, clamped(offset.low));
    reach.high = algebra.add(reach.high, clamped(offset.high));
    array = withoutMembers(slice.getSource());
  }
  return rootsOf(array).whole ? reach : Range();
}

std::optional<Footprint> footprintOf(KernelOp entry) {
  if (entry.getThreads() || contains<RawOp, CopyAsyncOp>(entry))
    return std::nullopt;
  RangeAnalysis ranges = RangeAnalysis::ofPiece(entry);
  LaunchAlgebra &algebra = ranges.getAlgebra();
  Footprint footprint;
  entry.walk([&](AccessOpInterface access) {
    for (Value root : rootsOf(access.getMemory()).roots) {
      BlockArgument array = asParameter(root);
      if (!array || spaceOf(array.getType()) == Space::Local)
        continue;
      Window &window = footprint[array.getArgNumber()];
      if (window.anywhere)
        continue;
      Range reach = reachOf(access, ranges);
      if (!reach.low || !reach.high ||
          window.lows.size() + window.highs.size() >= 2 * mostEnds) {
        window = {.anywhere = access};
        continue;
      }
      addEnd(window.lows, reach.low, [&](ExprAttr a, ExprAttr b) {
        return algebra.alwaysLessEqual(a, b);
      });
      addEnd(window.highs, reach.high, [&](ExprAttr a, ExprAttr b) {
        return algebra.alwaysLessEqual(b, a);
      });
      for (ExprAttr condition : reach.assumptions)
        addEnd(window.assumptions, condition,
               [&](ExprAttr a, ExprAttr b) { return algebra.implies(a, b); });
    }
  });
  return footprint;
}

} // namespace mlir::jtg
