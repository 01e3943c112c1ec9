#include "dialects/utils/Simplify.h"

#include "dialects/utils/Builder.h"

#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::jtg {

FrozenRewritePatternSet withExactCanonicalization(RewritePatternSet extra) {
  MLIRContext *context = extra.getContext();
  // The patterns of `vector` and `gpu` would lead out of the device form.
  for (RegisteredOperationName op : context->getRegisteredOperations())
    if (isa<JTGDialect, arith::ArithDialect, scf::SCFDialect>(op.getDialect()))
      op.getCanonicalizationPatterns(extra, context);

  static constexpr StringLiteral unwanted[] = {
      // Mixes up the results of a loop that forwards one value twice.
      "WhileMoveIfDown",
      // Round once where Java's `(float) (double) n` rounds twice.
      "TruncFSIToFPToSIToFP", "TruncFUIToFPToUIToFP",
      // Make ops that the device form lacks.
      "TruncIShrUIMulIToMulSIExtended", "TruncIShrUIMulIToMulUIExtended"};
  llvm::erase_if(extra.getNativePatterns(), [](const auto &pattern) {
    return llvm::is_contained(unwanted,
                              pattern->getDebugName().rsplit("::").second);
  });
  return {std::move(extra)};
}

void simplify(Operation *root, const FrozenRewritePatternSet &patterns) {
  constexpr unsigned maxRounds = 8;
  GreedyRewriteConfig config;
  config.setUseTopDownTraversal().setRegionSimplificationLevel(
      GreedySimplifyRegionLevel::Normal);
  IRRewriter rewriter(root->getContext());
  bool shared = true;
  for (unsigned round = 0; shared && round < maxRounds; ++round) {
    // Stopping short of a fixed point costs tidiness only.
    (void)applyPatternsGreedily(root, patterns, config);
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, root, &shared);
  }
}

} // namespace mlir::jtg
