#include "passes/Builder.h"
#include "passes/Passes.h"
#include "passes/analysis/ValueFlow.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_PROMOTEELEMENTSPASS
#include "passes/Passes.h.inc"

/// The accesses of `loop` to the array that `store` writes, in order, if all
/// are of one element and in every turn; else none.
static SmallVector<AccessOpInterface> accessesOfOneElement(scf::ForOp loop,
                                                           StoreOp store) {
  auto kernel = loop->getParentOfType<KernelOp>();
  BlockArgument array = asParameter(store.getMemory());
  if (!array || !kernel.getArgAttr(array.getArgNumber(), parameter::noAlias) ||
      !loop.isDefinedOutsideOfLoop(store.getIndex()))
    return {};
  SmallVector<AccessOpInterface> found;
  bool isAlone = true;
  loop.walk([&](AccessOpInterface access) {
    if (!llvm::is_contained(rootsOf(access.getMemory()).roots, array))
      return;
    found.push_back(access);
    isAlone &= isa<LoadOp, StoreOp>(access) && access.getUnchecked() &&
               access->getParentOp() == loop && access.getMemory() == array &&
               access.getIndex() == store.getIndex();
  });
  return isAlone && isa<LoadOp>(found.front()) ? found : decltype(found)();
}

/// Gives the loop that replaces `loop`.
static scf::ForOp promote(scf::ForOp loop,
                          ArrayRef<AccessOpInterface> accesses) {
  AccessOpInterface first = accesses.front();
  Value array = first.getMemory();
  Value index = first.getIndex();
  CodeBuilder b(loop);
  // A loop of no turns must not touch the element, which may not exist.
  scf::IfOp entered = b.choose(
      loop.getResultTypes(),
      b.compare(loop.getLowerBound(), Predicate::slt, loop.getUpperBound()),
      [&] { return SmallVector<Value>(loop.getResults()); },
      [&] { return SmallVector<Value>(loop.getInitArgs()); });
  loop->moveBefore(entered.thenYield());
  loop->replaceUsesWithIf(entered.getResults(), [&](OpOperand &use) {
    return use.getOwner() != entered.thenYield();
  });

  b.setInsertionPoint(loop);
  IRRewriter rewriter(b);
  auto carry = [&](OpBuilder &, Location, ArrayRef<BlockArgument> carried) {
    Value current = carried.front();
    for (AccessOpInterface access : accesses)
      if (auto store = dyn_cast<StoreOp>(*access))
        current = store.getValue();
      else
        access->getResult(0).replaceAllUsesWith(current);
    return SmallVector<Value>{current};
  };
  auto carrying = cast<scf::ForOp>(*loop.replaceWithAdditionalYields(
      rewriter, b.load(array, index), /*replaceInitOperandUsesInLoop=*/false,
      carry));
  for (AccessOpInterface access : accesses)
    access.erase();
  b.setInsertionPointAfter(carrying);
  b.store(carrying.getResults().back(), array, index);
  return carrying;
}

namespace {

struct PromoteElements : impl::PromoteElementsPassBase<PromoteElements> {
  void runOnOperation() override {
    if (communicates(getOperation()))
      return;
    getOperation().walk([](scf::ForOp loop) {
      while (true) {
        SmallVector<AccessOpInterface> accesses;
        for (StoreOp store : loop.getOps<StoreOp>())
          if (accesses.empty())
            accesses = accessesOfOneElement(loop, store);
        if (accesses.empty())
          return;
        loop = promote(loop, accesses);
      }
    });
  }
};

} // namespace
} // namespace mlir::jtg
