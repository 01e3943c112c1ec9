// Java's `Math.min` and `Math.max` of floats.

#ifndef JTG_LIB_EMIT_PTX_EXTREMA_H
#define JTG_LIB_EMIT_PTX_EXTREMA_H

#include "llvm/IR/Module.h"

namespace mlir::jtg {

/// PTX's `min` and `max` order the zeros as Java's do, so a test for NaN is all
/// that they lack; LLVM would test for zeros too. This must follow the
/// optimizer, which would turn them into ops that leave the zeros' order open.
void selectExtrema(llvm::Module &module, llvm::StringRef arch);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_EXTREMA_H
