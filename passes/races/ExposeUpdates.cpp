// An update begins with a load in whose block all the rest happens. Java's
// `&&`,
// `||` and `?:` put the load in a branch of its own instead.

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/races/Update.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

namespace mlir::jtg {

/// Moves the ops of `side` into a new branch on `condition`, and gives that.
static scf::IfOp moveUnder(CodeBuilder &b, Value condition, Block *side) {
  auto inner = scf::IfOp::create(b, condition);
  // Results that nothing uses need no values, but must not name what has moved.
  CodeBuilder outside(side->getParentOp());
  for (OpOperand &result : side->getTerminator()->getOpOperands())
    result.set(outside.zero(result.get().getType()));
  inner.thenBlock()->getOperations().splice(
      inner.thenBlock()->begin(), side->getOperations(), side->begin(),
      side->getTerminator()->getIterator());
  return inner;
}

/// Moves one side of a branch a step towards where `load` decides it:
///
///   scf.if (%a & %b) { S }
///   scf.if %a { scf.if %b { S } }
///
///   %c = scf.if %a { ...; yield %b } else { yield false };  scf.if %c { S }
///   scf.if %a { ...; scf.if %b { S } }
static bool sinkIntoCondition(Block *side, Operation *load) {
  auto branch = cast<scf::IfOp>(side->getParentOp());
  Value condition = branch.getCondition();
  bool truth = side == branch.thenBlock();
  if (auto negation = condition.getDefiningOp<arith::XOrIOp>();
      negation && matchPattern(negation.getRhs(), m_One())) {
    condition = negation.getLhs();
    truth = !truth;
  }
  Operation *test = condition.getDefiningOp();
  auto isFed = [&](Value value) {
    return dependsOn(value, [&](Operation *op) { return op == load; });
  };
  if (!branch->use_empty() || !isFed(condition))
    return false;
  CodeBuilder b(branch);
  auto holds = [&](Value part) { return truth ? part : b.negate(part); };

  auto neverLeadsThere = [&](Value answer) {
    return truth ? matchPattern(answer, m_Zero())
                 : matchPattern(answer, m_One());
  };
  auto nest = [&](Value first, Value second) {
    if (!isFed(first))
      std::swap(first, second);
    b.setInsertionPoint(scf::IfOp::create(b, first).thenYield());
    moveUnder(b, second, side);
    return true;
  };
  if (truth ? isa_and_present<arith::AndIOp>(test)
            : isa_and_present<arith::OrIOp>(test)) {
    Value first = holds(test->getOperand(0));
    return nest(first, holds(test->getOperand(1)));
  }

  if (!isa_and_present<scf::IfOp, arith::SelectOp>(test))
    return false;
  SmallVector<Value> answers = incomingValues(condition);
  unsigned live = neverLeadsThere(answers[0]) ? 1 : 0;
  if (!neverLeadsThere(answers[1 - live]))
    return false;
  if (auto select = dyn_cast<arith::SelectOp>(test)) {
    Value first = select.getCondition();
    first = live == 0 ? first : b.negate(first);
    return nest(first, holds(answers[live]));
  }

  if (test->getBlock() != branch->getBlock())
    return false;
  auto between =
      llvm::make_range(std::next(test->getIterator()), branch->getIterator());
  if (!llvm::all_of(between, [](Operation &op) { return isPure(&op); }))
    return false;
  Operation *yield = test->getRegion(live).front().getTerminator();
  IRMapping copies;
  copies.map(test->getResults(), yield->getOperands());
  b.setInsertionPoint(yield);
  for (Operation &op : between)
    b.clone(op, copies);
  moveUnder(b, holds(answers[live]), side).walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      operand.set(copies.lookupOrDefault(operand.get()));
  });
  return true;
}

/// The branch around `store` that shares a block with one around `load`.
static Block *sideApartFrom(Operation *store, Operation *load) {
  Block *side = nullptr;
  for (Operation *op = store; !op->getBlock()->findAncestorOpInBlock(*load);
       op = op->getParentOp())
    side = op->getBlock();
  return side && isa<scf::IfOp>(side->getParentOp()) ? side : nullptr;
}

/// Whether the element is accessed on every way through `outer` and the store,
/// so that its check may come first.
static bool isSurelyAccessed(LoadOp load, StoreOp store, Operation *outer) {
  if (store->getBlock() == outer->getBlock())
    return true;
  // `if (first || v > m[0]) m[0] = v`
  auto branch = dyn_cast<scf::IfOp>(store->getParentOp());
  if (!branch || load->getParentOp() != outer || !isa<scf::IfOp>(outer) ||
      branch.getCondition().getDefiningOp() != outer)
    return false;
  Value other = incomingValues(
      branch.getCondition())[load->getParentRegion() == &outer->getRegion(0)];
  return store->getBlock() == branch.thenBlock()
             ? matchPattern(other, m_One())
             : matchPattern(other, m_Zero());
}

static Operation *expose(LoadOp load, StoreOp store) {
  while (Block *side = sideApartFrom(store, load)) {
    Operation *branch = side->getParentOp();
    if (!sinkIntoCondition(side, load))
      break;
    if (wouldOpBeTriviallyDead(branch))
      branch->erase();
  }
  Operation *outer = load;
  while (!outer->getBlock()->findAncestorOpInBlock(*store))
    outer = outer->getParentOp();
  if (outer == load || outer->isAncestor(store) ||
      !isSurelyAccessed(load, store, outer))
    return nullptr;
  DominanceInfo dominance;
  for (auto access :
       {cast<AccessOpInterface>(*store), cast<AccessOpInterface>(*load)})
    if (dominance.properlyDominates(access.getIndex(), outer) &&
        dominance.properlyDominates(access.getMemory(), outer)) {
      OpBuilder b(outer);
      return LoadOp::create(b, store.getLoc(), access.getMemory(),
                            access.getIndex(), access.getUnchecked());
    }
  return nullptr;
}

/// Gives whether there was anything to try.
static bool exposeLatestLoads(KernelOp kernel, DenseSet<Operation *> &added) {
  SmallVector<std::pair<LoadOp, StoreOp>> hidden;
  {
    IndexAnalysis indices(kernel);
    Sharing sharing(indices);
    for (const Update &update : findUpdates(sharing, indices)) {
      auto load =
          update.staleLoad ? cast<LoadOp>(update.staleLoad) : update.load();
      const SharedAccess *store =
          *llvm::find_if(update.accesses, std::mem_fn(&SharedAccess::writes));
      if (!load->getBlock()->findAncestorOpInBlock(*store->op) &&
          !sharing.areAlwaysApart(*store, *store))
        hidden.emplace_back(load, cast<StoreOp>(store->op));
    }
  }
  for (auto [load, store] : hidden)
    if (Operation *leading = expose(load, store))
      added.insert(leading);
  return !hidden.empty();
}

DenseSet<Operation *> exposeUpdates(KernelOp kernel) {
  // Each round takes in one more link of a chain of conditions.
  constexpr unsigned maxRounds = 4;
  DenseSet<Operation *> added;
  for (unsigned round = 0; round < maxRounds; ++round)
    if (!exposeLatestLoads(kernel, added))
      break;
  return added;
}

} // namespace mlir::jtg
