// The families `narrowing` and `casts`: conversions that change nothing.

#include "passes/peephole/Rules.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"

namespace mlir::jtg {

/// The float that `wide`, a double, holds exactly: a value, or else a constant.
static OpFoldResult floatIn(Value wide) {
  if (auto widening = wide.getDefiningOp<arith::ExtFOp>())
    return widening.getIn();
  std::optional<APFloat> number = floatConstantOf(wide);
  if (!number || !wide.getType().isF64())
    return {};
  bool losesBits = false;
  number->convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                  &losesBits);
  // Some devices keep subnormal doubles, but not floats.
  if (losesBits || number->isDenormal())
    return {};
  return FloatAttr::get(Float32Type::get(wide.getContext()), *number);
}

/// A copy of `op` that works on floats, if its operands are all widened ones.
static Value copyInFloat(Operation *op, PatternRewriter &rewriter) {
  auto floats = llvm::map_to_vector(op->getOperands(), floatIn);
  if (llvm::is_contained(floats, OpFoldResult()))
    return {};
  auto operands = llvm::map_to_vector(floats, [&](OpFoldResult known) -> Value {
    if (auto constant = dyn_cast<Attribute>(known))
      return arith::ConstantOp::create(rewriter, op->getLoc(),
                                       cast<TypedAttr>(constant));
    return cast<Value>(known);
  });
  Type type = op->getResult(0).getType();
  return clone(rewriter, op, type.isF64() ? rewriter.getF32Type() : type,
               operands)
      ->getResult(0);
}

/// `(float) Math.sqrt(f)` is the float's own root. A double has more than twice
/// a float's digits and two, so rounding first to double cannot move the result
/// of one basic operation.
static LogicalResult roundOnce(arith::TruncFOp narrowing,
                               PatternRewriter &rewriter) {
  Operation *op = narrowing.getIn().getDefiningOp();
  if (!isa_and_present<math::SqrtOp, arith::AddFOp, arith::SubFOp,
                       arith::MulFOp, arith::DivFOp>(op) ||
      !op->hasOneUse())
    return rewriter.notifyMatchFailure(narrowing, "not of a basic operation");
  Value result = copyInFloat(op, rewriter);
  if (!result)
    return rewriter.notifyMatchFailure(narrowing, "an operand is no float");
  rewriter.replaceOp(narrowing, result);
  return success();
}

/// An op that never rounds, such as `floor` or `<`, can come before the
/// widening.
template <typename Op>
static LogicalResult widenLater(Op op, PatternRewriter &rewriter) {
  Value result = copyInFloat(op, rewriter);
  if (!result)
    return rewriter.notifyMatchFailure(op, "an operand is no float");
  if (result.getType() != op.getType())
    result = arith::ExtFOp::create(rewriter, op.getLoc(), op.getType(), result);
  rewriter.replaceOp(op, result);
  return success();
}

/// `(int) (double) n` is `n`, where the float type holds every such integer.
static LogicalResult skipRoundTrip(SaturateOp cast, PatternRewriter &rewriter) {
  auto conversion = cast.getSource().getDefiningOp<arith::SIToFPOp>();
  if (!conversion)
    return rewriter.notifyMatchFailure(cast, "not of an integer");
  Value integer = conversion.getIn();
  Operation *widening = integer.getDefiningOp();
  Value narrowest = isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(widening)
                        ? widening->getOperand(0)
                        : integer;
  auto bitsOf = [](Value value) {
    return value.getType().getIntOrFloatBitWidth();
  };
  if (bitsOf(integer) > bitsOf(cast) ||
      bitsOf(narrowest) >
          llvm::cast<FloatType>(conversion.getType()).getFPMantissaWidth())
    return rewriter.notifyMatchFailure(cast, "it may round or clamp");
  if (integer.getType() != cast.getType())
    integer = arith::ExtSIOp::create(rewriter, cast.getLoc(), cast.getType(),
                                     integer);
  rewriter.replaceOp(cast, integer);
  return success();
}

/// A cast rounds towards zero by itself.
static LogicalResult skipTruncation(SaturateOp cast,
                                    PatternRewriter &rewriter) {
  auto truncation = cast.getSource().getDefiningOp<math::TruncOp>();
  if (!truncation)
    return rewriter.notifyMatchFailure(cast, "not of a truncation");
  rewriter.replaceOpWithNewOp<SaturateOp>(cast, cast.getType(),
                                          truncation.getOperand());
  return success();
}

/// `intBitsToFloat(s << 16)` of a `short` is how Java reads a bfloat16.
static LogicalResult recognizeBfloat(arith::BitcastOp cast,
                                     PatternRewriter &rewriter) {
  auto shift = cast.getIn().getDefiningOp<arith::ShLIOp>();
  if (!shift || !cast.getType().isF32() ||
      getConstantIntValue(shift.getRhs()) != 16)
    return rewriter.notifyMatchFailure(cast, "not of an upper half");
  Value bits = shift.getLhs();
  if (auto mask = bits.getDefiningOp<arith::AndIOp>();
      mask && getConstantIntValue(mask.getRhs()) == 0xFFFF)
    bits = mask.getLhs();
  Operation *extension = bits.getDefiningOp();
  if (!isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(extension) ||
      !extension->getOperand(0).getType().isInteger(16))
    return rewriter.notifyMatchFailure(cast, "not of 16 bits");
  rewriter.replaceOpWithNewOp<WidenOp>(cast, HalfFormat::BF16,
                                       extension->getOperand(0));
  return success();
}

template <typename... Ops>
static void addWidenLater(RewritePatternSet &rules) {
  (addRule(rules, widenLater<Ops>,
           "an exact operation on floats stays in float"),
   ...);
}

void populateNarrowingRules(RewritePatternSet &rules) {
  addRule(rules, roundOnce,
          "an operation on floats that is rounded to float stays in float");
  addWidenLater<math::FloorOp, math::CeilOp, math::TruncOp, math::RoundEvenOp,
                math::AbsFOp, arith::NegFOp, arith::MinimumFOp,
                arith::MaximumFOp, arith::CmpFOp, SaturateOp>(rules);
}

void populateCastRules(RewritePatternSet &rules) {
  addRule(rules, skipRoundTrip, "an integer no longer passes through a float");
  addRule(rules, skipTruncation, "a cast does its own truncation");
  addRule(rules, recognizeBfloat, "the upper half of a float is a bfloat16");
}

} // namespace mlir::jtg
