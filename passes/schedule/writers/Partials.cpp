#include "passes/schedule/writers/Partials.h"

namespace mlir::jtg {

Value Partials::map(function_ref<Value(TilePoint &)> body) const {
  SmallVector<Value> results =
      b.map(stage.layout.reduced(stage.loopDimension()), Edges::Masked,
            {b.i32(noLimit), b.i32(noLimit)}, [&](TilePoint &point) {
              Value result = body(point);
              return SmallVector<Value>(result ? 1 : 0, result);
            });
  return results.empty() ? Value() : results.front();
}

Value Partials::none(Type type) const {
  return map([&](TilePoint &) { return identityOf(b, kind, type); });
}

Value Partials::accumulate(Value partials, Value terms, Value count) const {
  unsigned along = stage.loopDimension();
  Value parts = TileReduceOp::create(b, partials.getType(), kind, terms, along);
  return map([&](TilePoint &point) {
    Value start = b.mulExact(point.coordinate(along),
                             b.i32(stage.layout.getRun()[along]));
    Value total = point.element(partials);
    return b.select(b.compare(start, Predicate::slt, count),
                    combine(b, kind, total, point.element(parts)), total);
  });
}

bool Partials::isShuffled(Type type) const {
  return tile.schedule.shuffles && (type.isF32() || type.isInteger(32));
}

Value Partials::shuffleTogether(Value total) const {
  Value rank = b.both(LocalIdOp::create(b, 0), b.i32(subgroupRanks - 1));
  Value width = b.launchValue(stage.layout.getWidth());
  for (int32_t apart = 1; apart < subgroupRanks; apart *= 2) {
    Value theirs = ShuffleOp::create(
        b, b.getI32Type(), Scope::Subgroup,
        b.createOrFold<arith::BitcastOp>(b.getI32Type(), total),
        arith::XOrIOp::create(b, rank, b.i32(apart)));
    total = b.select(
        b.compare(b.i32(apart),
                  stage.alongItems ? Predicate::sge : Predicate::slt, width),
        combine(b, kind, total,
                b.createOrFold<arith::BitcastOp>(total.getType(), theirs)),
        total);
  }
  return total;
}

Value Partials::countShuffled() const {
  Value all = b.i32(subgroupRanks);
  Value width = b.min(b.launchValue(stage.layout.getWidth()), all);
  return stage.alongItems ? b.split(all, width)[1] : width;
}

Value Partials::placeOf(Value item, Value thread) const {
  if (stage.alongItems)
    return b.addExact(b.mulExact(thread, b.launchValue(tile.staging.sizes[0])),
                      item);
  Value pitch = b.addExact(b.launchValue(stage.layout.getWidth()), b.i32(1));
  return b.addExact(b.mulExact(item, pitch), thread);
}

void Partials::store(Value partials) const {
  map([&](TilePoint &point) {
    Value partial = point.element(partials);
    if (isShuffled(partial.getType()))
      partial = shuffleTogether(partial);
    storeWord(b, partial, memory,
              placeOf(point.coordinate(stage.itemDimension()),
                      point.coordinate(stage.loopDimension())));
    return Value();
  });
}

void Partials::storeChunk(Value terms, Value count) const {
  std::array everywhere{b.i32(noLimit), b.i32(noLimit)};
  Type type = cast<TileType>(terms.getType()).getElementType();
  unsigned along = stage.loopDimension();
  Value padded =
      b.map(stage.layout, Edges::Masked, everywhere, [&](TilePoint &point) {
        Value exists =
            b.compare(point.coordinate(along), Predicate::slt, count);
        return SmallVector<Value>{
            b.select(exists, point.element(terms), identityOf(b, kind, type))};
      })[0];
  auto reduced = b.getType<TileType>(type, stage.layout.reduced(along));
  store(TileReduceOp::create(b, reduced, kind, padded, along));
}

Value Partials::collect(Value total, Value item, Value count) const {
  Value threads = b.select(
      b.compare(count, Predicate::sgt, b.i32(0)),
      b.launchValue(stage.layout.getThreads(stage.loopDimension())), b.i32(0));
  Value step = isShuffled(total.getType()) ? countShuffled() : b.i32(1);
  return b.loop(
      b.i32(0), threads, step, total, [&](Value thread, ValueRange sofar) {
        Value partial =
            loadWord(b, total.getType(), memory, placeOf(item, thread));
        return SmallVector<Value>{combine(b, kind, sofar[0], partial)};
      })[0];
}

} // namespace mlir::jtg
