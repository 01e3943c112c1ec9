// Joins, splits and thins modules that hold only kernels and tables.

#ifndef JTG_LIB_DRIVER_MODULES_H
#define JTG_LIB_DRIVER_MODULES_H

#include "dialects/jtg/Dialect.h"
#include "dialects/utils/Target.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// Moves all of `from` into `into`, renaming tables where they clash.
LogicalResult mergeModules(ModuleOp from, ModuleOp into);

/// One module for each kernel, with its entry points and the tables they use.
SmallVector<OwningOpRef<ModuleOp>> splitByKernel(ModuleOp module);

/// Erases the functions that were scheduled for another target.
void dropOtherTargets(gpu::GPUModuleOp device, const Target &target);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_MODULES_H
