#include "dialects/utils/Simplify.h"
#include "passes/Passes.h"
#include "passes/peephole/Families.h"

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_PEEPHOLEPASS
#include "passes/Passes.h.inc"

namespace {

/// Makes a remark of each rule that fires.
struct Reporter : RewriterBase::Listener {
  explicit Reporter(StringRef family) : family(family) {}

  void notifyPatternBegin(const Pattern &, Operation *op) override {
    where = op->getLoc();
  }
  void notifyPatternEnd(const Pattern &rule, LogicalResult status) override {
    if (failed(status))
      return;
    fired = true;
    emitRemark(where) << rule.getDebugName() << " [" << family << "]";
  }

  StringRef family;
  LocationAttr where;
  bool fired = false;
};

struct Peephole : impl::PeepholePassBase<Peephole> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    tidying = withExactCanonicalization(RewritePatternSet(context));
    for (const Family &family : allFamilies())
      if (family.populate) {
        RewritePatternSet rules(context);
        family.populate(rules);
        families.emplace_back(family.name, std::move(rules));
      }
    return success();
  }

  void runOnOperation() override {
    for (KernelOp kernel : getOperation().getOps<KernelOp>())
      if (!guardedOnly || kernel.getSpecializes())
        for (const auto &[name, rules] : families)
          if (allows(kernel, name))
            apply(kernel, name, rules);
  }

  void apply(KernelOp kernel, StringRef family,
             const FrozenRewritePatternSet &rules) const {
    Reporter reporter(family);
    GreedyRewriteConfig config;
    config.setListener(&reporter)
        .setUseTopDownTraversal()
        .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
    // Stopping short of a fixed point costs speed only.
    (void)applyPatternsGreedily(kernel, rules, config);
    if (reporter.fired)
      simplify(kernel, tidying);
  }

  FrozenRewritePatternSet tidying;
  SmallVector<std::pair<StringRef, FrozenRewritePatternSet>> families;
};

} // namespace
} // namespace mlir::jtg
