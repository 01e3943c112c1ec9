// Makes polynomials in `double` cheaper on NVIDIA GPUs.

#ifndef JTG_LIB_EMIT_PTX_COEFFICIENTS_H
#define JTG_LIB_EMIT_PTX_COEFFICIENTS_H

#include "llvm/IR/Module.h"

namespace mlir::jtg {

/// Moves the constants of each `fma` of doubles to constant memory. An
/// instruction holds only the high word of a double, so ptxas builds any other
/// with two moves before each use. One in memory takes one load, which it lifts
/// out of loops. Run this after the optimizer, which needs to see the values.
void storeCoefficients(llvm::Module &module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_COEFFICIENTS_H
