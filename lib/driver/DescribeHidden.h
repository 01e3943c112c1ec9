// Reads what dialects/jtg/Hidden.h puts on a kernel into the manifest.

#ifndef JTG_LIB_DRIVER_DESCRIBEHIDDEN_H
#define JTG_LIB_DRIVER_DESCRIBEHIDDEN_H

#include "dialects/jtg/Dialect.h"
#include "jtg/Manifest.h"

namespace mlir::jtg {

/// Gives each kernel that does not state its dimensions those of its ops. This
/// must come before any pass adds an atomic.
void inferDimensions(ModuleOp module);

/// Moves the hidden ones out of `info.parameters`, which has them all. Their
/// initial values go to `info.tables`.
void describeHidden(KernelOp kernel, ::jtg::KernelInfo &info);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_DESCRIBEHIDDEN_H
