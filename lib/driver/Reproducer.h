// What a pass that fails or crashes leaves for whoever repairs it.

#ifndef JTG_LIB_DRIVER_REPRODUCER_H
#define JTG_LIB_DRIVER_REPRODUCER_H

#include "mlir/Pass/PassManager.h"

namespace mlir::jtg {

/// Makes `pm` survive a crash, and write its input and pipeline for `jtg-opt
/// --run-reproducer` in `folder`, or else among the temporary files.
void keepReproducer(PassManager &pm, StringRef folder);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_REPRODUCER_H
