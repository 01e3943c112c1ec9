// Estimates of the instructions that code runs, for the thread's budget.

#ifndef JTG_LIB_EMIT_CPU_LANES_WEIGHT_H
#define JTG_LIB_EMIT_CPU_LANES_WEIGHT_H

#include "mlir/IR/Operation.h"

namespace mlir::jtg::cpu {

/// Of one pass through the regions of `op`, less the loops in them that count
/// their own.
int64_t weightInside(Operation *op);

/// Whether a loop is known to be so short that what surrounds it counts for it.
bool isBrief(Operation *loop);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_LANES_WEIGHT_H
