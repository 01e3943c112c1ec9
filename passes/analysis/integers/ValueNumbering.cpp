#include "passes/analysis/integers/ValueNumbering.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg {

static constexpr unsigned maxNumberingDepth = 64;
static constexpr unsigned maxDistanceOfLoads = 64;

DenseSet<Value> rootsWrittenBy(Operation *op) {
  DenseSet<Value> written;
  op->walk([&](Operation *nested) {
    if (isa<StoreOp, MaskedStoreOp, AtomicOp, CompareExchangeOp, RawOp>(nested))
      for (Value operand : nested->getOperands())
        if (isa<ArrayType, PointerType>(operand.getType()))
          written.insert_range(rootsOf(operand).roots);
  });
  return written;
}

static bool readsAnyOf(LoadOp load, const DenseSet<Value> &roots) {
  return llvm::any_of(rootsOf(load.getMemory()).roots,
                      [&](Value root) { return roots.contains(root); });
}

ValueNumbering::ValueNumbering(KernelOp kernel)
    : written(rootsWrittenBy(kernel)) {}

bool ValueNumbering::isFunctionOfOperands(Operation *op) const {
  if (auto load = dyn_cast<LoadOp>(op))
    return !readsAnyOf(load, written);
  return isa<DivOp, RemOp>(op) || (op->getNumRegions() == 0 && isPure(op));
}

Value ValueNumbering::representativeOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumResults() != 1 || depth == maxNumberingDepth)
    return value;
  if (Value known = representatives.lookup(value))
    return known;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Value found = value;
  if (isFunctionOfOperands(op)) {
    SmallVector<const void *, 6> key{
        op->getName().getAsOpaquePointer(),
        op->getAttrDictionary().getAsOpaquePointer(),
        value.getType().getAsOpaquePointer()};
    for (Value operand : op->getOperands())
      key.push_back(representativeOf(operand).getAsOpaquePointer());
    found = expressions.try_emplace(key, value).first->second;
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    found = earlierLoad(load);
  }
  return representatives[value] = found;
}

/// Looks back along the way to `load`, as far as a write or a loop's start.
Value ValueNumbering::earlierLoad(LoadOp load) {
  Operation *op = load;
  for (unsigned distance = 0; distance < maxDistanceOfLoads; ++distance) {
    if (!op->getPrevNode()) {
      op = op->getParentOp();
      if (!isa<scf::IfOp>(op))
        break;
      continue;
    }
    op = op->getPrevNode();
    if (contains<BarrierOp, FenceOp>(op) ||
        readsAnyOf(load, rootsWrittenBy(op)))
      break;
    if (isa<LoadOp>(op) && llvm::equal(op->getOperands(), load->getOperands(),
                                       [&](Value a, Value b) {
                                         return representativeOf(a) ==
                                                representativeOf(b);
                                       }))
      return representativeOf(op->getResult(0));
  }
  return load;
}

} // namespace mlir::jtg
