#include "passes/analysis/accesses/Footprint.h"

#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/integers/IndexAnalysis.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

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

/// The values of a symbol that the launch does not fix, in one piece.
static Range rangeOfSymbol(const Symbol &symbol, Block *where,
                           RangeAnalysis &ranges) {
  if (symbol.kind == Symbol::GlobalId)
    return ranges.idsOfPiece(symbol.dimension);
  auto loop = dyn_cast_if_present<scf::ForOp>(symbol.loop);
  if (symbol.kind != Symbol::Iteration || !loop ||
      !loop->isAncestor(where->getParentOp()) ||
      getConstantIntValue(loop.getStep()) != 1)
    return {};
  LaunchAlgebra &algebra = ranges.getAlgebra();
  Range first = ranges.rangeOf(loop.getLowerBound(), loop->getBlock());
  Range counter = ranges.rangeOf(loop.getInductionVar(), loop.getBody());
  addAssumptions(counter.assumptions, first.assumptions);
  return {algebra.constant(0), algebra.sub(counter.high, first.low),
          counter.assumptions};
}

static bool hasRemainder(const Polynomial &form, IndexAnalysis &indices) {
  return !form.allSymbols([&](SymbolId id) {
    return indices[id].kind != Symbol::Remainder || indices[id].launch;
  });
}

/// Of a sum of multiples of ids and loop counters. Index analysis finds one in
/// arithmetic on longs, and in `i / w * w + i % w`, whose parts range analysis
/// takes to be unrelated.
static Range rangeOfForm(Polynomial form, Block *where, IndexAnalysis &indices,
                         RangeAnalysis &ranges) {
  while (form.isModest() && hasRemainder(form, indices))
    form = form.substitute([&](SymbolId id) {
      ArrayRef<Polynomial> operands = indices[id].operands;
      Polynomial itself = Polynomial::symbol(id);
      return hasRemainder(itself, indices)
                 ? operands[0] - operands[1] * Polynomial::symbol(id - 1)
                 : itself;
    });

  LaunchAlgebra &algebra = ranges.getAlgebra();
  ExprAttr one = algebra.constant(1);
  Range sum{algebra.constant(0), algebra.constant(0), {}};
  for (const auto &[symbols, coefficient] :
       form.collect([&](SymbolId id) { return !indices[id].launch; })) {
    if (symbols.size() > 1)
      return {};
    Range axis = symbols.empty()
                     ? Range{one, one, {}}
                     : rangeOfSymbol(indices[symbols[0]], where, ranges);
    addAssumptions(sum.assumptions, axis.assumptions);
    ExprAttr stride = indices.toLaunchExpr(coefficient);
    ExprAttr first = algebra.mul(axis.low, stride);
    ExprAttr last = algebra.mul(axis.high, stride);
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
  if (access.getValueType() != elementTypeOf(access.getMemory().getType()))
    return {};
  LaunchAlgebra &algebra = ranges.getAlgebra();
  Block *where = access->getBlock();
  Range reach = ranges.rangeOf(access.getIndex(), where);
  if (Polynomial form = indices.formOf(access.getIndex());
      !reach.low || !reach.high || hasRemainder(form, indices))
    if (Range exact = rangeOfForm(form, where, indices, ranges); exact.low)
      reach = exact;

  Value array = withoutMembers(access.getMemory());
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
  for (Operation *inner = access; !isa<KernelOp>(inner->getParentOp());
       inner = inner->getParentOp())
    if (Operation *branch = inner->getParentOp(); isa<scf::IfOp>(branch))
      reach = ranges.unlessRuledOut(reach, factsOnEntry(inner->getBlock()),
                                    branch->getBlock());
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
