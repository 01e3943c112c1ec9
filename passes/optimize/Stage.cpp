#include "passes/Passes.h"
#include "passes/analysis/Coalescing.h"
#include "passes/analysis/LaunchAlgebra.h"
#include "passes/analysis/ValueFlow.h"
#include "passes/optimize/Entries.h"
#include "passes/optimize/Tiler.h"
#include "passes/optimize/Unroll.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_STAGEPASS
#include "passes/Passes.h.inc"

static constexpr int32_t threadsInRow = 32;
static constexpr int32_t threadsInColumn = 8;
static constexpr int32_t groupSize = threadsInRow * threadsInColumn;
/// About one for each compute unit of a large GPU.
static constexpr int64_t minGroups = 128;
/// All the local memory that Vulkan promises.
static constexpr int64_t maxBytes = 16384;
static constexpr int32_t maxTurns = 16;
static constexpr int32_t minTurns = 4;
/// Shifts each turn's elements to other banks, and keeps them aligned.
static constexpr int32_t padding = 4;

/// Whether the grid, the parameters and `counter` alone fix `values`, so that
/// one thread can compute them for another's work-item.
static bool followFromGrid(ValueRange values, Value counter = {}) {
  SetVector<Value> needed(llvm::from_range, values);
  for (size_t next = 0; next < needed.size(); ++next) {
    Value value = needed[next];
    if (value == counter || asParameter(value))
      continue;
    Operation *op = value.getDefiningOp();
    if (!op || op->getNumRegions() > 0 || !isMemoryEffectFree(op))
      return false;
    needed.insert_range(op->getOperands());
  }
  return true;
}

namespace {

/// A loop, and the loads of it that go through local memory.
struct StagePlan {
  scf::ForOp loop;
  SmallVector<LoadOp> loads;
  /// How many of its turns local memory holds at a time.
  int32_t turns = maxTurns;
};

} // namespace

/// The columns, or the rows, of all of a group's tiles.
static int32_t widthOfGroup(Variation direction, const TilePlan &tile) {
  return direction == ByColumn ? threadsInRow * tile.getColumns()
                               : threadsInColumn * tile.getRows();
}

/// Whether every thread of a group runs all the turns of `loop`, or none does.
static bool isRunByWholeGroup(scf::ForOp loop, const TilePlan &tile) {
  for (Operation *op = loop->getParentOp(); !isa<KernelOp>(op);
       op = op->getParentOp())
    if (!isa<scf::IfOp>(op) || !tile.isJammed(op) ||
        !followFromGrid(op->getOperands()))
      return false;
  return countsByOnes(loop) && tile.isJammed(loop) &&
         followFromGrid({loop.getLowerBound(), loop.getUpperBound()});
}

static std::optional<StagePlan> planFor(scf::ForOp loop, const TilePlan &tile) {
  if (!isRunByWholeGroup(loop, tile))
    return std::nullopt;
  StagePlan plan{loop};
  int64_t bytesOfTurn = 0;
  unsigned directions = Shared;
  for (LoadOp load : loop.getOps<LoadOp>()) {
    Variation direction = tile.variationOf(load.getResult());
    if (direction == Shared || direction == ByLane || !isUnchanging(load) ||
        !followFromGrid(load.getIndex(), loop.getInductionVar()))
      continue;
    plan.loads.push_back(load);
    directions |= direction;
    bytesOfTurn += int64_t{widthOfGroup(direction, tile) + padding} *
                   byteSizeOf(load.getType());
  }
  while (plan.turns * bytesOfTurn > maxBytes)
    plan.turns /= 2;
  std::optional<APInt> count = loop.getStaticTripCount();
  bool pays = directions == ByLane && plan.turns >= minTurns &&
              !(count && count->ult(plan.turns));
  return pays ? std::optional(plan) : std::nullopt;
}

/// A lane that stands in for another thread's may load what that one is just
/// storing. Only a proof covers an index or a divisor that comes of it.
static bool trustsWhatItWrites(KernelOp kernel) {
  auto isReadAndWritten = [&](BlockArgument array) {
    return isa<ArrayType>(array.getType()) &&
           !kernel.getArgAttr(array.getArgNumber(), parameter::readOnly) &&
           !kernel.getArgAttr(array.getArgNumber(), parameter::writeOnly);
  };
  return kernel.getUnchecked() &&
         llvm::any_of(kernel.getArguments(), isReadAndWritten);
}

namespace {

/// Tiles the kernel with one leader for the whole group, which thus takes every
/// branch together. The loop becomes
///
///   for (each whole batch of turns) {
///     each thread loads its share of the batch's elements
///     barrier; it stores them to local memory; barrier
///     for (each turn of the batch) the body, loading from there
///   }
///   for (the turns that are left) the body as it was
class Stager {
public:
  Stager(KernelOp kernel, const TilePlan &tile, const StagePlan &plan)
      : kernel(kernel), tile(tile), plan(plan), tiler(kernel, tile),
        b(tiler.b) {}

  void run() {
    SmallVector<Operation *> stores;
    kernel.walk([&](StoreOp store) { stores.push_back(store); });
    for (LoadOp load : plan.loads)
      shelves.push_back(named(
          AllocOp::create(b, PointerType::get(load.getType(), Space::Local),
                          plan.turns * pitchOf(load)),
          "staged"));
    place(tiler.columns);
    place(tiler.rows);
    lanes = tiler.jam();
    {
      OpBuilder::InsertionGuard guard(b);
      silenceStandIns(stores);
      stageLoop();
    }
    tiler.finish();
    restrictLaunch();
  }

private:
  const Tiler::Side &sideOf(LoadOp load) const {
    return tile.variationOf(load.getResult()) == ByColumn ? tiler.columns
                                                          : tiler.rows;
  }
  int32_t widthOf(const Tiler::Side &side) const {
    return widthOfGroup(side.direction, tile);
  }
  int32_t pitchOf(LoadOp load) const { return widthOf(sideOf(load)) + padding; }

  /// The first of a thread's columns or rows among those of its group.
  Value firstSlot(const Tiler::Side &side) {
    return b.mulExact(LocalIdOp::create(b, side.dimension), b.i32(side.count));
  }

  /// A thread's columns are neighbours, so that it reads them in one access.
  void place(Tiler::Side &side) {
    side.leader =
        b.mul(GroupIdOp::create(b, side.dimension), b.i32(widthOf(side)));
    side.first = b.add(side.leader, firstSlot(side));
    side.spacing = b.i32(1);
  }

  /// The leader is in another thread, and may already have stored its result.
  void silenceStandIns(ArrayRef<Operation *> stores) {
    for (auto [number, lane] : llvm::enumerate(lanes))
      for (Operation *store : stores) {
        Operation *copy = lane.lookup(store);
        b.setInsertionPoint(copy);
        auto branch = scf::IfOp::create(b, tiler.isInStep(number));
        copy->moveBefore(branch.thenYield());
      }
  }

  void stageLoop() {
    scf::ForOp inner = scf::getForInductionVarOwner(
        lanes.front().lookup(plan.loop.getInductionVar()));
    b.setInsertionPoint(inner);
    Value middle = endOfWholeBatches(b, inner, plan.turns);
    auto batches = scf::ForOp::create(
        b, inner.getLowerBound(), middle, b.i32(plan.turns),
        inner.getInitArgs(), [](OpBuilder &, Location, Value, ValueRange) {});
    auto rest = cast<scf::ForOp>(b.clone(*inner));
    rest.setLowerBound(middle);
    rest.getInitArgsMutable().assign(batches.getResults());
    inner.replaceAllUsesWith(rest);

    b.setInsertionPointToStart(batches.getBody());
    fillShelves(batches.getInductionVar());
    inner.setLowerBound(b.i32(0));
    inner.setUpperBound(b.i32(plan.turns));
    inner.getInitArgsMutable().assign(batches.getRegionIterArgs());
    inner->moveBefore(scf::YieldOp::create(b, inner.getResults()));

    b.setInsertionPointToStart(inner.getBody());
    Value turn = inner.getInductionVar();
    Value counter = b.addExact(batches.getInductionVar(), turn);
    turn.replaceAllUsesExcept(counter, counter.getDefiningOp());
    for (auto [load, shelf] : llvm::zip_equal(plan.loads, shelves))
      readShelf(load, shelf, turn);
    unroll(inner, minTurns);
  }

  void fillShelves(Value firstTurn) {
    struct Element {
      Value value;
      Value shelf;
      Value position;
    };
    SmallVector<Element> elements;
    Value rank = b.rankAndSizeOfGroup().first;
    for (auto [load, shelf] : llvm::zip_equal(plan.loads, shelves)) {
      int32_t count = plan.turns * widthOf(sideOf(load));
      for (int32_t done = 0; done < count; done += groupSize) {
        auto [slot, turn] = shareOf(load, rank, done);
        Value value = loadFor(load, slot, b.addExact(firstTurn, turn));
        Value position =
            b.addExact(b.mulExact(turn, b.i32(pitchOf(load))), slot);
        elements.push_back({value, shelf, position});
      }
    }
    // The loads are under way while slower threads finish the last batch.
    BarrierOp::create(b);
    for (const Element &element : elements)
      b.store(element.value, element.shelf, element.position);
    BarrierOp::create(b);
  }

  /// The slot and the turn of a thread's next element, once the group has taken
  /// `done`. Neighbouring threads take neighbours in memory. If there are fewer
  /// elements than threads, several bring the same.
  std::pair<Value, Value> shareOf(LoadOp load, Value rank, int32_t done) {
    const Tiler::Side &side = sideOf(load);
    IndexAnalysis indices(load->getParentOfType<KernelOp>());
    bool alongTurns = isScattered(load, side.dimension, indices);
    int32_t run = alongTurns ? plan.turns : widthOf(side);
    int32_t count = plan.turns * widthOf(side);
    Value element = b.both(rank, b.i32(std::min(count, groupSize) - 1));
    Value near = b.both(element, b.i32(run - 1));
    Value far = b.addExact(b.createOrFold<arith::DivUIOp>(element, b.i32(run)),
                           b.i32(done / run));
    return alongTurns ? std::pair(far, near) : std::pair(near, far);
  }

  /// Some work-item makes this very load, so it is in bounds.
  Value loadFor(LoadOp load, Value slot, Value counter) {
    const Tiler::Side &side = sideOf(load);
    ItemIds ids;
    ids[tiler.columns.dimension] = tiler.columns.leader;
    ids[tiler.rows.dimension] = tiler.rows.leader;
    ids[side.dimension] = tiler.standingOf(side, b.add(side.leader, slot)).id;
    IRMapping known;
    known.map(plan.loop.getInductionVar(), counter);
    return b.load(load.getMemory(),
                  predictForItem(b, load.getIndex(), ids, known));
  }

  void readShelf(LoadOp load, Value shelf, Value turn) {
    const Tiler::Side &side = sideOf(load);
    Value start = b.mulExact(turn, b.i32(pitchOf(load)));
    start = b.addExact(start, firstSlot(side));
    size_t apart = side.direction == ByColumn ? 1 : tiler.columns.count;
    for (unsigned position = 0; position < side.count; ++position)
      lanes[position * apart]
          .lookup(load.getResult())
          .replaceAllUsesWith(
              b.load(shelf, b.addExact(start, b.i32(position))));
  }

  /// In a grid that is narrower than a group, most lanes would stand in.
  void restrictLaunch() {
    LaunchAlgebra algebra(kernel.getContext());
    std::array<int32_t, 3> shape{1, 1, 1};
    for (const Tiler::Side &side : {tiler.columns, tiler.rows}) {
      shape[side.dimension] = widthOf(side) / static_cast<int32_t>(side.count);
      kernel.addGuard(algebra.lessEqual(
          algebra.constant(widthOf(side)),
          algebra.leaf(ExprKind::GlobalSize, side.dimension)));
    }
    kernel.setLocalSize(shape);
    requireLargeGrid(kernel, minGroups * groupSize *
                                 static_cast<int64_t>(lanes.size()));
  }

  KernelOp kernel;
  const TilePlan &tile;
  StagePlan plan;
  Tiler tiler;
  CodeBuilder &b;
  Lanes lanes;
  /// For each load, its elements in local memory: turn by turn, slot by slot.
  SmallVector<Value> shelves;
};

struct Stage : impl::StagePassBase<Stage> {
  void runOnOperation() override {
    for (KernelOp fast : fastEntriesWithFreeGroups(getOperation())) {
      if (!contains<scf::ForOp>(fast) || trustsWhatItWrites(fast))
        continue;
      KernelOp staged = copyAsEntry(fast, "staged");
      TilePlan tile(staged);
      std::optional<StagePlan> plan;
      if (tile.getObstacle().empty())
        staged.walk([&](scf::ForOp loop) {
          if (!plan)
            plan = planFor(loop, tile);
        });
      if (!plan) {
        staged.erase();
        continue;
      }
      emitRemark(plan->loop.getLoc())
          << "each group loads " << plan->turns
          << " turns of the loop into local memory at a time [staged]";
      Stager(staged, tile, *plan).run();
    }
  }
};

} // namespace
} // namespace mlir::jtg
