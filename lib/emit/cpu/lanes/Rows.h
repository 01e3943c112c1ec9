// Loops in which each work-item walks along a row of its own.
//
// The lanes of `a[id * n + k]` lie far apart, but its iterations are
// neighbours. So the loop runs in strips: a strip of every lane's row is loaded
// in vectors, and transposed into a buffer that holds one vector an iteration.
// Stores go the other way.

#ifndef JTG_LIB_EMIT_CPU_LANES_ROWS_H
#define JTG_LIB_EMIT_CPU_LANES_ROWS_H

#include "lib/emit/cpu/builders/LaneBuilder.h"
#include "lib/emit/cpu/lanes/Shapes.h"

namespace mlir::jtg::cpu {

inline constexpr unsigned stagedIterations = 64;

/// The accesses of a loop's body to one element, in order.
struct StagedRows {
  SmallVector<AccessOpInterface, 2> accesses;

  bool isLoaded() const { return isa<LoadOp>(accesses.front()); }
  bool isStored() const {
    return llvm::any_of(accesses, llvm::IsaPred<StoreOp>);
  }
  unsigned bufferBytes(unsigned lanes) const;
};

/// `loop` has uniform bounds.
SmallVector<StagedRows> findStagedRows(scf::ForOp loop, const Shapes &shapes);

/// Moves `count` elements of each active lane, from its index in `starts` on,
/// into the buffer or out of it.
void transposeRows(LaneBuilder &b, unsigned elementBytes, Ir array, Ir starts,
                   Ir count, Ir buffer, bool stores);

/// Whether no written array of the kernel overlaps another.
bool hasDistinctArrays(Operation *kernel);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_LANES_ROWS_H
