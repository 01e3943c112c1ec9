// Writes one loop of a staged kernel; Stager.h shows the result.

#ifndef JTG_PASSES_SCHEDULE_WRITERS_LOOPSTAGER_H
#define JTG_PASSES_SCHEDULE_WRITERS_LOOPSTAGER_H

#include "passes/schedule/writers/LocalTiles.h"

namespace mlir::jtg {

/// A group's tile of work-items, while its entry point is written.
struct StagedTile {
  /// Runs `body` for each work-item, which finds `values` at hand.
  SmallVector<Value>
  mapItems(Edges edges, bool isLimited,
           function_ref<SmallVector<Value>(TilePoint &)> body);

  EntryBuilder &b;
  const Schedule &schedule;
  const Staging &staging;
  LocalTiles local;
  /// Along the two sides, and along the other axes.
  SmallVector<Window, 3> windows;
  /// The tiles that hold values of the source.
  DenseMap<Value, Value> values{0};
};

void writeLoop(StagedTile &tile, const LoopSplit &split, unsigned number);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WRITERS_LOOPSTAGER_H
