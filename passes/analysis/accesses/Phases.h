// How barriers cut a group's run into phases.

#ifndef JTG_PASSES_ANALYSIS_ACCESSES_PHASES_H
#define JTG_PASSES_ANALYSIS_ACCESSES_PHASES_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

class Phases {
public:
  explicit Phases(KernelOp kernel);

  /// Whether `op` is, or holds, a barrier.
  bool waits(Operation *op) const { return waiting.contains(op); }

  /// Whether two work-items of a group may run `a` and `b` with no barrier
  /// between them.
  bool mayOverlap(Operation *a, Operation *b);

  /// The innermost loop of which they are then in the same iteration, or null.
  /// They are in the same iteration of the loops around it, too.
  Operation *loopInLockStep(Operation *a, Operation *b) const;

private:
  /// Barriers, and the kernel for its start.
  using Starts = llvm::SmallPtrSet<Operation *, 4>;
  Starts startsOf(Operation *op);
  bool walkBack(Operation *from, Starts &starts) const;

  DenseSet<Operation *> waiting;
  DenseMap<Operation *, Starts> known;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_ACCESSES_PHASES_H
