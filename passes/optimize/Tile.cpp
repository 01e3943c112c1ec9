#include "passes/Passes.h"
#include "passes/optimize/Entries.h"
#include "passes/optimize/Tiler.h"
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

/// A thread's rows are neighbours. Its columns are spread evenly over the grid,
/// so that neighbouring threads still touch neighbouring elements. Each thread
/// follows its own first lane, and so a stand-in only repeats that one's
/// stores.
static void tile(KernelOp kernel, const TilePlan &plan) {
  Tiler tiler(kernel, plan);
  CodeBuilder &b = tiler.b;
  Tiler::Side &columns = tiler.columns;
  columns.first = columns.leader = ThreadIdOp::create(b, columns.dimension);
  columns.spacing =
      b.divideUp(GlobalSizeOp::create(b, columns.dimension), columns.count);
  Tiler::Side &rows = tiler.rows;
  Value thread = ThreadIdOp::create(b, rows.dimension);
  rows.first = rows.leader = b.mulExact(thread, b.i32(rows.count));
  rows.spacing = b.i32(1);

  tiler.jam();
  unrollShortLoops(kernel.getBody().front());
  tiler.finish();
  requireLargeGrid(kernel, minThreads * columns.count * rows.count);
}

namespace {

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
      tile(tiled, plan);
      emitRemark(fast.getLoc())
          << "a thread runs a tile of " << plan.getColumns() << " by "
          << plan.getRows() << " work-items [tiled]";
    }
  }
};

} // namespace
} // namespace mlir::jtg
