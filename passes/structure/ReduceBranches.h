// Simplifies a control-flow graph so that it lifts to plain branches and loops.
// Upstream's canonicalizer is no substitute: it can hang on such a graph.

#ifndef JTG_PASSES_STRUCTURE_REDUCEBRANCHES_H
#define JTG_PASSES_STRUCTURE_REDUCEBRANCHES_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::jtg {

/// Leaves no unreachable block, no `cf.switch` and no `jtg.throw`.
void reduceBranches(FunctionOpInterface function);

/// Ends `function` at the builder's position, where control never arrives.
Operation *createUnreachedReturn(OpBuilder &builder, Location loc,
                                 FunctionOpInterface function);

} // namespace mlir::jtg

#endif // JTG_PASSES_STRUCTURE_REDUCEBRANCHES_H
