// Which values may differ between the work-items of one group.
//
// Ids and atomics start a difference. It spreads through operands, through the
// results of branches and loops whose condition differs, and through private
// arrays. A load from shared memory at one index gives every work-item the same
// value, since anything else would be a data race.

#ifndef JTG_PASSES_ANALYSIS_VALUES_UNIFORMITY_H
#define JTG_PASSES_ANALYSIS_VALUES_UNIFORMITY_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

class Uniformity {
public:
  explicit Uniformity(KernelOp kernel);

  /// The innermost branch or loop around `op` that the work-items of a group
  /// may not all take the same way, or null.
  Operation *divergentAncestor(Operation *op) const;

  bool isDivergent(Value value) const { return divergent.contains(value); }

private:
  bool anyDivergent(ValueRange values) const;
  bool isDivergentControl(Operation *op) const;
  bool hasDivergentResults(Operation *op) const;
  void visit(Operation *op);

  KernelOp kernel;
  DenseSet<Value> divergent;
  /// The private arrays whose contents differ.
  DenseSet<Value> divergentContents;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_VALUES_UNIFORMITY_H
