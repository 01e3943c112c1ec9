#include "passes/tiles/Ordering.h"

#include "passes/tiles/Masks.h"
#include "passes/tiles/Tiles.h"

namespace mlir::jtg {

/// A loop that carries more has no registers to keep its invariants in.
static constexpr size_t maxCarriedBesideInvariants = 48;

static void hoistInvariants(scf::ForOp loop) {
  size_t words = 0;
  for (Type type : loop.getResultTypes())
    words += isPrimitive(type) ? byteSizeOf(wordOf(type)) / 4 : 1;
  if (words > maxCarriedBesideInvariants)
    return;
  for (Operation &op :
       llvm::make_early_inc_range(loop.getBody()->without_terminator()))
    if (mayRunAnywhere(&op) &&
        llvm::all_of(op.getOperands(), [&](Value operand) {
          return loop.isDefinedOutsideOfLoop(operand);
        }))
      op.moveBefore(loop);
}

static bool mayMoveDown(Operation *op) {
  return op->getNumRegions() == 0 && op->getNumResults() == 1 &&
         !op->hasTrait<OpTrait::ConstantLike>() &&
         (isMemoryEffectFree(op) || op->hasAttr(cachedAttribute));
}

/// In lock step, all lanes take each step before any takes the next, which
/// needs a register for each. So arithmetic moves down to its first use. In an
/// innermost loop the lanes' totals are live anyway, and the order stays.
static void finishLaneByLane(Block *block) {
  if (isa<scf::ForOp>(block->getParentOp()) &&
      block->getOps<scf::ForOp>().empty())
    return;
  DenseSet<Operation *> placed;
  auto pull = [&](auto &self, Operation *user, Operation *place) -> void {
    for (Value operand : user->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && source->getBlock() == block && mayMoveDown(source) &&
          placed.insert(source).second) {
        self(self, source, place);
        source->moveBefore(place);
      }
  };
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(*block)))
    if (!mayMoveDown(op))
      op->walk([&](Operation *user) { pull(pull, user, op); });
}

void orderForRegisters(KernelOp entry) {
  entry.walk(hoistInvariants);
  entry.walk(finishLaneByLane);
}

} // namespace mlir::jtg
