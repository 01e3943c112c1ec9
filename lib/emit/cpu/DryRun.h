// A dry run does only a kernel's checks. If it passes, the kernel can write the
// caller's arrays in place, where a fault would otherwise need copies of them.

#ifndef JTG_LIB_EMIT_CPU_DRYRUN_H
#define JTG_LIB_EMIT_CPU_DRYRUN_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg::cpu {

/// Puts it after `kernel`. Null if there are no checks, or they depend on what
/// the kernel writes, or they would take much of its time.
gpu::GPUFuncOp addDryRun(gpu::GPUFuncOp kernel);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_DRYRUN_H
