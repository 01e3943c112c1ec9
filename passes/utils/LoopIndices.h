// Moves the arithmetic of an index out of a loop.

#ifndef JTG_PASSES_UTILS_LOOPINDICES_H
#define JTG_PASSES_UTILS_LOOPINDICES_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// Whether plain arithmetic gives `value` from what is defined outside `loop`.
bool isInvariant(Value value, scf::ForOp loop);
/// The same, where it may also use the loop's counter.
bool followsCounter(Value value, scf::ForOp loop);

/// Whether each iteration loads `x[a[k]]` from two parameters.
bool gathers(scf::ForOp loop);

/// Moves the arithmetic of an invariant value to before the loop.
void hoist(Value value, scf::ForOp loop, RewriterBase &rewriter);
/// Computes a value that follows the counter, for another value of that.
Value valueAt(CodeBuilder &b, Value value, scf::ForOp loop, Value counter);

} // namespace mlir::jtg

#endif // JTG_PASSES_UTILS_LOOPINDICES_H
