// The elements of each array that a piece of the grid may touch, so that the
// runtime can split a launch and give each piece only those.

#ifndef JTG_PASSES_ANALYSIS_ACCESSES_FOOTPRINT_H
#define JTG_PASSES_ANALYSIS_ACCESSES_FOOTPRINT_H

#include "passes/analysis/integers/RangeAnalysis.h"

#include <map>

namespace mlir::jtg {

/// If the assumptions hold, every index lies between the least of `lows` and
/// the greatest of `highs`. They are as in `RangeAnalysis::ofPiece`.
struct Window {
  SmallVector<ExprAttr, 2> lows;
  SmallVector<ExprAttr, 2> highs;
  Assumptions assumptions;
  /// An access that may be to any element, if there is one.
  Operation *anywhere = nullptr;
};

/// By the positions of the global and constant arrays that it uses.
using Footprint = std::map<unsigned, Window>;

/// None for an entry point that runs only whole: a scheduled one, or one with
/// raw code, which may ask the driver for its ids.
std::optional<Footprint> footprintOf(KernelOp entry);

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_ACCESSES_FOOTPRINT_H
