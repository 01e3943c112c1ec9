// LLVM's optimizer, with far less of it for the code of a schedule, which is
// long and comes unrolled, vectorized and free of repeats.

#ifndef JTG_LIB_EMIT_PTX_OPTIMIZE_H
#define JTG_LIB_EMIT_PTX_OPTIMIZE_H

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::jtg {

/// On an LLVM function that a schedule wrote.
inline constexpr llvm::StringLiteral scheduledMark = "jtg-scheduled";

void optimizeForPtx(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_OPTIMIZE_H
