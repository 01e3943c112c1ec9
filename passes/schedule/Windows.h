// Gives all work-items the same loop, where each has a window of one length.
//
//   for (k = i; k < i + n; k++) f(k)          for (t = 0; t < n; t++) f(i + t)
//   for (k = max(i - 1, 0); k <= i + 1; k++)  for (t = 0; t < 3; t++)
//     f(k)                                      if (i - 1 + t >= 0) f(i - 1 +
//     t)

#ifndef JTG_PASSES_SCHEDULE_WINDOWS_H
#define JTG_PASSES_SCHEDULE_WINDOWS_H

#include "passes/Builder.h"

namespace mlir::jtg {

/// Tells whether it changed a loop. The guard keeps the ends from wrapping.
bool countWindows(KernelOp entry);

/// Puts the body of `loop` in a branch on what `test` computes at its top.
scf::IfOp restrictBody(scf::ForOp loop,
                       function_ref<Value(CodeBuilder &)> test);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WINDOWS_H
