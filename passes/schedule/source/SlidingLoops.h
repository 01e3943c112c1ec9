// Gives all work-items the same loop, where each has a window of one length.
//
//   for (k = max(i - 1, 0); k <= i + 1; k++) f(k);
//
// becomes
//
//   for (t = 0; t < 3; t++) if (i - 1 + t >= 0) f(i - 1 + t);

#ifndef JTG_PASSES_SCHEDULE_SOURCE_SLIDINGLOOPS_H
#define JTG_PASSES_SCHEDULE_SOURCE_SLIDINGLOOPS_H

#include "passes/schedule/source/Domain.h"

namespace mlir::jtg {

/// Tells whether it changed a loop. The guard keeps the ends from wrapping.
bool countSlidingLoops(Domain &domain);

/// Puts the body of `loop` in a branch on what `test` computes at its top.
scf::IfOp restrictBody(scf::ForOp loop,
                       function_ref<Value(CodeBuilder &)> test);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_SOURCE_SLIDINGLOOPS_H
