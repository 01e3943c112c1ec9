// The families `mix`, `dot` and `mad-fma`, which round differently from the
// JVM. The first two shape sums so that the third can fuse every product.

#include "passes/peephole/Rules.h"

namespace mlir::jtg {

/// `value` as an op that nothing else needs, or null.
template <typename Op>
static Op onlyFor(Value value) {
  return value.hasOneUse() ? value.getDefiningOp<Op>() : Op();
}

using Pair = std::array<Value, 2>;

static std::array<Pair, 2> bothOrders(Pair pair) {
  return {pair, Pair{pair[1], pair[0]}};
}

/// The factors of the two products that `op`, a sum or an `fma`, adds up.
static std::optional<std::array<Pair, 2>> productsOf(Operation *op) {
  Operation *first =
      isa<math::FmaOp>(op) ? op : onlyFor<arith::MulFOp>(op->getOperand(0));
  auto second = onlyFor<arith::MulFOp>(op->getOperands().back());
  if (!first || !second)
    return std::nullopt;
  return std::array{Pair{first->getOperand(0), first->getOperand(1)},
                    Pair{second.getLhs(), second.getRhs()}};
}

static bool isOneMinus(Value value, Value t) {
  auto difference = value.getDefiningOp<arith::SubFOp>();
  return difference && matchPattern(difference.getLhs(), m_OneFloat()) &&
         difference.getRhs() == t;
}

///   (1 - t) * from + t * to   ->   from + t * (to - from)
template <typename Op>
static LogicalResult interpolate(Op sum, PatternRewriter &rewriter) {
  std::optional<std::array<Pair, 2>> products = productsOf(sum);
  if (!products)
    return rewriter.notifyMatchFailure(sum, "not a sum of two products");
  for (unsigned side : {0, 1})
    for (auto [rest, from] : bothOrders((*products)[side]))
      for (auto [t, to] : bothOrders((*products)[1 - side])) {
        if (!isOneMinus(rest, t))
          continue;
        Value span = arith::SubFOp::create(rewriter, sum.getLoc(), to, from);
        Value part = arith::MulFOp::create(rewriter, sum.getLoc(), t, span);
        rewriter.replaceOpWithNewOp<arith::AddFOp>(sum, from, part);
        return success();
      }
  return rewriter.notifyMatchFailure(sum, "the weights do not add up to 1");
}

static bool isDotProduct(Value value) {
  while (auto sum = onlyFor<arith::AddFOp>(value)) {
    if (!onlyFor<arith::MulFOp>(sum.getRhs()))
      return false;
    value = sum.getLhs();
  }
  return onlyFor<arith::MulFOp>(value) != nullptr;
}

/// With a term to start from, the first product can be fused too:
///
///   s + (a * b + c * d)   ->   (s + a * b) + c * d
static LogicalResult accumulateDotProduct(arith::AddFOp total,
                                          PatternRewriter &rewriter) {
  for (auto [start, rest] : bothOrders({total.getLhs(), total.getRhs()})) {
    auto dot = rest.getDefiningOp<arith::AddFOp>();
    if (!dot || !isDotProduct(rest) || onlyFor<arith::MulFOp>(start))
      continue;
    Value partial =
        arith::AddFOp::create(rewriter, total.getLoc(), start, dot.getLhs());
    rewriter.replaceOpWithNewOp<arith::AddFOp>(total, partial, dot.getRhs());
    // The next match counts the uses of its operands.
    rewriter.eraseOp(dot);
    return success();
  }
  return rewriter.notifyMatchFailure(total, "it adds no dot product to a term");
}

/// `a * b + c`, `c + a * b`, `a * b - c` and `c - a * b`.
template <typename Op>
static LogicalResult fuse(Op sum, PatternRewriter &rewriter) {
  auto product = onlyFor<arith::MulFOp>(sum.getRhs());
  bool isSecond = product != nullptr;
  if (!isSecond)
    product = onlyFor<arith::MulFOp>(sum.getLhs());
  if (!product)
    return rewriter.notifyMatchFailure(sum, "no product to take in");
  Value factor = product.getLhs();
  Value term = isSecond ? sum.getLhs() : sum.getRhs();
  if (std::is_same_v<Op, arith::SubFOp>) {
    Value &subtracted = isSecond ? factor : term;
    subtracted = arith::NegFOp::create(rewriter, sum.getLoc(), subtracted);
  }
  rewriter.replaceOpWithNewOp<math::FmaOp>(sum, factor, product.getRhs(), term,
                                           arith::FastMathFlags::contract);
  return success();
}

void populateMixRules(RewritePatternSet &rules) {
  constexpr StringLiteral effect = "an interpolation needs one product less";
  addRule(rules, interpolate<arith::AddFOp>, effect);
  addRule(rules, interpolate<math::FmaOp>, effect);
}

void populateDotRules(RewritePatternSet &rules) {
  addRule(rules, accumulateDotProduct,
          "a dot product starts from the term that it is added to");
}

void populateFusionRules(RewritePatternSet &rules) {
  constexpr StringLiteral effect = "a product and a sum were fused";
  addRule(rules, fuse<arith::AddFOp>, effect);
  addRule(rules, fuse<arith::SubFOp>, effect);
}

} // namespace mlir::jtg
