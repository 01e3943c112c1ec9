// What `jtg-parallelize-loops` leaves on a kernel for `jtg-join-stages`.

#ifndef JTG_PASSES_UTILS_STAGES_H
#define JTG_PASSES_UTILS_STAGES_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

namespace stage {
/// Three `ExprAttr`s: what `global_size` stands for in this kernel.
inline constexpr StringLiteral extents = "jtg.stage_extents";
/// Marks one that will share its entry point with other dispatches, and so
/// cannot have schedules of its own.
inline constexpr StringLiteral chained = "jtg.stage_chained";
} // namespace stage

/// Puts `sizes` in place of `global_size` in every expression.
Attribute withGlobalSizes(Attribute attribute, ArrayRef<ExprAttr> sizes);

} // namespace mlir::jtg

#endif // JTG_PASSES_UTILS_STAGES_H
