// The tiles that a staged kernel keeps in local memory. Its loops share them.

#ifndef JTG_PASSES_SCHEDULE_WRITERS_LOCALTILES_H
#define JTG_PASSES_SCHEDULE_WRITERS_LOCALTILES_H

#include "passes/schedule/writers/Stager.h"

namespace mlir::jtg {

class LocalTiles {
public:
  struct Tile {
    Type element;
    int64_t length;
    /// Null until `allocate`.
    Value memory;
  };

  /// The tiles of one loop, by position in `all`.
  struct OfLoop {
    DenseMap<Value, unsigned> staged;
    DenseMap<Value, unsigned> handedOn;
    DenseMap<Value, unsigned> broadcast;
    /// For each reduction, a total of each thread's iterations.
    SmallVector<unsigned> partial;
  };

  LocalTiles(const Schedule &schedule, const Staging &staging,
             ArrayRef<LoopSplit> loops);

  int64_t bytes() const;
  void allocate(CodeBuilder &b);

  SmallVector<Tile> all;
  SmallVector<OfLoop, 1> ofLoops;

private:
  /// The first tile of that shape that is not `busy`, which it joins.
  unsigned take(Type element, int64_t length, SmallVectorImpl<unsigned> &busy);
};

/// The elements after each line.
inline int32_t paddingOf(const Schedule &schedule, Type element) {
  return static_cast<int32_t>(
      llvm::divideCeil(schedule.padding, byteSizeOf(element)));
}

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WRITERS_LOCALTILES_H
