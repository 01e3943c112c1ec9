// Rewrites a kernel so that one thread runs a tile of work-items.

#ifndef JTG_PASSES_OPTIMIZE_TILER_H
#define JTG_PASSES_OPTIMIZE_TILER_H

#include "passes/optimize/TilePlan.h"

namespace mlir::jtg {

/// The body of the kernel becomes
///
///   all lanes in lock step; one that is outside the grid, or disagrees with
///     the leader, stands in for the leader
///   for (each lane that was in the grid and did not run) the body as it was
class Tiler {
public:
  /// The columns or the rows of a thread's tile.
  struct Side {
    Variation direction;
    unsigned dimension;
    unsigned count;
    /// The caller places the tile: its first id, the distance from one to the
    /// next, and an id that is in the grid.
    Value first;
    Value spacing;
    Value leader;
    /// A bit for each lane that is in the grid, and for each that is in step.
    Value inGrid;
    Value inStep;
  };

  /// What becomes of a column or a row.
  struct Standing {
    Value inGrid;
    Value inStep;
    /// Its own id if it is in step, or else the leader's.
    Value id;
  };

  /// Sets the body aside, and leaves `b` at the start of the new one.
  Tiler(KernelOp kernel, const TilePlan &plan);

  /// Copies the body for the lanes, row by row, once the sides are placed.
  Lanes jam();
  /// Adds the loop over the other lanes, and drops the original body.
  void finish();

  Standing standingOf(const Side &side, Value id);
  /// Whether a lane of `jam` runs its own work-item.
  Value isInStep(unsigned lane);

  CodeBuilder b;
  Side columns;
  Side rows;

private:
  SmallVector<Value> admit(Side &side);
  Value idAt(const Side &side, Value position);
  Value predict(arith::CmpIOp compare, const Side &side, Value id);
  Value holds(Value Side::*bits, Value column, Value row);

  KernelOp kernel;
  const TilePlan &plan;
  Block *original;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_TILER_H
