// Rewrites a kernel so that one thread runs several work-items.

#ifndef JTG_PASSES_OPTIMIZE_JAM_H
#define JTG_PASSES_OPTIMIZE_JAM_H

#include "passes/optimize/LanePlan.h"

namespace mlir::jtg {

/// The body of `kernel`, which `plan` was made for, becomes
///
///   first = thread_id * width
///   if (every lane is in the grid, and they agree) all lanes in lock step
///   else for (id = first; ...) the body as it was
void jam(KernelOp kernel, const LanePlan &plan);

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_JAM_H
