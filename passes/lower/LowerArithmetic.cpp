#include "dialects/utils/Builder.h"
#include "passes/Passes.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_LOWERARITHMETICPASS
#include "passes/Passes.h.inc"

/// `MIN / -1` overflows in `arith`, so -1 never gets to be the divisor.
static Value lowerDivision(CodeBuilder &b, Operation *division) {
  Value lhs = division->getOperand(0);
  Value rhs = division->getOperand(1);
  Type type = lhs.getType();
  // The check before it always fails.
  if (getConstantIntValue(rhs) == 0)
    return rhs;
  Value negates = b.compare(rhs, Predicate::eq, b.integer(-1, type));
  Value divisor = b.select(negates, b.integer(1, type), rhs);
  if (isa<RemOp>(division))
    return b.createOrFold<arith::RemSIOp>(lhs, divisor);
  Value quotient = b.createOrFold<arith::DivSIOp>(lhs, divisor);
  return b.select(negates, b.sub(b.zero(type), lhs), quotient);
}

static bool isTreeOfComparisons(Value condition) {
  Operation *op = condition.getDefiningOp();
  return isa_and_present<arith::CmpIOp>(op) ||
         (isa_and_present<arith::AndIOp, arith::OrIOp>(op) &&
          llvm::all_of(op->getOperands(), [](Value side) {
            return side.hasOneUse() && isTreeOfComparisons(side);
          }));
}

/// `!(x >= w || y >= h)` reads better as `x < w && y < h`.
static Value opposite(CodeBuilder &b, Value condition) {
  Operation *op = condition.getDefiningOp();
  if (!isTreeOfComparisons(condition))
    return b.negate(condition);
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return b.compare(compare.getLhs(),
                     arith::invertPredicate(compare.getPredicate()),
                     compare.getRhs());
  Value lhs = opposite(b, op->getOperand(0));
  Value rhs = opposite(b, op->getOperand(1));
  return isa<arith::AndIOp>(op) ? b.either(lhs, rhs) : b.both(lhs, rhs);
}

/// Gives `a && b` and `a || b` their usual shape; null for any other select.
static Value lowerLogic(CodeBuilder &b, arith::SelectOp select) {
  if (!select.getType().isInteger(1))
    return {};
  Value condition = select.getCondition();
  Value onTrue = select.getTrueValue();
  Value onFalse = select.getFalseValue();
  if (matchPattern(onTrue, m_One()))
    return b.either(condition, onFalse);
  if (matchPattern(onTrue, m_Zero()))
    return b.both(opposite(b, condition), onFalse);
  if (matchPattern(onFalse, m_One()))
    return b.either(opposite(b, condition), onTrue);
  return matchPattern(onFalse, m_Zero()) ? b.both(condition, onTrue) : Value();
}

static void avoidEmptyThen(CodeBuilder &b, scf::IfOp branch) {
  if (branch.getNumResults() != 0 || !branch.elseBlock() ||
      !llvm::hasSingleElement(*branch.thenBlock()) ||
      !isTreeOfComparisons(branch.getCondition()))
    return;
  branch.getConditionMutable().assign(opposite(b, branch.getCondition()));
  branch.getThenRegion().takeBody(branch.getElseRegion());
}

static Value lower(Operation *op) {
  CodeBuilder b(op);
  if (isa<DivOp, RemOp>(op))
    return lowerDivision(b, op);
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return lowerLogic(b, select);
  if (auto branch = dyn_cast<scf::IfOp>(op))
    avoidEmptyThen(b, branch);
  if (auto poison = dyn_cast<ub::PoisonOp>(op))
    return b.zero(poison.getType());
  return {};
}

namespace {

struct LowerArithmetic : impl::LowerArithmeticPassBase<LowerArithmetic> {
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (Value lowered = lower(op)) {
        op->getResult(0).replaceAllUsesWith(lowered);
        op->erase();
      }
    });
  }
};

} // namespace
} // namespace mlir::jtg
