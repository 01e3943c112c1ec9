#include "passes/analysis/Induction.h"

namespace mlir::jtg {

static std::optional<Progression> progressionOf(Value index, scf::ForOp loop,
                                                unsigned depth) {
  if (index == loop.getInductionVar())
    return Progression{1};
  if (loop.isDefinedOutsideOfLoop(index))
    return Progression{0};
  Operation *op = index.getDefiningOp();
  if (depth == 0 || !isa_and_present<arith::AddIOp, arith::SubIOp,
                                     arith::MulIOp, arith::ShLIOp>(op))
    return std::nullopt;
  auto lhs = progressionOf(op->getOperand(0), loop, depth - 1);
  auto rhs = progressionOf(op->getOperand(1), loop, depth - 1);
  if (!lhs || !rhs)
    return std::nullopt;
  if (lhs->stride == 0 && rhs->stride == 0)
    return lhs;

  if (isa<arith::AddIOp, arith::SubIOp>(op)) {
    if (!lhs->stride || !rhs->stride)
      return Progression{};
    int64_t sign = isa<arith::AddIOp>(op) ? 1 : -1;
    return Progression{
        static_cast<int32_t>(*lhs->stride + sign * *rhs->stride)};
  }
  bool isScaled =
      rhs->stride == 0 || (isa<arith::MulIOp>(op) && lhs->stride == 0);
  return isScaled ? std::optional(Progression{}) : std::nullopt;
}

std::optional<Progression> progressionOf(Value index, scf::ForOp loop) {
  constexpr unsigned maxDepth = 6;
  return progressionOf(index, loop, maxDepth);
}

Value indexInTurn(CodeBuilder &b, Value index, scf::ForOp loop, Value counter) {
  if (index == loop.getInductionVar())
    return counter;
  if (loop.isDefinedOutsideOfLoop(index))
    return index;
  Operation *op = index.getDefiningOp();
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return indexInTurn(b, operand, loop, counter);
  });
  Operation *copy = b.clone(*op);
  copy->setOperands(operands);
  forgetNoWrap(copy);
  return copy->getResult(0);
}

} // namespace mlir::jtg
