// The accesses of one block to elements that are a constant apart.

#ifndef JTG_PASSES_TILES_NEIGHBOURS_H
#define JTG_PASSES_TILES_NEIGHBOURS_H

#include "passes/analysis/integers/IndexAnalysis.h"
#include "passes/tiles/Masks.h"

#include <map>

namespace mlir::jtg {

/// Nothing else touches these elements meanwhile. So the loads may move up to
/// the first, and the stores down to the last.
struct Neighbours {
  /// What all the indices share; the maps go by the constant that is added.
  Polynomial base;
  /// Those that read what was there at first, in order.
  std::map<int64_t, SmallVector<ElementAccess, 1>> loads;
  /// The one store that is left for each element.
  std::map<int64_t, ElementAccess> stores;
};

/// Replaces the accesses with as few and as wide ones as it can, without masks.
void widen(Neighbours &accesses, IndexAnalysis &indices,
           SmallVectorImpl<Operation *> &replaced);

} // namespace mlir::jtg

#endif // JTG_PASSES_TILES_NEIGHBOURS_H
