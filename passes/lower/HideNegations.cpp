#include "passes/Passes.h"
#include "passes/lower/OpaqueZero.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_HIDENEGATIONSPASS
#include "passes/Passes.h.inc"

/// `x` in `0 - x`, `x * -1`, `x / -1` or `~x + 1` of an `i32`, or null.
static Value negatedBy(Operation *op) {
  if (!isa<arith::SubIOp, arith::MulIOp, DivOp, arith::DivSIOp, arith::AddIOp>(
          op) ||
      !op->getResult(0).getType().isInteger(32))
    return {};
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  if (isa<arith::SubIOp>(op))
    return getConstantIntValue(lhs) == 0 ? rhs : Value();
  if (!isa<arith::AddIOp>(op))
    return getConstantIntValue(rhs) == -1 ? lhs : Value();
  auto flip = lhs.getDefiningOp<arith::XOrIOp>();
  return flip && getConstantIntValue(flip.getRhs()) == -1 &&
                 getConstantIntValue(rhs) == 1
             ? flip.getLhs()
             : Value();
}

/// A driver may make a `min` or a `max` of any comparison, and may unroll a
/// loop that carries the value.
static bool mayCompare(Operation *user) {
  return isa<arith::MinSIOp, arith::MaxSIOp, arith::CmpIOp,
             LoopLikeOpInterface>(user) ||
         user->hasTrait<OpTrait::IsTerminator>();
}

/// `max(x, -x)` needs no hiding once it is one operation.
static void fuseMagnitude(arith::MaxSIOp max) {
  for (auto [plain, other] : {std::pair(max.getLhs(), max.getRhs()),
                              std::pair(max.getRhs(), max.getLhs())}) {
    Operation *negation = other.getDefiningOp();
    if (!negation || negatedBy(negation) != plain)
      continue;
    CodeBuilder b(max);
    max.replaceAllUsesWith(math::AbsIOp::create(b, plain).getResult());
    return max.erase();
  }
}

namespace {

struct HideNegations : impl::HideNegationsPassBase<HideNegations> {
  void runOnOperation() override {
    getOperation().walk(fuseMagnitude);
    getOperation().walk([](Operation *op) {
      Value operand = negatedBy(op);
      if (!operand || llvm::none_of(op->getUsers(), mayCompare))
        return;
      CodeBuilder b(op);
      op->getResult(0).replaceAllUsesWith(b.sub(opaqueZero(b), operand));
      op->erase();
    });
  }
};

} // namespace
} // namespace mlir::jtg
