// A reduction in a staged loop. Each thread combines its own iterations, and
// leaves that partial result in local memory for the work-item's own thread.

#ifndef JTG_PASSES_SCHEDULE_WRITERS_PARTIALS_H
#define JTG_PASSES_SCHEDULE_WRITERS_PARTIALS_H

#include "passes/schedule/writers/LoopStager.h"

namespace mlir::jtg {

class Partials {
public:
  Partials(StagedTile &tile, const Stage &stage, AtomicKind kind, Value memory)
      : b(tile.b), tile(tile), stage(stage), kind(kind), memory(memory) {}

  /// A tile of partial results, before any iteration.
  Value none(Type type) const;
  /// Adds the terms of a chunk of `count` iterations to such a tile. A thread
  /// has one run of each row in the chunk, which exists whole or not at all.
  Value accumulate(Value partials, Value terms, Value count) const;
  void store(Value partials) const;
  /// Stores what one chunk gives by itself.
  void storeChunk(Value terms, Value count) const;
  /// Adds to `total` what was stored for `item`, unless `count` is 0.
  Value collect(Value total, Value item, Value count) const;

private:
  /// Runs `body` for each thread's share of each work-item. It may give null.
  Value map(function_ref<Value(TilePoint &)> body) const;
  Value placeOf(Value item, Value thread) const;
  bool isShuffled(Type type) const;
  /// Combines what the threads of a subgroup have of one work-item.
  Value shuffleTogether(Value total) const;
  /// How many neighbours along the loop then have the same total.
  Value countShuffled() const;

  EntryBuilder &b;
  const StagedTile &tile;
  const Stage &stage;
  AtomicKind kind;
  Value memory;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WRITERS_PARTIALS_H
