#include "passes/Builder.h"
#include "passes/Passes.h"
#include "passes/optimize/Entries.h"
#include "passes/optimize/Jam.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_COARSENPASS
#include "passes/Passes.h.inc"

static StoreOp finalStore(Block *side) {
  return side ? dyn_cast_if_present<StoreOp>(side->back().getPrevNode())
              : nullptr;
}

/// `if (c) a[i] = x; else a[i] = y;` stores whatever the data is, but only the
/// form `a[i] = c ? x : y` shows it.
static void sinkCommonStore(scf::IfOp branch) {
  StoreOp first = finalStore(branch.thenBlock());
  StoreOp second = finalStore(branch.elseBlock());
  if (!first || !second || branch.getNumResults() != 0 ||
      !first.getUnchecked() || !second.getUnchecked() ||
      first.getMemory() != second.getMemory() ||
      first.getIndex() != second.getIndex())
    return;

  CodeBuilder b(branch);
  auto choice =
      scf::IfOp::create(b, first.getValueType(), branch.getCondition(),
                        /*addThenBlock=*/false,
                        /*addElseBlock=*/false);
  b.store(choice.getResult(0), first.getMemory(), first.getIndex());
  choice.getThenRegion().takeBody(branch.getThenRegion());
  choice.getElseRegion().takeBody(branch.getElseRegion());
  for (StoreOp store : {first, second}) {
    store->getNextNode()->setOperands(store.getValue());
    store.erase();
  }
  branch.erase();
}

namespace {

struct Coarsen : impl::CoarsenPassBase<Coarsen> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (KernelOp fast : getOperation().getOps<KernelOp>()) {
      if (!fast.getSpecializes() || fast.getItems())
        continue;
      auto general = symbols.lookup<KernelOp>(*fast.getSpecializes());
      KernelOp wide = copyAsEntry(fast, "wide");
      wide.walk(sinkCommonStore);
      LanePlan plan(wide);
      StringRef obstacle = general && general.observesGroup()
                               ? "it observes its group"
                           : fast.getVectorization() == "avoid"
                               ? "it asks to avoid vectorization"
                               : plan.getObstacle();
      if (!obstacle.empty()) {
        noteObstacle(fast, "one work-item a thread: " + obstacle +
                               " [not-coarsened]");
        wide.erase();
        continue;
      }
      jam(wide, plan);
      setItemsOnAxes(wide, plan.getWidth());
      emitRemark(fast.getLoc()) << "a thread runs " << plan.getWidth()
                                << " neighbouring work-items [coarsened]";
      for (ExprAttr condition : plan.getAssumptions())
        wide.addGuard(condition);
    }
  }
};

} // namespace
} // namespace mlir::jtg
