#include "passes/Builder.h"
#include "passes/Passes.h"
#include "passes/analysis/RangeAnalysis.h"
#include "passes/peephole/Families.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_DIVIDEBYRECIPROCALPASS
#include "passes/Passes.h.inc"

namespace {
struct Division {
  Operation *op;
  /// (2^32 - 1) / divisor.
  ExprAttr reciprocal;
  bool mayBeNegative;
};
} // namespace

static Value upperHalfOfProduct(CodeBuilder &b, Value lhs, Value rhs) {
  Type wide = b.getI64Type();
  Value first = arith::ExtUIOp::create(b, wide, lhs);
  Value product = b.mul(first, arith::ExtUIOp::create(b, wide, rhs));
  Value upper = arith::ShRUIOp::create(b, product, b.integer(32, wide));
  return arith::TruncIOp::create(b, b.getI32Type(), upper);
}

/// The reciprocal is short of 2^32 / divisor by at most 1, and a magnitude is
/// at most 2^31. So their product is short of the quotient by at most a half,
/// and rounding it down loses at most 1.
static void rewrite(const Division &division) {
  Operation *op = division.op;
  CodeBuilder b(op);
  Value dividend = op->getOperand(0);
  Value divisor = op->getOperand(1);
  Value isNegative = division.mayBeNegative
                         ? b.compare(dividend, Predicate::slt, b.i32(0))
                         : b.boolean(false);
  auto withSign = [&](Value value) {
    return b.select(isNegative, b.sub(b.i32(0), value), value);
  };
  Value magnitude = withSign(dividend);
  Value guess = upperHalfOfProduct(
      b, magnitude, LaunchValueOp::create(b, division.reciprocal));
  Value rest = b.sub(magnitude, b.mul(guess, divisor));
  Value isShort = b.compare(rest, Predicate::uge, divisor);
  Value result = isa<arith::DivSIOp>(op)
                     ? b.select(isShort, b.add(guess, b.i32(1)), guess)
                     : b.select(isShort, b.sub(rest, divisor), rest);
  op->getResult(0).replaceAllUsesWith(withSign(result));
  emitRemark(op->getLoc())
      << "a division by a launch constant became a product [division]";
  op->erase();
}

namespace {

struct DivideByReciprocal
    : impl::DivideByReciprocalPassBase<DivideByReciprocal> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!entry.getSpecializes() || !allows(entry, "division"))
      return;
    RangeAnalysis ranges(entry);
    LaunchAlgebra &algebra = ranges.getAlgebra();
    // A cheaper division is not worth a narrower guard.
    auto rangeOf = [&](Operation *op, unsigned operand) {
      Range range = ranges.rangeOf(op->getOperand(operand), op->getBlock());
      bool isGuarded = llvm::all_of(range.assumptions, [&](ExprAttr needed) {
        return entry.getGuard() &&
               llvm::is_contained(entry.getGuardAttr(), needed);
      });
      return isGuarded ? range : Range();
    };

    SmallVector<Division> divisions;
    entry.walk([&](Operation *op) {
      if (!isa<arith::DivSIOp, arith::RemSIOp>(op))
        return;
      Range divisor = rangeOf(op, 1);
      if (!divisor.isPoint() || LaunchAlgebra::constantOf(divisor.low))
        return;
      // The divisor need only be positive where the division is reached.
      if (ExprAttr reciprocal =
              algebra.floorDiv(algebra.constant(UINT32_MAX),
                               algebra.max(divisor.low, algebra.constant(1))))
        divisions.push_back(
            {op, reciprocal, !algebra.neverNegative(rangeOf(op, 0).low)});
    });
    llvm::for_each(divisions, rewrite);
  }
};

} // namespace
} // namespace mlir::jtg
