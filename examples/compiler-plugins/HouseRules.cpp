// A team's own rules, one of each kind, for `jtg compile --plugin`.

#include "dialects/jtg/Dialect.h"
#include "jtg/Extension.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace arith = mlir::arith;

/// `double` is slow on most desktop GPUs.
static std::vector<jtg::Finding> findDoubles(mlir::Operation &kernel) {
  std::vector<jtg::Finding> findings;
  kernel.walk([&](arith::ExtFOp widening) {
    findings.push_back({.rule = "house-no-double",
                        .message = "a float is widened to double",
                        .at = widening,
                        .fields = {{"owner", "graphics"}}});
  });
  return findings;
}

/// `x * -1` is `0 - x`, also where it wraps.
static mlir::LogicalResult negate(arith::MulIOp product,
                                  mlir::PatternRewriter &rewriter) {
  llvm::APInt factor;
  if (!matchPattern(product.getRhs(), mlir::m_ConstantInt(&factor)) ||
      !factor.isAllOnes())
    return mlir::failure();
  mlir::Value zero = arith::ConstantOp::create(
      rewriter, product.getLoc(), rewriter.getZeroAttr(product.getType()));
  rewriter.replaceOpWithNewOp<arith::SubIOp>(product, zero, product.getLhs());
  return mlir::success();
}

JTG_PLUGIN(registry) {
  registry.add(
      jtg::makeExtension("house.doubles", jtg::Validator{findDoubles}));
  registry.add(jtg::makeExtension(
      "house.negate", jtg::PeepholeRule{[](mlir::RewritePatternSet &rules) {
        rules.add(negate);
      }}));
  registry.add(jtg::makeExtension(
      "house.sink", jtg::OptimizerPass{[](mlir::OpPassManager &passes) {
        // Computes a value in the one branch that uses it.
        passes.addPass(mlir::createControlFlowSinkPass());
      }}));
}
