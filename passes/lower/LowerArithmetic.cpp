#include "passes/Builder.h"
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
    return b.both(b.negate(condition), onFalse);
  if (matchPattern(onFalse, m_One()))
    return b.either(b.negate(condition), onTrue);
  return matchPattern(onFalse, m_Zero()) ? b.both(condition, onTrue) : Value();
}

static Value lower(Operation *op) {
  CodeBuilder b(op);
  if (isa<DivOp, RemOp>(op))
    return lowerDivision(b, op);
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return lowerLogic(b, select);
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
