#include "passes/analysis/accesses/Phases.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::jtg {

Phases::Phases(KernelOp kernel) {
  kernel.walk([&](BarrierOp barrier) {
    for (Operation *op = barrier; op != kernel; op = op->getParentOp())
      waiting.insert(op);
  });
}

/// Adds the barriers that may be the last before `from` in its block. Gives
/// whether there is a way from the block's start that meets none.
bool Phases::walkBack(Operation *from, Starts &starts) const {
  for (Operation *op = from; op; op = op->getPrevNode()) {
    if (op == from || !waits(op))
      continue;
    if (isa<BarrierOp>(op)) {
      starts.insert(op);
      return false;
    }
    for (Region &region : op->getRegions())
      for (Block &block : region)
        walkBack(block.getTerminator(), starts);
  }
  return true;
}

Phases::Starts Phases::startsOf(Operation *op) {
  auto [entry, isNew] = known.try_emplace(op);
  Starts &starts = entry->second;
  for (; isNew && walkBack(op, starts); op = op->getParentOp()) {
    Operation *parent = op->getParentOp();
    if (isa<KernelOp>(parent)) {
      starts.insert(parent);
      break;
    }
    if (auto loop = dyn_cast<scf::ForOp>(parent))
      walkBack(loop.getBody()->getTerminator(), starts);
    auto loop = dyn_cast<scf::WhileOp>(parent);
    if (!loop)
      continue;
    if (op->getBlock() == loop.getAfterBody() &&
        !walkBack(loop.getConditionOp(), starts))
      break;
    if (walkBack(loop.getYieldOp(), starts))
      walkBack(loop.getConditionOp(), starts);
  }
  return starts;
}

bool Phases::mayOverlap(Operation *a, Operation *b) {
  if (waiting.empty())
    return true;
  Starts first = startsOf(a);
  return llvm::any_of(startsOf(b),
                      [&](Operation *start) { return first.contains(start); });
}

/// The barriers of a loop's own blocks cut its body into segments. To run one
/// segment twice, a work-item must pass a barrier; but the last segment
/// overlaps the first of the next iteration.
Operation *Phases::loopInLockStep(Operation *a, Operation *b) const {
  for (Operation *loop = a->getParentOp(); loop; loop = loop->getParentOp()) {
    if (!isa<LoopLikeOpInterface>(loop) || !waits(loop) || !loop->isAncestor(b))
      continue;
    unsigned barriers = 0;
    std::array<unsigned, 2> segments{};
    for (Region &region : loop->getRegions())
      for (Operation &op : region.getOps()) {
        barriers += isa<BarrierOp>(op);
        segments[0] = op.isAncestor(a) ? barriers : segments[0];
        segments[1] = op.isAncestor(b) ? barriers : segments[1];
      }
    if (barriers > 0 && segments[0] == segments[1])
      return loop;
  }
  return nullptr;
}

} // namespace mlir::jtg
