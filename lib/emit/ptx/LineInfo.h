// Lets a profiler show the user's source beside machine code.

#ifndef JTG_LIB_EMIT_PTX_LINEINFO_H
#define JTG_LIB_EMIT_PTX_LINEINFO_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// Gives each op of `module`, which is in the LLVM dialect, the debug location
/// of its innermost frame. PTX then has `.file` and `.loc`, and no more.
void addLineInfo(gpu::GPUModuleOp module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_LINEINFO_H
