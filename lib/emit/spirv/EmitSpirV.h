// The emitters whose way leads through SPIR-V.

#ifndef JTG_LIB_EMIT_SPIRV_EMITSPIRV_H
#define JTG_LIB_EMIT_SPIRV_EMITSPIRV_H

#include "jtg/Manifest.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// A validated SPIR-V 1.5 module for Vulkan 1.2.
::jtg::Module emitVulkanSpirV(gpu::GPUModuleOp module);

/// A SPIR-V 1.2 module for OpenCL, with OpenCL C's calling convention.
::jtg::Module emitOpenClSpirV(gpu::GPUModuleOp module);

/// The Vulkan module as Metal Shading Language 2.3.
::jtg::Module emitMetal(gpu::GPUModuleOp module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_SPIRV_EMITSPIRV_H
