// Converts the device form to the LLVM and NVVM dialects.

#ifndef JTG_LIB_EMIT_PTX_DEVICETONVVM_H
#define JTG_LIB_EMIT_PTX_DEVICETONVVM_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// The math library must have been linked.
LogicalResult convertDeviceToNVVM(gpu::GPUModuleOp module, StringRef arch);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_DEVICETONVVM_H
