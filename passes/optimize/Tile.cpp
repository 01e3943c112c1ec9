#include "passes/Passes.h"
#include "passes/analysis/LaunchAlgebra.h"
#include "passes/optimize/Entries.h"
#include "passes/optimize/TilePlan.h"
#include "passes/optimize/Unroll.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_TILEPASS
#include "passes/Passes.h.inc"

/// With fewer, a large GPU gains more from having a thread for each work-item.
static constexpr int64_t minThreads = 8000;

/// Several turns then share the address of each row. A back end would not
/// unroll them, since a tile's loop looks long already.
static void unrollShortLoops(Block &jammed) {
  constexpr unsigned factor = 4;
  constexpr size_t maxOperations = 160;
  SmallVector<scf::ForOp> loops;
  jammed.walk([&](scf::ForOp loop) {
    Block &body = *loop.getBody();
    // An inner loop, such as a filter's, often has too few turns.
    if (!loop->getParentOfType<scf::ForOp>() &&
        body.getOperations().size() <= maxOperations &&
        llvm::none_of(body, std::mem_fn(&Operation::getNumRegions)))
      loops.push_back(loop);
  });
  for (scf::ForOp loop : loops)
    unroll(loop, factor);
}

namespace {

/// The columns or the rows of a thread's tile.
struct Side {
  unsigned dimension;
  unsigned count;
  Value first;
  /// From one id to the next.
  Value spacing;
  /// The id that each runs in lock step: its own, or else the first's again.
  SmallVector<Value> ids;
  /// A bit for each that lies in the grid, and for each that has its own id.
  Value inGrid;
  Value inStep;
};

/// The body of the kernel becomes
///
///   all lanes in lock step; one that is outside the grid, or disagrees with
///     the first, repeats the work of one that does neither
///   for (each lane that was in the grid and did not run) the body as it was
class Tiler {
public:
  Tiler(KernelOp kernel, const TilePlan &plan)
      : kernel(kernel), plan(plan),
        b(kernel.getLoc(), OpBuilder(kernel.getContext())) {}

  void run() {
    Block *entry = &kernel.getBody().front();
    Block *original = entry->splitBlock(entry->begin());
    b.setInsertionPointToStart(entry);
    Side columns = makeSide(ByColumn);
    Side rows = makeSide(ByRow);

    SmallVector<ItemIds> lanes;
    for (Value row : rows.ids)
      for (Value column : columns.ids) {
        lanes.emplace_back()[columns.dimension] = column;
        lanes.back()[rows.dimension] = row;
      }
    cloneInLockStep(b, *original, plan, lanes, columns.count);
    unrollShortLoops(*entry);
    b.setLoc(kernel.getLoc());
    runLeftovers(*original, columns, rows);
    ReturnOp::create(b);
    original->erase();

    setItemsOnAxes(kernel, columns.count, rows.count);
    requireLargeGrid(kernel, minThreads * lanes.size());
  }

private:
  /// A thread's rows are neighbours. Its columns are spread evenly over the
  /// grid, so that neighbouring threads still touch neighbouring elements.
  Side makeSide(Variation direction) {
    bool isColumns = direction == ByColumn;
    Side side{kernel.getDimensionOnAxis(isColumns ? 0 : 1),
              isColumns ? plan.getColumns() : plan.getRows()};
    Value thread = ThreadIdOp::create(b, side.dimension);
    Value size = GlobalSizeOp::create(b, side.dimension);
    side.first = isColumns ? thread : b.mulExact(thread, b.i32(side.count));
    side.spacing = isColumns ? b.divideUp(size, side.count) : b.i32(1);
    side.ids = {side.first};
    side.inGrid = side.inStep = b.i32(1);

    for (unsigned position = 1; position < side.count; ++position) {
      Value id = idAt(side, b.i32(position));
      Value inGrid = b.compare(id, Predicate::ult, size);
      // No comparison is worked out for a work-item that does not exist.
      id = b.select(inGrid, id, side.first);
      Value inStep = inGrid;
      for (arith::CmpIOp compare : plan.getAgreements(direction))
        inStep =
            b.both(inStep, b.compare(predict(compare, side, id), Predicate::eq,
                                     predict(compare, side, side.first)));
      side.ids.push_back(b.select(inStep, id, side.first));
      auto bitIf = [&](Value condition) {
        return b.select(condition, b.i32(1 << position), b.i32(0));
      };
      side.inGrid = b.either(side.inGrid, bitIf(inGrid));
      side.inStep = b.either(side.inStep, bitIf(inStep));
    }
    return side;
  }

  /// Past the grid's end it may wrap.
  Value idAt(const Side &side, Value position) {
    return b.add(side.first, b.mul(position, side.spacing));
  }

  Value predict(arith::CmpIOp compare, const Side &side, Value id) {
    ItemIds ids;
    ids[side.dimension] = id;
    // An earlier agreement may feed this one; the first lane speaks for it.
    for (unsigned axis : {0, 1})
      if (unsigned other = kernel.getDimensionOnAxis(axis); !ids[other])
        ids[other] = b.mulExact(ThreadIdOp::create(b, other),
                                b.i32(axis == 0 ? 1 : plan.getRows()));
    return predictForItem(b, compare, ids);
  }

  void runLeftovers(Block &original, const Side &columns, const Side &rows) {
    auto anyLeft = [&](const Side &side) {
      return b.compare(side.inGrid, Predicate::ne, side.inStep);
    };
    Value columnsLeft = anyLeft(columns);
    b.when(b.either(columnsLeft, anyLeft(rows)), [&] {
      Value end = b.i32(columns.count * rows.count);
      b.repeat(b.i32(0), end, b.i32(1), [&](Value lane) {
        Value width = b.i32(columns.count);
        Value column = b.createOrFold<arith::RemUIOp>(lane, width);
        Value row = b.createOrFold<arith::DivUIOp>(lane, width);
        auto holds = [&](Value Side::*bits) {
          Value ofColumn =
              b.createOrFold<arith::ShRUIOp>(columns.*bits, column);
          Value ofRow = b.createOrFold<arith::ShRUIOp>(rows.*bits, row);
          Value both = b.both(ofColumn, ofRow);
          return b.both(both, b.i32(1));
        };
        Value inGrid = holds(&Side::inGrid);
        b.when(b.compare(inGrid, Predicate::ne, holds(&Side::inStep)), [&] {
          ItemIds ids;
          ids[columns.dimension] = idAt(columns, column);
          ids[rows.dimension] = idAt(rows, row);
          cloneForItem(b, original, ids);
        });
      });
    });
  }

  KernelOp kernel;
  const TilePlan &plan;
  CodeBuilder b;
};

struct Tile : impl::TilePassBase<Tile> {
  void runOnOperation() override {
    for (KernelOp fast : fastEntriesWithFreeGroups(getOperation())) {
      bool hasRows = false;
      fast.walk([&](GlobalIdOp id) {
        hasRows |= id.getDimension() == fast.getDimensionOnAxis(1);
      });
      if (!hasRows)
        continue;
      KernelOp tiled = copyAsEntry(fast, "tiled");
      TilePlan plan(tiled);
      if (!plan.getObstacle().empty()) {
        noteObstacle(fast, "no tile a thread: " + plan.getObstacle() +
                               " [not-tiled]");
        tiled.erase();
        continue;
      }
      Tiler(tiled, plan).run();
      emitRemark(fast.getLoc())
          << "a thread runs a tile of " << plan.getColumns() << " by "
          << plan.getRows() << " work-items [tiled]";
    }
  }
};

} // namespace
} // namespace mlir::jtg
