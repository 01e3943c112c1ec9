// Reads the manifest off the IR.

#ifndef JTG_LIB_DRIVER_DESCRIBE_H
#define JTG_LIB_DRIVER_DESCRIBE_H

#include "dialects/jtg/Dialect.h"
#include "jtg/Manifest.h"
#include "passes/fusion/Fusion.h"

namespace mlir::jtg {

/// What is known before lowering: the parameters, and each entry point's guard.
/// `module` holds the entry points of one kernel, with their access inferred.
::jtg::KernelInfo describeKernel(ModuleOp module);

::jtg::Fusion describeFusion(const FusedLaunches &fused);

/// Adds what lowering `module` decided: arguments, fault sites and tables.
void describeLowering(ModuleOp module, ::jtg::KernelInfo &info);

/// As a table of the manifest holds them.
std::vector<uint8_t> bytesOf(DenseElementsAttr values);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_DESCRIBE_H
