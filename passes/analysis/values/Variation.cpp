#include "passes/analysis/values/Variation.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::jtg {

bool writesMemory(Operation *op) {
  return contains<StoreOp, MaskedStoreOp, AtomicOp, CompareExchangeOp,
                  ReplayOp>(op);
}

SmallVector<Value> valuesUsedBy(Operation *op) {
  SmallVector<Value> used(op->getOperands());
  visitUsedValuesDefinedAbove(
      op->getRegions(), [&](OpOperand *use) { used.push_back(use->get()); });
  return used;
}

unsigned Variation::of(ValueRange values) const {
  unsigned all = 0;
  for (Value value : values)
    all |= of(value);
  return all;
}

unsigned Variation::of(Operation *op) const {
  return of(valuesUsedBy(op)) |
         (writesMemory(op) || contains<AllocOp>(op) ? ofEffects : 0);
}

bool Variation::seed(Value value, unsigned more) {
  unsigned &known = bits[value];
  return std::exchange(known, known | more) != known;
}

void Variation::spread(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      unsigned control = of(op.getOperands().take_front(3));
      seed(loop.getInductionVar(), control);
      auto carry = [&](ValueRange incoming) {
        bool grew = false;
        for (auto [value, carried, result] : llvm::zip_equal(
                 incoming, loop.getRegionIterArgs(), loop.getResults())) {
          grew |= seed(carried, of(value) | control);
          seed(result, of(carried));
        }
        return grew;
      };
      carry(loop.getInitArgs());
      do
        spread(*loop.getBody());
      while (carry(loop.getYieldedValues()));
    } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
      for (Region &side : op.getRegions())
        if (!side.empty())
          spread(side.front());
      for (Value result : op.getResults())
        seed(result, of(branch.getCondition()) | of(incomingValues(result)));
    } else {
      unsigned all = of(&op);
      op.walk([&](Operation *nested) {
        for (Value result : nested->getResults())
          seed(result, all);
      });
    }
  }
}

} // namespace mlir::jtg
