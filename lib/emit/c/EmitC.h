// Prints the device form as source that a person can read.

#ifndef JTG_LIB_EMIT_C_EMITC_H
#define JTG_LIB_EMIT_C_EMITC_H

#include "jtg/Manifest.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// OpenCL C 1.2. Each of these links the math library into `module`.
::jtg::Module emitOpenClC(gpu::GPUModuleOp module);

/// The same, clear of the faults of Mesa 22.3's compiler.
::jtg::Module emitOpenClCForMesa(gpu::GPUModuleOp module);

/// CUDA C++ that keeps Java's arithmetic under nvcc's default options.
::jtg::Module emitCudaC(gpu::GPUModuleOp module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_C_EMITC_H
