// Turns the inlined copies of a helper back into one function.

#ifndef JTG_PASSES_LOWER_OUTLINEHELPERS_H
#define JTG_PASSES_LOWER_OUTLINEHELPERS_H

#include "dialects/utils/Helpers.h"

namespace mlir::jtg {

/// Makes a function of each helper that `function` has many like copies of, and
/// gives those. One may have any number of results, and a `jtg.exit` in it ends
/// the thread.
SmallVector<func::FuncOp> outlineHelpers(FunctionOpInterface function);

} // namespace mlir::jtg

#endif // JTG_PASSES_LOWER_OUTLINEHELPERS_H
