// Brings a kernel's long loops into the form that `LoopSplit` takes: at the top
// level of the body, with masks in place of the branches around and inside
// them.

#ifndef JTG_PASSES_SCHEDULE_SOURCE_LOOPFORMS_H
#define JTG_PASSES_SCHEDULE_SOURCE_LOOPFORMS_H

#include "passes/schedule/source/Domain.h"

namespace mlir::jtg {

/// Where a loop's ends differ between work-items, its body may run for any
/// iteration. This marks the op that tells whether it is one of its own.
inline constexpr StringLiteral ownIterationAttribute = "jtg.own_iteration";

enum class LoopUse : uint8_t { Rows, Product };

/// For a product it also makes one loop of each perfect nest. Gives null if the
/// kernel has no loop that could be tiled.
std::unique_ptr<Domain> exposeLoops(const Domain &domain, LoopUse use);

/// The loops at the top level that count by ones and touch an array.
SmallVector<scf::ForOp> tileableLoopsOf(Block &body);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_SOURCE_LOOPFORMS_H
