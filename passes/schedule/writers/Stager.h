// Writes a kernel whose loops go through local memory. Each loop becomes
//
//   for (each chunk of iterations, and once more) {
//     all threads start to load this chunk
//     each work-item runs its ordered part on the chunk before
//     barrier
//     all threads store what it handed on
//     all threads stage this chunk
//     barrier
//   }
//
// so that loads are under way while the group computes. The code between the
// loops runs once for each work-item, as it was.

#ifndef JTG_PASSES_SCHEDULE_WRITERS_STAGER_H
#define JTG_PASSES_SCHEDULE_WRITERS_STAGER_H

#include "passes/schedule/source/LoopSplit.h"
#include "passes/schedule/writers/EntryBuilder.h"

namespace mlir::jtg {

/// How a group covers one side's work-items by a chunk of iterations.
struct Stage {
  unsigned side = 0;
  TileLayoutAttr layout;
  /// Whether dimension 0 of the layout runs along the work-items.
  bool alongItems = false;
  /// The staged values that it computes.
  SmallVector<Value> values;

  unsigned itemDimension() const { return alongItems ? 0 : 1; }
  unsigned loopDimension() const { return alongItems ? 1 : 0; }
};

/// What tells the families that share the stager apart.
struct Staging {
  /// The tile of work-items, and its size along each side.
  TileLayoutAttr items;
  std::array<ExprAttr, 2> sizes;
  /// The iterations of a chunk.
  ExprAttr chunk;
  /// Whether a line of a tile in local memory is one work-item's, or else one
  /// iteration's.
  bool linesAreItems = false;
  /// The most work-items times iterations of a chunk, and the most lines.
  std::array<int64_t, 2> maxPoints{};
  int64_t maxLines = 0;
  /// For each loop.
  SmallVector<SmallVector<Stage, 2>> stages;
};

/// The bytes of local memory that `writeStaged` allocates.
int64_t localBytesOf(const Schedule &schedule, const Staging &staging,
                     ArrayRef<LoopSplit> loops);

void writeStaged(EntryBuilder &b, const Schedule &schedule,
                 const Staging &staging, ArrayRef<LoopSplit> loops);

/// Whether `value` is a byte that was widened without its sign, or with it.
bool isUnsignedByte(Value value);
bool isSignedByte(Value value);

/// Whether only numbers pass from one part of the body to another.
bool passesOnlyNumbers(Source &source);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WRITERS_STAGER_H
