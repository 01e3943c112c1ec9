// Keeps a long run of `else if`s, cases or early exits from lifting to as many
// nested branches. Drivers limit nesting, and most passes pay for its square.

#ifndef JTG_PASSES_STRUCTURE_CUTCHAINS_H
#define JTG_PASSES_STRUCTURE_CUTCHAINS_H

#include "mlir/IR/Region.h"

namespace mlir::jtg {

/// Where twice `length` branches are open at once, makes all paths meet after
/// `length` of them. The meeting block switches on where each was going:
///
///   if (a) A else if (b) B else REST
///     ->   if (a) A else if (b) B else go = true;  if (go) REST
///
/// Gives whether it changed anything, or fails if `body` still nests too deep.
FailureOr<bool> cutChains(Region &body, unsigned length);

/// Refuses `op` if `depth` branches and loops around it are too many.
LogicalResult verifyNesting(Operation *op, unsigned depth);

} // namespace mlir::jtg

#endif // JTG_PASSES_STRUCTURE_CUTCHAINS_H
