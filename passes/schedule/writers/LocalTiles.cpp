#include "passes/schedule/writers/LocalTiles.h"

namespace mlir::jtg {

LocalTiles::LocalTiles(const Schedule &schedule, const Staging &staging,
                       ArrayRef<LoopSplit> loops) {
  auto takeChunk = [&](Value value, unsigned side,
                       SmallVectorImpl<unsigned> &busy) {
    Type element = schedule.usesMatrixUnit
                       ? IntegerType::get(value.getContext(), 8)
                       : wordOf(value.getType());
    return take(element,
                schedule.buffers *
                    (staging.maxPoints[side] +
                     staging.maxLines * paddingOf(schedule, element)),
                busy);
  };
  for (auto [split, stages] : llvm::zip_equal(loops, staging.stages)) {
    OfLoop &tiles = ofLoops.emplace_back();
    SmallVector<unsigned> busy;
    for (const Stage &stage : stages)
      for (Value value : stage.values)
        tiles.staged[value] = takeChunk(value, stage.side, busy);
    // The ordered part reads a point before it hands anything on there.
    SmallVector<unsigned> handed;
    for (Value value : split.handedOn)
      tiles.handedOn[value] = takeChunk(value, 0, handed);
    llvm::append_range(busy, handed);

    for (Value value : split.broadcast)
      tiles.broadcast[value] =
          take(wordOf(value.getType()), groupThreads, busy);
    for (unsigned position : llvm::make_first_range(split.reductions))
      tiles.partial.push_back(take(
          wordOf(split.loop->getResult(position).getType()),
          int64_t{groupThreads} *
              (stages.front().layout.getLanes(stages.front().itemDimension()) +
               1),
          busy));
  }
}

unsigned LocalTiles::take(Type element, int64_t length,
                          SmallVectorImpl<unsigned> &busy) {
  unsigned position = 0;
  while (position < all.size() &&
         (all[position].element != element || all[position].length != length ||
          llvm::is_contained(busy, position)))
    ++position;
  if (position == all.size())
    all.push_back({element, length});
  busy.push_back(position);
  return position;
}

int64_t LocalTiles::bytes() const {
  int64_t sum = 0;
  for (const Tile &tile : all)
    sum += static_cast<int64_t>(
        llvm::alignTo(tile.length * byteSizeOf(tile.element), 16));
  return sum;
}

void LocalTiles::allocate(CodeBuilder &b) {
  for (Tile &tile : all)
    tile.memory = AllocOp::create(
        b, PointerType::get(tile.element, Space::Local), tile.length);
}

int64_t localBytesOf(const Schedule &schedule, const Staging &staging,
                     ArrayRef<LoopSplit> loops) {
  return LocalTiles(schedule, staging, loops).bytes();
}

} // namespace mlir::jtg
