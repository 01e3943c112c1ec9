// What `jtg-resolve-races` leaves on a kernel for later steps.

#ifndef JTG_PASSES_UTILS_HAZARDS_H
#define JTG_PASSES_UTILS_HAZARDS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::jtg {

/// A list of dictionaries, each for launches that must be refused.
namespace hazard {
inline constexpr StringLiteral attribute = "jtg.hazards";
/// The `ExprAttr`s that all hold of such a launch.
inline constexpr StringLiteral when = "when";
/// The positions of two parameters that it gives the same array, or of none.
inline constexpr StringLiteral sameArrays = "same_arrays";
inline constexpr StringLiteral summary = "summary";
inline constexpr StringLiteral help = "help";
} // namespace hazard

/// The `ExprAttr`s that all hold of a launch in which no plain update is
/// shared.
inline constexpr StringLiteral unsharedAttribute = "jtg.unshared_if";

/// Marks a `jtg.launch_value` that a guarded entry point should take to be 1.
inline constexpr StringLiteral expectedAttribute = "jtg.expected";

/// Marks a `jtg.atomic` that the author wrote as a plain update.
inline constexpr StringLiteral impliedAttribute = "jtg.implied";

} // namespace mlir::jtg

#endif // JTG_PASSES_UTILS_HAZARDS_H
