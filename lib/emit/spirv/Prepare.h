// Rewrites the device form until every op has a Vulkan instruction.

#ifndef JTG_LIB_EMIT_SPIRV_PREPARE_H
#define JTG_LIB_EMIT_SPIRV_PREPARE_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/Error.h"

namespace mlir::jtg {

/// Functions without a body that stand for specialization constants.
namespace device_query {
inline constexpr StringLiteral fusesFloat = "jtg.fuses_f32";
inline constexpr StringLiteral fusesDouble = "jtg.fuses_f64";
inline constexpr StringLiteral watchesLoops = "jtg.watches_loops";
inline constexpr StringLiteral loopWatch = "jtg.loop_watch";
} // namespace device_query

/// Replaces the float ops that Vulkan lacks or does loosely with calls, and
/// copies in what is called. An `arith.divf`, `math.sqrt`, `math.rsqrt` or
/// `math.fma` that is left means the device's own. Then makes kernels with
/// loops check that the driver ran them to their end.
llvm::Error linkSupport(gpu::GPUModuleOp module);

/// Spells out, in simpler ops, what Vulkan has no instruction for or leaves
/// undefined for some operands.
void expandOps(gpu::GPUModuleOp module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_SPIRV_PREPARE_H
