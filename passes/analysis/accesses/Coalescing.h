// Which dimension of the grid walks along memory.

#ifndef JTG_PASSES_ANALYSIS_ACCESSES_COALESCING_H
#define JTG_PASSES_ANALYSIS_ACCESSES_COALESCING_H

#include "passes/analysis/integers/IndexAnalysis.h"

namespace mlir::jtg {

/// On an entry point whose groups load together what its work-items scatter.
inline constexpr StringLiteral coalescesAttribute = "jtg.coalesces";

/// Roughly how far `index` moves when `id` grows by one. A factor that is no
/// constant counts as large, and a clamp or a wrap as if it were not there.
int64_t distanceAlong(const Polynomial &index, SymbolId id,
                      const IndexAnalysis &indices);

/// Whether work-items that are neighbours in `dimension` seem to touch distant
/// elements of a buffer, so that each needs its own memory transaction.
bool isScattered(AccessOpInterface access, unsigned dimension,
                 IndexAnalysis &indices);

/// The dimension that the device's x axis should run. It is 0 unless another
/// scatters far fewer accesses, and the kernel cannot tell the difference.
unsigned bestDimensionForX(KernelOp kernel);

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_ACCESSES_COALESCING_H
