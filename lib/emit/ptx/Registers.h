// Tells NVIDIA's assembler where registers are worth more than threads.

#ifndef JTG_LIB_EMIT_PTX_REGISTERS_H
#define JTG_LIB_EMIT_PTX_REGISTERS_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// Unasked, the assembler aims at as many threads as a device can hold, and to
/// save registers it makes each load wait for the last. `kernel` is in the
/// device form.
void budgetRegisters(gpu::GPUFuncOp kernel);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_REGISTERS_H
