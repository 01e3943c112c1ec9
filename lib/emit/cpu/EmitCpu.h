// From the device form to x86-64 code with a work-item in each vector lane.
// docs/cpu.md explains the method.

#ifndef JTG_LIB_EMIT_CPU_EMITCPU_H
#define JTG_LIB_EMIT_CPU_EMITCPU_H

#include "jtg/Manifest.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// `module` has no shuffles or textures left. The result holds the code for all
/// instruction sets.
::jtg::Module emitCpu(gpu::GPUModuleOp module);

/// The same code as text, for reading.
::jtg::Module emitCpuLlvmIr(gpu::GPUModuleOp module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_CPU_EMITCPU_H
