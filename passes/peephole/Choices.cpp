// The families `clamp`, `min-max` and `step`: choices between two values.

#include "dialects/utils/Builder.h"
#include "passes/peephole/Rules.h"

namespace mlir::jtg {

using arith::CmpFPredicate;

/// `a < b ? a : b` of integers, and its mirror images.
static LogicalResult chooseExtremum(arith::SelectOp select,
                                    PatternRewriter &rewriter) {
  using enum arith::CmpIPredicate;
  auto compare = select.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!compare ||
      !llvm::is_contained({slt, sle, sgt, sge}, compare.getPredicate()) ||
      !std::is_permutation(compare->operand_begin(), compare->operand_end(),
                           std::next(select->operand_begin())))
    return rewriter.notifyMatchFailure(select, "not a choice of the compared");
  bool isBelow = llvm::is_contained({slt, sle}, compare.getPredicate());
  Value lhs = compare.getLhs();
  Value rhs = compare.getRhs();
  CodeBuilder b(select.getLoc(), rewriter);
  rewriter.replaceOp(select, isBelow == (select.getTrueValue() == lhs)
                                 ? b.min(lhs, rhs)
                                 : b.max(lhs, rhs));
  return success();
}

/// Java's `min` or `max` of a float and a bound that is a number, as one
/// comparison. Null for any other op. A NaN gives itself, or else the bound.
static Value limitByComparison(Operation *op, bool keepsNaN,
                               PatternRewriter &rewriter) {
  if (!isa_and_present<arith::MinimumFOp, arith::MaximumFOp>(op))
    return {};
  Value x = op->getOperand(0);
  Value bound = op->getOperand(1);
  std::optional<APFloat> number = floatConstantOf(bound);
  // Drivers are careless with -0.0 in a choice, and such a bound is rare.
  if (!number || number->isNaN() || number->isNegZero())
    return {};
  // -0.0 equals a bound of 0.0, and yet is the smaller.
  using enum CmpFPredicate;
  CmpFPredicate passes = isa<arith::MaximumFOp>(op) ? (keepsNaN ? UGT : OGT)
                         : number->isZero()         ? (keepsNaN ? ULE : OLE)
                                                    : (keepsNaN ? ULT : OLT);
  CodeBuilder b(op->getLoc(), rewriter);
  return b.select(arith::CmpFOp::create(b, passes, x, bound), x, bound);
}

/// Each half of `GPU.clamp(x, 0f, 1f)`:
///
///   x != x ? 0 : Math.max(x, 0)   ->   x > 0 ? x : 0
static LogicalResult clampNaNToBound(arith::SelectOp select,
                                     PatternRewriter &rewriter) {
  using enum CmpFPredicate;
  auto test = select.getCondition().getDefiningOp<arith::CmpFOp>();
  if (!test || test.getLhs() != test.getRhs() ||
      !llvm::is_contained({UNE, UNO, OEQ, ORD}, test.getPredicate()))
    return rewriter.notifyMatchFailure(select, "not a test for NaN");
  Value onNaN = select.getTrueValue();
  Value onNumber = select.getFalseValue();
  if (llvm::is_contained({OEQ, ORD}, test.getPredicate()))
    std::swap(onNaN, onNumber);
  Operation *limit = onNumber.getDefiningOp();
  if (!limit || !llvm::equal(limit->getOperands(),
                             std::array<Value, 2>{test.getLhs(), onNaN}))
    return rewriter.notifyMatchFailure(select, "NaN does not give the bound");
  Value limited = limitByComparison(limit, /*keepsNaN=*/false, rewriter);
  if (!limited)
    return rewriter.notifyMatchFailure(select, "the bound is not a number");
  rewriter.replaceOp(select, limited);
  return success();
}

template <typename Op>
static LogicalResult compareWithBound(Op op, PatternRewriter &rewriter) {
  Value limited = limitByComparison(op, /*keepsNaN=*/true, rewriter);
  if (!limited)
    return rewriter.notifyMatchFailure(op, "the bound is not a number");
  rewriter.replaceOp(op, limited);
  return success();
}

namespace {
struct ChoiceOfConstants {
  Value condition;
  TypedAttr onTrue;
  TypedAttr onFalse;
};
} // namespace

static std::optional<ChoiceOfConstants> asChoiceOfConstants(Value value) {
  Operation *op = value ? value.getDefiningOp() : nullptr;
  if (!isa_and_present<arith::SelectOp, arith::ExtUIOp>(op) ||
      !op->getOperand(0).getType().isInteger(1))
    return std::nullopt;
  Builder builder(op);
  ChoiceOfConstants choice{op->getOperand(0),
                           builder.getOneAttr(value.getType()),
                           builder.getZeroAttr(value.getType())};
  if (isa<arith::SelectOp>(op) &&
      !(matchPattern(op->getOperand(1), m_Constant(&choice.onTrue)) &&
        matchPattern(op->getOperand(2), m_Constant(&choice.onFalse))))
    return std::nullopt;
  return choice;
}

/// javac leaves the 0 and 1 of a step as integers, and converts its choice:
///
///   1 - (float) (x < edge ? 0 : 1)   ->   x < edge ? 1f : 0f
template <typename Op>
static LogicalResult computeBothSides(Op op, PatternRewriter &rewriter) {
  std::optional<ChoiceOfConstants> choice =
      asChoiceOfConstants(soleVariableOf(op));
  TypedAttr onTrue = choice ? evaluate(op, choice->onTrue) : nullptr;
  TypedAttr onFalse = choice ? evaluate(op, choice->onFalse) : nullptr;
  if (!onTrue || !onFalse)
    return rewriter.notifyMatchFailure(op, "not of a choice of constants");
  CodeBuilder b(op.getLoc(), rewriter);
  Value first = arith::ConstantOp::create(b, onTrue);
  Value second = arith::ConstantOp::create(b, onFalse);
  rewriter.replaceOp(op, b.select(choice->condition, first, second));
  return success();
}

void populateClampRules(RewritePatternSet &rules) {
  addRule(rules, chooseExtremum, "a choice of integers became a min or a max");
  addRule(rules, clampNaNToBound,
          "a clamp to a constant became one comparison");
}

void populateMinMaxRules(RewritePatternSet &rules) {
  constexpr StringLiteral effect =
      "a min or a max with a constant became one comparison";
  addRule(rules, compareWithBound<arith::MinimumFOp>, effect);
  addRule(rules, compareWithBound<arith::MaximumFOp>, effect);
}

void populateStepRules(RewritePatternSet &rules) {
  constexpr StringLiteral effect = "a step chooses between finished constants";
  addRule(rules, computeBothSides<arith::SIToFPOp>, effect);
  addRule(rules, computeBothSides<arith::AddFOp>, effect);
  addRule(rules, computeBothSides<arith::SubFOp>, effect);
  addRule(rules, computeBothSides<arith::MulFOp>, effect);
}

} // namespace mlir::jtg
