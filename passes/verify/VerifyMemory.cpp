#include "dialects/jtg/Source.h"
#include "passes/Passes.h"
#include "passes/analysis/ValueFlow.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYMEMORYPASS
#include "passes/Passes.h.inc"

static std::string describeArray(Value array) {
  std::string name = nameOfArray(array);
  return name.empty() ? "an array" : "'" + name + "'";
}

/// Whether `use` can run after `alloc` and still see the `held` from before it.
static bool mayUseAfter(Operation *alloc, Operation *use, Value held) {
  for (Operation *op = alloc;; op = op->getParentOp()) {
    Operation *peer = op->getBlock()->findAncestorOpInBlock(*use);
    if (peer && op->isBeforeInBlock(peer))
      return true;
    if (op->getBlock() == held.getParentBlock())
      return false;
    if (isa<LoopLikeOpInterface>(op->getParentOp()) &&
        op->getParentOp()->isAncestor(use))
      return true;
  }
}

/// Whether `held` exists before `alloc` runs and is needed afterwards.
static bool isLiveAcross(Value held, Operation *alloc) {
  Operation *peer = held.getParentBlock()->findAncestorOpInBlock(*alloc);
  Operation *definition = held.getDefiningOp();
  if (!peer || (definition && !definition->isBeforeInBlock(peer)))
    return false;
  return llvm::any_of(held.getUsers(), [&](Operation *use) {
    return mayUseAfter(alloc, use, held);
  });
}

namespace {

struct VerifyMemory : impl::VerifyMemoryPassBase<VerifyMemory> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    SetVector<Operation *> outlived;
    getOperation().getBody().walk([&](Operation *op) {
      if (isa<StoreOp, AtomicOp, CompareExchangeOp>(op))
        verifyWrite(cast<AccessOpInterface>(op));
      for (Value result : op->getResults())
        findOutlived(result, outlived);
      for (Region &region : op->getRegions())
        for (Value argument : region.getArguments())
          findOutlived(argument, outlived);
    });
    for (Operation *alloc : outlived) {
      refuse(alloc->getLoc(), "array-outlives-iteration",
             "an array made here is still in use when the loop makes the next",
             "make the arrays before the loop, and copy the elements that must "
             "be kept");
      signalPassFailure();
    }
  }

  void verifyWrite(AccessOpInterface write) {
    for (Value root : rootsOf(write.getMemory()).roots) {
      Space space = spaceOf(root.getType());
      if (space == Space::Constant)
        refuse(write.getLoc(), "read-only-write",
               "this may write to " + describeArray(root) +
                   ", which is read-only",
               asParameter(root)
                   ? "declare the parameter @GPUGlobal"
                   : "write to a clone of the table, or pass it as a "
                     "@GPUGlobal parameter");
      else if (space == Space::Private && !isa<StoreOp>(write))
        refuse(write.getLoc(), "address-space",
               "an atomic needs global or local memory, but " +
                   describeArray(root) + " is private",
               "no other work-item sees a private array, so a plain update "
               "will do");
      else
        continue;
      return signalPassFailure();
    }
  }

  static void findOutlived(Value held, SetVector<Operation *> &outlived) {
    if (!isa<ArrayType>(held.getType()))
      return;
    for (Value root : rootsOf(held).roots)
      if (auto alloc = root.getDefiningOp<AllocOp>();
          alloc && isLiveAcross(held, alloc))
        outlived.insert(alloc);
  }
};

} // namespace
} // namespace mlir::jtg
