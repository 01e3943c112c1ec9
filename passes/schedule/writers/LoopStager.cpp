#include "passes/schedule/writers/LoopStager.h"

#include "dialects/utils/Unroll.h"
#include "passes/schedule/writers/HalfProducts.h"
#include "passes/schedule/writers/Partials.h"

namespace mlir::jtg {

SmallVector<Value>
StagedTile::mapItems(Edges edges, bool isLimited,
                     function_ref<SmallVector<Value>(TilePoint &)> body) {
  auto limit = [&](unsigned side) {
    return isLimited && !windows[side].side.empty() ? windows[side].limit
                                                    : b.i32(noLimit);
  };
  return b.map(
      staging.items, edges, {limit(0), limit(1)}, [&](TilePoint &point) {
        for (auto [side, window] : llvm::enumerate(windows))
          point.place(window, side < 2 ? point.coordinate(side) : b.i32(0));
        point.supply = [&](TilePoint &asking, Value value) {
          Value tile = values.lookup(value);
          return tile && !isLaunchConstant(value) ? asking.element(tile)
                                                  : Value();
        };
        return body(point);
      });
}

namespace {

/// Some iterations that are in local memory together.
struct Chunk {
  Value first;
  /// At most 0 where there are none.
  Value count;
  /// 0 or 1.
  Value buffer;
};

/// Values of the source, each with the tile that holds it.
using Loaded = SmallVector<std::pair<Value, Value>>;

class LoopStager {
public:
  LoopStager(StagedTile &tile, const LoopSplit &split, unsigned number)
      : tile(tile), b(tile.b), schedule(tile.schedule), staging(tile.staging),
        split(split), loop(split.loop), stages(staging.stages[number]),
        tiles(tile.local.ofLoops[number]), size(b.launchValue(staging.chunk)) {
    for (auto [reduction, position] :
         llvm::zip_equal(split.reductions, tiles.partial))
      partials.emplace_back(tile, stages.front(), reduction.second,
                            memoryOf(position));
  }

  void run() {
    findEnds();
    auto carried = llvm::map_to_vector<6>(
        loop.getInitArgs(), [&](Value first) { return tile.values.at(first); });
    carried = schedule.isUnordered  ? runUnordered(carried)
              : schedule.isResident ? runInOneChunk(carried)
                                    : runInChunks(carried);
    for (auto [result, last] : llvm::zip_equal(loop.getResults(), carried))
      tile.values[result] = last;
  }

private:
  bool isProduct() const { return !schedule.sides[1].empty(); }

  /// Over the corners of the tile.
  void findEnds() {
    for (unsigned corner = 0; corner < (split.isOwnIteration ? 4 : 1);
         ++corner) {
      Block unused;
      SmallVector<Value> inputs;
      TilePoint point(b, unused, inputs);
      for (auto [side, window] : llvm::enumerate(tile.windows))
        point.place(window, corner >> side & 1 ? b.sub(window.limit, b.i32(1))
                                               : b.i32(0));
      Value from = point[loop.getLowerBound()];
      Value to = point[loop.getUpperBound()];
      first = corner == 0 ? from : b.min(first, from);
      end = corner == 0 ? to : b.max(end, to);
      latestFirst = corner == 0 ? from : b.max(latestFirst, from);
      earliestEnd = corner == 0 ? to : b.min(earliestEnd, to);
    }
  }

  SmallVector<Value> runInOneChunk(ValueRange carried) {
    Chunk whole{first, b.sub(end, first), b.i32(0)};
    stage(stages.front(), whole, load(stages.front(), whole));
    if (carried.empty())
      return {};
    BarrierOp::create(b);
    SmallVector<Value> results = runOrderedPart(whole, carried);
    if (split.effectsAreLate) {
      BarrierOp::create(b);
      runLateEffects(whole);
    }
    return results;
  }

  Value countChunks() {
    Value iterations = b.max(b.sub(end, first), b.i32(0));
    return b.split(b.add(iterations, b.sub(size, b.i32(1))), size)[1];
  }

  Chunk chunkAt(Value number) {
    Value start = b.add(first, b.mul(number, size));
    return {start, b.min(b.sub(end, start), size),
            b.both(number, b.i32(schedule.buffers - 1))};
  }

  /// The threads meet only after their last chunk.
  SmallVector<Value> runUnordered(ValueRange initial) {
    const Stage &stage = stages.front();
    SmallVector<Value> totals;
    for (auto [each, reduction] : llvm::zip_equal(partials, split.reductions))
      totals.push_back(each.none(loop.getResultTypes()[reduction.first]));
    auto runRound = [&](Value number, ValueRange carried) {
      SmallVector<std::pair<Chunk, Loaded>> round;
      for (int32_t later = 0; later < schedule.unroll; ++later) {
        Chunk chunk = chunkAt(b.add(number, b.i32(later)));
        round.emplace_back(chunk, load(stage, existingPartOf(chunk, stage)));
      }
      SmallVector<Value> sofar(carried);
      for (const auto &[chunk, loaded] : round)
        for (auto [total, terms, each] : llvm::zip_equal(
                 sofar, runIterations(stage, chunk, loaded), partials))
          total = each.accumulate(total, terms, chunk.count);
      return sofar;
    };
    totals = b.loop(b.i32(0), countChunks(), b.i32(schedule.unroll), totals,
                    runRound);
    if (totals.empty())
      return {};
    for (auto [total, each] : llvm::zip_equal(totals, partials))
      each.store(total);
    BarrierOp::create(b);
    return runOrderedPart({first, b.i32(1), b.i32(0)}, initial);
  }

  SmallVector<Value> runInChunks(ValueRange initial) {
    Value chunks = countChunks();
    if (initial.empty()) {
      b.repeat(b.i32(0), chunks, b.i32(1), [&](Value number) {
        Chunk chunk = chunkAt(number);
        stage(stages.front(), chunk, load(stages.front(), chunk));
      });
      return {};
    }

    auto step = [&](Value number, ValueRange carried) {
      Chunk next = chunkAt(number);
      Chunk ready = chunkAt(b.sub(number, b.i32(1)));
      ready.count = b.select(b.compare(number, Predicate::eq, b.i32(0)),
                             b.i32(0), ready.count);

      auto loaded = llvm::map_to_vector(stages, [&](const Stage &each) {
        return load(each, existingPartOf(next, each));
      });
      SmallVector<Value> results = runOrderedPart(ready, carried);
      if (schedule.buffers == 1)
        BarrierOp::create(b);
      if (split.effectsAreLate)
        runLateEffects(ready);
      for (auto [position, each] : llvm::enumerate(stages))
        stage(each, next, loaded[position]);
      BarrierOp::create(b);
      return results;
    };
    return b.loop(b.i32(0), b.add(chunks, b.i32(1)), b.i32(1), initial, step);
  }

  /// Past the loop's end, that is its last run. The start stays in a form that
  /// shows it to be aligned.
  Chunk existingPartOf(const Chunk &chunk, const Stage &stage) {
    Value run = b.i32(stage.layout.getRun()[stage.loopDimension()]);
    Value runs =
        b.min(b.split(b.sub(chunk.first, first), run)[1],
              b.sub(b.split(b.max(b.sub(end, first), run), run)[1], b.i32(1)));
    return {b.addExact(first, b.mulExact(runs, run)), b.max(chunk.count, run)};
  }

  /// Runs `body` for each work-item of a side, in each iteration of a chunk.
  SmallVector<Value>
  mapChunk(const Stage &stage, const Chunk &chunk,
           function_ref<SmallVector<Value>(TilePoint &)> body) {
    std::array<Value, 2> limits;
    limits[stage.itemDimension()] = tile.windows[stage.side].limit;
    limits[stage.loopDimension()] = chunk.count;
    Edges edges = schedule.aligned || schedule.isUnordered ? Edges::MaskedRuns
                                                           : Edges::Masked;
    return b.map(stage.layout, edges, limits, [&](TilePoint &point) {
      Value item = point.coordinate(stage.itemDimension());
      for (auto [side, window] : llvm::enumerate(tile.windows))
        point.place(window, side == stage.side ? item : b.i32(0));
      point.define(
          loop.getInductionVar(),
          b.addExact(chunk.first, point.coordinate(stage.loopDimension())));
      for (auto [position, kind] : split.reductions) {
        Value total = loop.getRegionIterArg(position);
        point.define(total, identityOf(b, kind, total.getType()));
      }
      for (Value value : split.broadcast)
        point.define(value,
                     loadWord(b, value.getType(),
                              memoryOf(tiles.broadcast.at(value)), item));
      return body(point);
    });
  }

  Value memoryOf(unsigned position) const {
    return tile.local.all[position].memory;
  }

  Value bufferStart(unsigned position, const Chunk &chunk) {
    return b.mulExact(chunk.buffer, b.i32(tile.local.all[position].length /
                                          schedule.buffers));
  }

  /// The index of a point in a tile of local memory.
  Value placeIn(unsigned position, unsigned side, const Chunk &chunk,
                Value item, Value iteration) {
    auto [line, inLine] = staging.linesAreItems ? std::pair(item, iteration)
                                                : std::pair(iteration, item);
    // A product of launch values would hide that the pitch is aligned.
    const Stage &stage = stages.front();
    Value length =
        staging.linesAreItems
            ? b.mulExact(
                  b.launchValue(stage.layout.getThreads(stage.loopDimension())),
                  b.i32(stage.layout.getLanes(stage.loopDimension())))
            : b.launchValue(staging.sizes[side]);
    Value pitch = b.addExact(
        length, b.i32(paddingOf(schedule, tile.local.all[position].element)));
    Value start = b.addExact(b.mulExact(line, pitch), inLine);
    return b.addExact(start, bufferStart(position, chunk));
  }
  Value placeIn(unsigned position, const Stage &stage, const Chunk &chunk,
                const TilePoint &point) {
    return placeIn(position, stage.side, chunk,
                   point.coordinate(stage.itemDimension()),
                   point.coordinate(stage.loopDimension()));
  }

  void copyEffects(TilePoint &point, bool stores) {
    for (Operation *effect : split.effects)
      if (!writesMemory(effect))
        point[effect->getResult(0)];
      else if (stores)
        point.copy(effect);
  }

  /// Starts the loads that `stage` needs. In a single chunk, an array that is
  /// written may not need one.
  Loaded load(const Stage &stage, const Chunk &chunk) {
    SmallVector<Value> loads =
        split.firstLoadsOf(isProduct() ? stage.values : split.earlyValues());
    if (schedule.isResident)
      llvm::erase_if(loads, [&](Value each) {
        return llvm::is_contained(split.effects, each.getDefiningOp());
      });
    SmallVector<Value> loaded = mapChunk(stage, chunk, [&](TilePoint &point) {
      return llvm::map_to_vector<6>(loads,
                                    [&](Value each) { return point[each]; });
    });
    Loaded both;
    for (auto [value, each] : llvm::zip_equal(loads, loaded))
      both.emplace_back(value, each);
    return both;
  }

  /// Gives the terms of each reduction.
  SmallVector<Value> runIterations(const Stage &stage, const Chunk &chunk,
                                   const Loaded &loaded) {
    bool writes = !stage.values.empty() ||
                  (!split.effects.empty() && !split.effectsAreLate);
    return mapChunk(
        stage, writes ? chunk : existingPartOf(chunk, stage),
        [&](TilePoint &point) {
          for (auto [value, each] : loaded)
            point.define(value, point.element(each));
          if (!split.effectsAreLate)
            copyEffects(point, /*stores=*/false);
          for (Value value : stage.values) {
            unsigned position = tiles.staged.at(value);
            Value element = point[value];
            storeWord(b, element, memoryOf(position),
                      placeIn(position, stage, chunk, point));
          }
          SmallVector<Value> found;
          for (unsigned position : llvm::make_first_range(split.reductions))
            found.push_back(point[loop.getYieldedValues()[position]]);
          if (!split.effectsAreLate)
            copyEffects(point, /*stores=*/true);
          return found;
        });
  }

  void stage(const Stage &stage, const Chunk &chunk, const Loaded &loaded) {
    for (auto [terms, each] :
         llvm::zip_equal(runIterations(stage, chunk, loaded), partials))
      each.storeChunk(terms, chunk.count);
  }

  void runLateEffects(const Chunk &chunk) {
    const Stage &stage = stages.front();
    mapChunk(stage, chunk, [&](TilePoint &point) {
      for (Value value : split.handedOn) {
        unsigned position = tiles.handedOn.at(value);
        point.define(value, loadWord(b, value.getType(), memoryOf(position),
                                     placeIn(position, stage, chunk, point)));
      }
      copyEffects(point, /*stores=*/true);
      return SmallVector<Value>();
    });
  }

  SmallVector<Value> runOrderedPart(const Chunk &chunk, ValueRange given) {
    SmallVector<Value> carried(given);
    // The iterations that need no test of their own, in whole batches.
    Value batched = b.both(
        chunk.count,
        b.i32(-(schedule.usesMatrixUnit ? contractionDepth : schedule.unroll)));
    if (split.isOwnIteration) {
      Value begun = b.compare(chunk.first, Predicate::sge, latestFirst);
      Value lasts =
          b.compare(b.add(chunk.first, batched), Predicate::sle, earliestEnd);
      batched = b.select(b.both(begun, lasts), batched, b.i32(0));
    }
    if (schedule.usesMatrixUnit)
      carried = contract(chunk, batched, carried);

    return tile.mapItems(Edges::Masked, !isProduct(), [&](TilePoint &point) {
      auto values = llvm::map_to_vector<6>(
          carried, [&](Value each) { return point.element(each); });
      for (auto [each, reduction] :
           llvm::zip_equal(partials, split.reductions)) {
        Value &total = values[reduction.first];
        total = each.collect(total, point.coordinate(0), chunk.count);
      }
      if (split.ordered.empty() && split.handedOn.empty())
        return values;
      if (!schedule.usesMatrixUnit)
        values =
            iterate(point, chunk, b.i32(0), batched, schedule.unroll, values);
      return iterate(point, chunk, batched, chunk.count, 1, values);
    });
  }

  SmallVector<Value> contract(const Chunk &chunk, Value iterations,
                              ValueRange sums) {
    std::array<Value, 2> operands;
    for (const Stage &stage : stages)
      operands[stage.side] = stage.values.front();
    unsigned columns = tiles.staged.at(operands[0]);
    return b.loop(b.i32(0), iterations, b.i32(contractionDepth), sums,
                  [&](Value, ValueRange sofar) {
                    return SmallVector<Value>{TileContractOp::create(
                        b, sofar[0], memoryOf(columns),
                        memoryOf(tiles.staged.at(operands[1])),
                        bufferStart(columns, chunk),
                        isUnsignedByte(operands[0]),
                        isUnsignedByte(operands[1]))};
                  });
  }

  SmallVector<Value> iterate(const TilePoint &item, const Chunk &chunk,
                             Value from, Value to, int32_t batch,
                             ValueRange initial) {
    auto runBatch = [&](Value start, ValueRange carried) {
      SmallVector<Value> values(carried);
      for (int32_t done = 0; done < batch; ++done) {
        TilePoint point = item;
        if (split.isOwnIteration && batch > 1)
          point.define(split.isOwnIteration, b.boolean(true));
        runIteration(point, chunk, b.addExact(start, b.i32(done)), values);
      }
      return values;
    };
    return b.loop(from, to, b.i32(batch), initial, runBatch);
  }

  void runIteration(TilePoint &point, const Chunk &chunk, Value iteration,
                    MutableArrayRef<Value> values) {
    point.define(loop.getInductionVar(), b.add(chunk.first, iteration));
    for (unsigned position : split.ordered)
      point.define(loop.getRegionIterArg(position), values[position]);
    for (const Stage &stage : stages)
      for (Value value : stage.values) {
        unsigned position = tiles.staged.at(value);
        Value place = placeIn(position, stage.side, chunk,
                              point.coordinate(stage.side), iteration);
        point.define(
            value,
            schedule.usesMatrixUnit
                ? widenByte(b.load(memoryOf(position), place), value)
                : loadWord(b, value.getType(), memoryOf(position), place));
      }
    for (unsigned position : split.ordered)
      values[position] = point[loop.getYieldedValues()[position]];
    for (Value value : split.handedOn) {
      unsigned position = tiles.handedOn.at(value);
      Value element = point[value];
      storeWord(b, element, memoryOf(position),
                placeIn(position, 0, chunk, point.coordinate(0), iteration));
    }
  }

  Value widenByte(Value byte, Value like) {
    return isUnsignedByte(like)
               ? b.createOrFold<arith::ExtUIOp>(like.getType(), byte)
               : b.createOrFold<arith::ExtSIOp>(like.getType(), byte);
  }

  StagedTile &tile;
  EntryBuilder &b;
  const Schedule &schedule;
  const Staging &staging;
  const LoopSplit &split;
  scf::ForOp loop;
  ArrayRef<Stage> stages;
  const LocalTiles::OfLoop &tiles;
  /// For each reduction.
  SmallVector<Partials, 2> partials;
  /// Of a chunk.
  Value size;
  /// The iterations that some work-item of the tile runs, and those that all
  /// do.
  Value first;
  Value end;
  Value latestFirst;
  Value earliestEnd;
};

} // namespace

void writeLoop(StagedTile &tile, const LoopSplit &split, unsigned number) {
  if (tile.schedule.multipliesHalves)
    return writeHalfProduct(tile, split);
  LoopStager(tile, split, number).run();
}

} // namespace mlir::jtg
