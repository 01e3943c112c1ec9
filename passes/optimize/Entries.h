// Makes the guarded entry points of a kernel.

#ifndef JTG_PASSES_OPTIMIZE_ENTRIES_H
#define JTG_PASSES_OPTIMIZE_ENTRIES_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// Copies `source` into a new entry point just before it. The entry points of a
/// kernel thus stand best first, and end with the general one.
KernelOp copyAsEntry(KernelOp source, StringRef entry);

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_ENTRIES_H
