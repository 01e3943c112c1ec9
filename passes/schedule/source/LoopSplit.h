// Splits the body of a loop by what it carries.
//
//   for (j ...) { e = exp(in[j]); sum += e; out[j] = sum; if (e > 1) hits++; }
//
// - `e` is staged. It depends on no earlier iteration, so any thread can
//   compute it and leave it in local memory.
// - `hits` is a reduction that is exact in any order. Each thread sums its own
//   iterations. Under `fastMath`, a sum of floats counts as one too.
// - `sum` is ordered. One thread runs all of a work-item's iterations.
// - The store is an effect. It needs `sum`, which that thread hands on.

#ifndef JTG_PASSES_SCHEDULE_SOURCE_LOOPSPLIT_H
#define JTG_PASSES_SCHEDULE_SOURCE_LOOPSPLIT_H

#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/schedule/source/Source.h"

namespace mlir::jtg {

struct LoopSplit {
  /// Gives nothing if the iterations cannot run apart. For a product, a staged
  /// value must also not depend on one of its `sides`.
  static std::optional<LoopSplit> of(Source &source, scf::ForOp loop,
                                     ArrayRef<Side> sides = {});

  scf::ForOp loop;
  /// Null unless the loop's ends differ between work-items.
  Value isOwnIteration;
  /// Null if they do.
  ExprAttr iterations;
  Assumptions guard;

  /// The carried values, by position.
  SmallVector<std::pair<unsigned, AtomicKind>> reductions;
  SmallVector<unsigned> ordered;

  SetVector<Value> staged;
  /// The bits of the axes that each depends on, whatever the loop's ends do.
  DenseMap<Value, unsigned> axesOfStaged{0};
  /// The ops that the ordered part runs, and what it uses from before the loop.
  SetVector<Operation *> orderedOps;
  SetVector<Value> orderedInputs;
  SetVector<Value> handedOn;
  /// The accesses to arrays that the loop writes, in their order.
  SmallVector<Operation *> effects;
  bool effectsAreLate = false;
  /// What the other parts use from before the loop, and cannot recompute.
  SetVector<Value> broadcast;

  /// What all threads compute before the ordered part runs.
  SmallVector<Value> earlyValues() const;
  /// The loads that `values` need, and that wait for no other load.
  SmallVector<Value> firstLoadsOf(ArrayRef<Value> values) const;
};

/// The kind of update, if the loop's `position` is only ever combined with
/// terms by one operation, which may be regrouped.
std::optional<AtomicKind> reductionAt(scf::ForOp loop, unsigned position);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_SOURCE_LOOPSPLIT_H
