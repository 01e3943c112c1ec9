#include "passes/analysis/Footprint.h"

#include "passes/analysis/IndexAnalysis.h"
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

/// For an index such as `i / w * w + i % w`, whose parts range analysis takes
/// to be unrelated. It is unknown unless they add up to multiples of the ids.
static Range rangeOfRejoined(Value index, IndexAnalysis &indices,
                             RangeAnalysis &ranges) {
  auto isRemainder = [&](SymbolId id) {
    return indices[id].kind == Symbol::Remainder && !indices[id].launch;
  };
  Polynomial form = indices.formOf(index);
  if (form.allSymbols(std::not_fn(isRemainder)))
    return {};
  while (form.isModest() && !form.allSymbols(std::not_fn(isRemainder)))
    form = form.substitute([&](SymbolId id) {
      ArrayRef<Polynomial> operands = indices[id].operands;
      return isRemainder(id)
                 ? operands[0] - operands[1] * Polynomial::symbol(id - 1)
                 : Polynomial::symbol(id);
    });

  LaunchAlgebra &algebra = ranges.getAlgebra();
  Range sum{algebra.constant(0), algebra.constant(0), {}};
  for (const auto &[ids, coefficient] : form.collect(
           [&](SymbolId id) { return indices[id].kind == Symbol::GlobalId; })) {
    if (ids.size() > 1 || !indices.isFixedAtLaunch(coefficient))
      return {};
    ExprAttr one = algebra.constant(1);
    Range id = ids.empty() ? Range{one, one, {}}
                           : ranges.idsOfPiece(indices[ids[0]].dimension);
    ExprAttr stride = indices.toLaunchExpr(coefficient);
    ExprAttr first = algebra.mul(id.low, stride);
    ExprAttr last = algebra.mul(id.high, stride);
    sum.low = algebra.add(sum.low, algebra.min(first, last));
    sum.high = algebra.add(sum.high, algebra.max(first, last));
  }
  // A form equals its value only where that fits an `int`.
  bool fits =
      ranges.assume(algebra.lessEqual(algebra.constant(INT32_MIN), sum.low),
                    sum.assumptions) &&
      ranges.assume(algebra.lessEqual(sum.high, algebra.constant(INT32_MAX)),
                    sum.assumptions);
  return fits ? sum : Range();
}

/// Of the indices in the root that `access` may reach.
static Range reachOf(AccessOpInterface access, IndexAnalysis &indices,
                     RangeAnalysis &ranges) {
  // A CPU merges its threads' atomic totals into the array from its start.
  Value array = withoutMembers(access.getMemory());
  if (!isa<LoadOp, StoreOp>(access) ||
      access.getValueType() != elementTypeOf(access.getMemory().getType()))
    return {};

  LaunchAlgebra &algebra = ranges.getAlgebra();
  Block *where = access->getBlock();
  Range reach = rangeOfRejoined(access.getIndex(), indices, ranges);
  if (!reach.low)
    reach = ranges.rangeOf(access.getIndex(), where);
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
  IndexAnalysis indices(entry, Wrapping::Possible);
  Footprint footprint;
  entry.walk([&](AccessOpInterface access) {
    for (Value root : rootsOf(access.getMemory()).roots) {
      BlockArgument array = asParameter(root);
      if (!array || spaceOf(array.getType()) == Space::Local)
        continue;
      Window &window = footprint[array.getArgNumber()];
      if (window.anywhere)
        continue;
      Range reach = reachOf(access, indices, ranges);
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
