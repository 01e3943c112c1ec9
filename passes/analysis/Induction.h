// How an index moves from one turn of a counted loop to the next.

#ifndef JTG_PASSES_ANALYSIS_INDUCTION_H
#define JTG_PASSES_ANALYSIS_INDUCTION_H

#include "passes/Builder.h"

namespace mlir::jtg {

/// `index` is `start + counter * stride` in wrapping arithmetic, where neither
/// changes while the loop runs.
struct Progression {
  /// Empty where the counter is multiplied.
  std::optional<int32_t> stride;
};

/// Nothing unless `index` moves evenly.
std::optional<Progression> progressionOf(Value index, scf::ForOp loop);

/// Computes such an `index` for a turn that may never run.
Value indexInTurn(CodeBuilder &b, Value index, scf::ForOp loop, Value counter);

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INDUCTION_H
