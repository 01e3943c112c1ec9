// Rewrites of the device form that keep clear of the faults of Vulkan's
// drivers, and of Mesa's, whose compiler also builds OpenCL C.

#ifndef JTG_LIB_EMIT_WORKAROUNDS_SHIELDS_H
#define JTG_LIB_EMIT_WORKAROUNDS_SHIELDS_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// Keeps a long row of checks from nesting deeper than llvmpipe can follow.
void flattenExits(gpu::GPUModuleOp module);

/// How deep Mesa nests the branches and loops of the deepest kernel.
unsigned nestingOf(gpu::GPUModuleOp module);

/// Reshapes the loops whose results llvmpipe would get wrong.
void leaveLoopsAtTop(gpu::GPUModuleOp module);

enum class Frontend : std::uint8_t { OpenCl, Vulkan };

/// Gives every function a last argument, an `i32` that is zero, and with it
/// hides the values that drivers optimize wrongly.
void shieldFromDrivers(gpu::GPUModuleOp module, Frontend frontend);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_WORKAROUNDS_SHIELDS_H
