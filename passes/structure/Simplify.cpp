#include "dialects/utils/Simplify.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_SIMPLIFYPASS
#include "passes/Passes.h.inc"

namespace {

struct Simplify : impl::SimplifyPassBase<Simplify> {
  LogicalResult initialize(MLIRContext *context) override {
    patterns = withExactCanonicalization(RewritePatternSet(context));
    return success();
  }
  void runOnOperation() override { simplify(getOperation(), patterns); }

  FrozenRewritePatternSet patterns;
};

} // namespace

} // namespace mlir::jtg
