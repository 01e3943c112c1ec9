// Makes the guarded entry points of a kernel.

#ifndef JTG_PASSES_OPTIMIZE_ENTRIES_H
#define JTG_PASSES_OPTIMIZE_ENTRIES_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// Copies `source` into a new entry point just before it. The entry points of a
/// kernel thus stand best first, and end with the general one.
KernelOp copyAsEntry(KernelOp source, StringRef entry);

/// The `fast` entry points of the kernels whose groups are ours to shape.
SmallVector<KernelOp> fastEntriesWithFreeGroups(ModuleOp module);

/// Records why a pass made nothing of `fast`. `jtg-prune-entries` makes that a
/// remark, unless another pass did better.
void noteObstacle(KernelOp fast, const Twine &message);

/// Records that a thread runs `x` by `y` work-items, along the device's axes.
void setItemsOnAxes(KernelOp entry, int32_t x, int32_t y = 1);

/// Keeps `entry` for grids of at least `items` work-items.
void requireLargeGrid(KernelOp entry, int64_t items);

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_ENTRIES_H
