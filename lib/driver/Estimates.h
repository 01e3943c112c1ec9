// Rough measures of a kernel, which the runtime takes as hints.

#ifndef JTG_LIB_DRIVER_ESTIMATES_H
#define JTG_LIB_DRIVER_ESTIMATES_H

#include "dialects/jtg/Dialect.h"
#include "jtg/Manifest.h"

namespace mlir::jtg {

/// For `KernelInfo::analysis`. The general entry point is the last.
::jtg::Fields estimate(ArrayRef<KernelOp> entries);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_ESTIMATES_H
