#include "passes/optimize/TilePlan.h"

#include "passes/analysis/ValueFlow.h"

namespace mlir::jtg {

/// Past these, registers and compile time cost more than sharing saves.
static constexpr unsigned maxJammedOperations = 1200;
static constexpr unsigned maxCarriedWords = 64;
/// A loop is visited until its variations settle, and so is each one within.
static constexpr unsigned maxOperations = 400;

/// Whether a branch hangs on `condition`. Any other comparison is just data.
static bool steersControl(Value condition, unsigned depth = 8) {
  return depth > 0 && llvm::any_of(condition.getUses(), [&](OpOperand &use) {
           Operation *user = use.getOwner();
           Value next;
           if (isa<scf::YieldOp>(user) && isa<scf::IfOp>(user->getParentOp()))
             next = user->getParentOp()->getResult(use.getOperandNumber());
           else if (isa<arith::SelectOp, arith::AndIOp, arith::OrIOp,
                        arith::XOrIOp>(user))
             next = user->getResult(0);
           return isa<scf::IfOp>(user) ||
                  (next && next.getType().isInteger(1) &&
                   steersControl(next, depth - 1));
         });
}

TilePlan::TilePlan(KernelOp kernel) : LaneModel(kernel), kernel(kernel) {
  unsigned operations = 0;
  kernel.walk([&](Operation *) { ++operations; });
  if (contains<AllocOp>(kernel))
    giveUp("it has private arrays");
  if (operations > maxOperations)
    giveUp("it is too long to repeat");
  if (!getObstacle().empty())
    return;
  visit(kernel.getBody().front());
  chooseShape();
}

Variation TilePlan::variationOf(ValueRange values) const {
  unsigned all = Shared;
  for (Value value : values)
    all |= variationOf(value);
  return static_cast<Variation>(all);
}

bool TilePlan::isJammed(Operation *op) const {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return variationOf(op->getOperands().take_front(
               loop.getNumControlOperands())) == Shared;
  return isa<scf::IfOp>(op) && variationOf(op->getOperands()) == Shared;
}

void TilePlan::visit(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (op.getNumRegions() == 0) {
      visitPlain(&op);
    } else if (!isJammed(&op)) {
      visitRepeated(&op);
    } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
      visitLoop(loop);
    } else {
      for (Region &side : op.getRegions())
        if (!side.empty())
          visit(side.front());
      for (Value result : op.getResults())
        variations[result] = variationOf(incomingValues(result));
    }
  }
}

void TilePlan::visitLoop(scf::ForOp loop) {
  auto spread = [&](ValueRange incoming) {
    bool grew = false;
    for (auto [value, carried, result] : llvm::zip_equal(
             incoming, loop.getRegionIterArgs(), loop.getResults())) {
      Variation both = variationOf(ValueRange{value, carried});
      grew |= both != variationOf(carried);
      variations[carried] = both;
      variations[result] = both;
    }
    return grew;
  };
  spread(loop.getInitArgs());
  do
    visit(*loop.getBody());
  while (spread(loop.getYieldedValues()));
}

void TilePlan::visitPlain(Operation *op) {
  Variation variation = variationOf(op->getOperands());
  if (auto id = dyn_cast<GlobalIdOp>(op)) {
    unsigned axis = kernel.getAxisOfDimension(id.getDimension());
    variation = axis == 0 ? ByColumn : axis == 1 ? ByRow : Shared;
  }
  if (auto store = dyn_cast<StoreOp>(op);
      store && variationOf(store.getIndex()) != ByLane)
    giveUp("its stores do not spread over two dimensions");

  if (noteIfKnownUpFront(op)) {
    if (auto compare = dyn_cast<arith::CmpIOp>(op);
        compare && (variation == ByColumn || variation == ByRow) &&
        steersControl(compare)) {
      (variation == ByColumn ? ofColumns : ofRows).insert(compare);
      variation = Shared;
    }
  }
  for (Value result : op->getResults())
    variations[result] = variation;
}

/// `op` is copied whole for each lane. A lane that stands in for another would
/// then see that one's store, and a loop would run once more for nothing.
void TilePlan::visitRepeated(Operation *op) {
  if (contains<StoreOp>(op))
    giveUp("whether it stores differs from work-item to work-item");
  if (contains<scf::ForOp, scf::WhileOp>(op))
    giveUp("the length of a loop differs from work-item to work-item");
  for (Value result : op->getResults())
    variations[result] = ByLane;
}

void TilePlan::chooseShape() {
  // How many operations, words carried by loops, and loads vary in each way.
  using Counts = std::array<unsigned, 4>;
  Counts operations{}, words{}, loads{}, loadsInLoops{};
  bool stores = false;
  kernel.walk([&](Operation *op) {
    bool isVisited =
        op->getNumResults() == 1 && variations.contains(op->getResult(0));
    Variation variation = isVisited ? variationOf(op->getResult(0)) : ByLane;
    ++operations[variation];
    stores |= isa<StoreOp>(op);
    if (isa<LoadOp>(op))
      ++(op->getParentOfType<scf::ForOp>() ? loadsInLoops : loads)[variation];
    if (isa<scf::ForOp>(op))
      for (Value result : op->getResults())
        words[variationOf(result)] +=
            result.getType().isIntOrFloat() && byteSizeOf(result.getType()) <= 4
                ? 1
                : 2;
  });
  auto copiesOf = [&](const Counts &counts) {
    return counts[Shared] + counts[ByColumn] * columns + counts[ByRow] * rows +
           counts[ByLane] * columns * rows;
  };

  if (loadsInLoops[ByColumn] + loadsInLoops[ByRow] > 0) {
    // A product: each load serves a whole row or column of sums.
    columns = 4;
    rows = loadsInLoops[ByLane] == 0 ? 8 : 4;
  } else if (loadsInLoops[ByLane] > 0) {
    // A filter: the lanes share the weights and most of the indexing.
    columns = 2;
    rows = 4;
  } else if (loads[ByLane] > 0) {
    // A stencil or a map: more loads are under way at once.
    rows = 4;
  }
  if (!stores || rows == 1)
    return giveUp("its work-items have no loads to share");
  while (rows > 1 && (copiesOf(operations) > maxJammedOperations ||
                      copiesOf(words) > maxCarriedWords))
    (columns >= rows ? columns : rows) /= 2;
  if (rows == 1)
    giveUp("it is too long to repeat");
}

} // namespace mlir::jtg
