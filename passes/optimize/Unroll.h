#ifndef JTG_PASSES_OPTIMIZE_UNROLL_H
#define JTG_PASSES_OPTIMIZE_UNROLL_H

#include "passes/Builder.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

/// Whether the counter is an `i32` with a step of 1.
bool countsByOnes(scf::ForOp loop);

/// Where such a loop has fewer than `turns`, a power of two, left.
Value endOfWholeBatches(CodeBuilder &b, scf::ForOp loop, unsigned turns);

/// Copies an op of a loop's body for one of the turns that run together.
using TurnCopier =
    function_ref<void(CodeBuilder &, Operation &, unsigned turn, IRMapping &)>;

/// Puts a loop of `factor` turns at a time, a power of two, before `loop`,
/// which keeps the rest. Only an `i32` loop that counts by ones is changed.
/// Upstream's unrolling is wrong where the bounds lie 2^31 or more apart.
void unroll(scf::ForOp loop, unsigned factor, TurnCopier copy = {});

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_UNROLL_H
