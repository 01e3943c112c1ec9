#include "passes/analysis/values/Uniformity.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::jtg {

Uniformity::Uniformity(KernelOp kernel) : kernel(kernel) {
  size_t known = 0;
  do {
    known = divergent.size() + divergentContents.size();
    kernel.getBody().walk([&](Operation *op) { visit(op); });
  } while (known != divergent.size() + divergentContents.size());
}

bool Uniformity::anyDivergent(ValueRange values) const {
  return llvm::any_of(values,
                      [&](Value value) { return divergent.contains(value); });
}

bool Uniformity::isDivergentControl(Operation *op) const {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return divergent.contains(loop.getConditionOp().getCondition());
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return anyDivergent(op->getOperands().take_front(3));
  return isa<scf::IfOp>(op) && anyDivergent(op->getOperands());
}

Operation *Uniformity::divergentAncestor(Operation *op) const {
  do
    op = op->getParentOp();
  while (op && !isDivergentControl(op));
  return op;
}

bool Uniformity::hasDivergentResults(Operation *op) const {
  if (isa<GlobalIdOp, LocalIdOp, ThreadIdOp>(op)) {
    auto shape = KernelOp(kernel).getLocalSize();
    return !shape || (*shape)[dimensionOf(op)] > 1;
  }
  if (op->getNumRegions() > 0)
    return isDivergentControl(op);
  // Every group has a rank 0.
  if (auto shuffle = dyn_cast<ShuffleOp>(op))
    return divergent.contains(shuffle.getValue()) &&
           !(shuffle.getScope() == Scope::Group &&
             matchPattern(shuffle.getSource(), m_Zero()));
  if (auto load = dyn_cast<LoadOp>(op))
    for (Value root : rootsOf(load.getMemory()).roots)
      if (divergentContents.contains(root))
        return true;
  return isa<AtomicOp, CompareExchangeOp, RawOp>(op) ||
         anyDivergent(op->getOperands());
}

void Uniformity::visit(Operation *op) {
  if (hasDivergentResults(op))
    divergent.insert_range(op->getResults());

  SmallVector<Value> handedOn(op->getResults());
  for (Region &region : op->getRegions())
    llvm::append_range(handedOn, region.getArguments());
  for (Value value : handedOn)
    if (anyDivergent(incomingValues(value)))
      divergent.insert(value);
  if (auto loop = dyn_cast<scf::ForOp>(op); loop && isDivergentControl(loop))
    divergent.insert(loop.getInductionVar());

  bool writesOwnValue =
      isa<RawOp>(op) || (isa<StoreOp>(op) && (anyDivergent(op->getOperands()) ||
                                              divergentAncestor(op)));
  if (writesOwnValue)
    for (Value operand : op->getOperands())
      if (isa<ArrayType>(operand.getType()))
        for (Value root : rootsOf(operand).roots)
          if (root.getDefiningOp<AllocOp>())
            divergentContents.insert(root);
}

} // namespace mlir::jtg
