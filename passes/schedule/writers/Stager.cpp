#include "passes/schedule/writers/Stager.h"

#include "dialects/utils/ValueFlow.h"
#include "passes/schedule/writers/HalfProducts.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

/// With more in all of a thread's lanes, the code between loops runs in a loop.
static constexpr int64_t maxLockStepWeight = 700;

/// Tensor cores outrun the memory, unless the groups that run at one time share
/// both their rows and their columns.
static constexpr int32_t rowsOfBand = 8;

bool isUnsignedByte(Value value) {
  if (auto mask = value.getDefiningOp<arith::AndIOp>())
    return llvm::isUInt<8>(getConstantIntValue(mask.getRhs()).value_or(-1));
  auto widening = value.getDefiningOp<arith::ExtUIOp>();
  return widening && byteSizeOf(widening.getIn().getType()) == 1;
}

bool isSignedByte(Value value) {
  auto widening = value.getDefiningOp<arith::ExtSIOp>();
  return widening && widening.getIn().getType().isInteger(8);
}

bool passesOnlyNumbers(Source &source) {
  return llvm::all_of(source.body(), [&](Operation &op) {
    return llvm::all_of(op.getResults(), [&](Value result) {
      return isPrimitive(result.getType()) || source.isRecomputable(result);
    });
  });
}

/// Runs `ops` for each work-item, and keeps what is used after them. `next` is
/// the loop that follows, if any.
static void runBetweenLoops(StagedTile &tile, ArrayRef<Operation *> ops,
                            const LoopSplit *next, unsigned loopNumber) {
  EntryBuilder &b = tile.b;
  SetVector<Value> kept;
  int64_t weight = 0;
  SmallVector<Operation *> own;
  for (Operation *op : ops) {
    if (b.source.variation.of(op) + 1 == 1U << b.source.rank())
      weight += weightOf(op);
    if (op->getNumResults() > 0 && b.source.isRecomputable(op->getResult(0)))
      continue;
    own.push_back(op);
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), [&](Operation *user) {
            return ops.back()->isBeforeInBlock(
                b.source.body().findAncestorOpInBlock(*user));
          }))
        kept.insert(result);
  }
  if (next) {
    kept.insert_range(scf::ForOp(next->loop).getInitArgs());
    for (Value input : next->orderedInputs)
      if (isPrimitive(input.getType()) && !isLaunchConstant(input))
        kept.insert(input);
  }
  kept.remove_if([&](Value value) { return tile.values.contains(value); });

  const Schedule &schedule = tile.schedule;
  Edges edges = schedule.usesMatrixUnit && schedule.aligned ? Edges::MaskedRuns
                                                            : Edges::Masked;
  if (weight * tile.staging.items.getLanes() >
      (schedule.multipliesHalves ? maxEpilogueWeight : maxLockStepWeight))
    edges = Edges::Looped;
  SmallVector<Value> results =
      tile.mapItems(edges, /*isLimited=*/true, [&](TilePoint &point) {
        for (Operation *op : own)
          point.copy(op);
        for (Value value :
             next ? next->broadcast.getArrayRef() : ArrayRef<Value>())
          storeWord(
              b, point[value],
              tile.local.all[tile.local.ofLoops[loopNumber].broadcast.at(value)]
                  .memory,
              point.coordinate(0));
        return llvm::map_to_vector<6>(
            kept, [&](Value value) { return point[value]; });
      });
  for (auto [value, result] : llvm::zip_equal(kept, results))
    tile.values[value] = result;
}

void writeStaged(EntryBuilder &b, const Schedule &schedule,
                 const Staging &staging, ArrayRef<LoopSplit> loops) {
  Source &source = b.source;
  StagedTile tile{b, schedule, staging, LocalTiles(schedule, staging, loops)};
  tile.local.allocate(b);
  const auto &[first, second] = schedule.sides;
  tile.windows = b.placeGroups(
      {{first, staging.sizes[0]},
       {second, staging.sizes[1]},
       {source.axesBeside(first, second), source.algebra().constant(1)}},
      schedule.multipliesHalves ? rowsOfBand : 1);
  for (unsigned side : {0, 1})
    tile.windows[side].limit =
        b.min(tile.windows[side].limit, b.launchValue(staging.sizes[side]));

  // Other threads than a work-item's own may touch its elements in a loop.
  bool sharesWrites = second.empty();
  SmallVector<Operation *> ops;
  unsigned number = 0;
  for (Operation &op : source.body().without_terminator()) {
    if (number == loops.size() || &op != scf::ForOp(loops[number].loop)) {
      ops.push_back(&op);
      continue;
    }
    if (sharesWrites && number > 0)
      BarrierOp::create(b);
    bool writes = llvm::any_of(ops, writesMemory);
    runBetweenLoops(tile, std::exchange(ops, {}), &loops[number], number);
    if (sharesWrites || writes || number > 0)
      BarrierOp::create(b);
    writeLoop(tile, loops[number], number);
    ++number;
  }
  if (sharesWrites &&
      llvm::any_of(
          ops,
          contains<LoadOp, MaskedLoadOp, StoreOp, MaskedStoreOp, AtomicOp>))
    BarrierOp::create(b);
  runBetweenLoops(tile, ops, nullptr, number);
}

} // namespace mlir::jtg
