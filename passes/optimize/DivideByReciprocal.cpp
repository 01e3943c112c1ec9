#include "dialects/utils/Builder.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/peephole/Families.h"
#include "passes/utils/Entries.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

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

/// For a dividend from 0 to `most` and a constant divisor, a reciprocal that is
/// rounded up is exact if its excess, `most` times over, stays below one step.
/// Drivers do not know the range, and would use a longer sequence.
static void rewriteSmall(Operation *op, int64_t most, int64_t divisor) {
  constexpr int64_t word = int64_t{1} << 32;
  for (int32_t shift = 1; shift <= 32; ++shift) {
    int64_t scale = int64_t{1} << shift;
    int64_t factor = llvm::divideCeilSigned(scale, divisor);
    if (most * (factor * divisor - scale) >= scale ||
        (shift < 32 && most * factor >= word))
      continue;
    CodeBuilder b(op);
    Value dividend = op->getOperand(0);
    Value reciprocal = b.i32(static_cast<int32_t>(factor));
    Value quotient =
        shift == 32 ? upperHalfOfProduct(b, dividend, reciprocal)
                    : arith::ShRUIOp::create(b, b.mul(dividend, reciprocal),
                                             b.i32(shift))
                          .getResult();
    op->getResult(0).replaceAllUsesWith(
        isa<arith::DivSIOp>(op)
            ? quotient
            : b.sub(dividend, b.mul(quotient, op->getOperand(1))));
    return op->erase();
  }
}

namespace {

struct DivideByReciprocal
    : impl::DivideByReciprocalPassBase<DivideByReciprocal> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!entry.getSpecializes() || isForCpu(entry) ||
        !allows(entry, "division"))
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
    SmallVector<std::tuple<Operation *, int64_t, int64_t>> small;
    entry.walk([&](Operation *op) {
      if (!isa<arith::DivSIOp, arith::RemSIOp>(op))
        return;
      Range divisor = rangeOf(op, 1);
      if (std::optional<int64_t> number =
              getConstantIntValue(op->getOperand(1));
          number > 2 && entry.getThreads() &&
          op->getResult(0).getType().isInteger(32)) {
        Range dividend = rangeOf(op, 0);
        if (std::optional<int64_t> most =
                LaunchAlgebra::constantOf(dividend.high);
            most > 0 && most <= INT32_MAX &&
            algebra.neverNegative(dividend.low))
          small.emplace_back(op, *most, *number);
      }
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
    for (auto [op, most, divisor] : small)
      rewriteSmall(op, most, divisor);
  }
};

} // namespace
} // namespace mlir::jtg
