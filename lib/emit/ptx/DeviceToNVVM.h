// Converts the device form to the LLVM and NVVM dialects.

#ifndef JTG_LIB_EMIT_PTX_DEVICETONVVM_H
#define JTG_LIB_EMIT_PTX_DEVICETONVVM_H

#include "lib/emit/ptx/Toolkit.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// Leaves calls to `library` as declarations.
LogicalResult convertDeviceToNVVM(gpu::GPUModuleOp module,
                                  const MathLibrary &library);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_DEVICETONVVM_H
