#include "passes/utils/LoopIndices.h"

#include "dialects/utils/ValueFlow.h"

namespace mlir::jtg {

static bool isComputedFrom(Value value, scf::ForOp loop, Value counter,
                           unsigned depth = 8) {
  Operation *op = value.getDefiningOp();
  return value == counter || loop.isDefinedOutsideOfLoop(value) ||
         (depth > 0 &&
          isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                          arith::ShLIOp, arith::MaxSIOp>(op) &&
          llvm::all_of(op->getOperands(), [&](Value operand) {
            return isComputedFrom(operand, loop, counter, depth - 1);
          }));
}

bool isInvariant(Value value, scf::ForOp loop) {
  return isComputedFrom(value, loop, Value());
}

bool followsCounter(Value value, scf::ForOp loop) {
  return isComputedFrom(value, loop, loop.getInductionVar());
}

bool gathers(scf::ForOp loop) {
  auto loadsParameter = [&](Operation *op) {
    auto load = dyn_cast<LoadOp>(op);
    return load && op->getParentOp() == loop && asParameter(load.getMemory());
  };
  return llvm::any_of(loop.getOps<LoadOp>(), [&](LoadOp load) {
    return loadsParameter(load) && dependsOn(load.getIndex(), loadsParameter);
  });
}

void hoist(Value value, scf::ForOp loop, RewriterBase &rewriter) {
  if (loop.isDefinedOutsideOfLoop(value))
    return;
  Operation *op = value.getDefiningOp();
  for (Value operand : op->getOperands())
    hoist(operand, loop, rewriter);
  rewriter.moveOpBefore(op, loop);
  // It now runs even if the loop does not, where nothing says that it fits.
  rewriter.modifyOpInPlace(op, [&] { forgetNoWrap(op); });
}

Value valueAt(CodeBuilder &b, Value value, scf::ForOp loop, Value counter) {
  if (value == loop.getInductionVar())
    return counter;
  if (loop.isDefinedOutsideOfLoop(value))
    return value;
  Operation *op = value.getDefiningOp();
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return valueAt(b, operand, loop, counter);
  });
  Operation *copy = b.clone(*op);
  copy->setOperands(operands);
  forgetNoWrap(copy);
  return copy->getResult(0);
}

} // namespace mlir::jtg
