// Copies the body of a `jtg.tile_map` for all of a thread's lanes, op by op.

#ifndef JTG_PASSES_TILES_LOCKSTEP_H
#define JTG_PASSES_TILES_LOCKSTEP_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// A thread's part of a tile, with dimension 0 fastest.
using Lanes = SmallVector<Value, 0>;

/// A thread's lanes along one dimension.
struct LaneAxis {
  Lanes coordinates;
  /// Whether each is below the limit; empty if all are.
  SmallVector<Value> masks;
};

/// Gives what the body yields. It flattens some of the body's branches first.
SmallVector<Lanes> runInLockStep(CodeBuilder &b, Block &body,
                                 const std::array<LaneAxis, 2> &axes,
                                 ArrayRef<Lanes> inputs);

} // namespace mlir::jtg

#endif // JTG_PASSES_TILES_LOCKSTEP_H
