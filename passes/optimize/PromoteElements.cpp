#include "passes/optimize/PromoteElements.h"

#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/IndexAnalysis.h"
#include "passes/utils/LoopIndices.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_PROMOTEELEMENTSPASS
#include "passes/Passes.h.inc"

using Accesses = SmallVector<AccessOpInterface>;

/// The accesses of `loop` to the array that `store` writes, in order, if all
/// are unchecked loads and stores in every iteration; else none.
static Accesses plainAccessesBeside(StoreOp store, scf::ForOp loop) {
  auto kernel = loop->getParentOfType<KernelOp>();
  BlockArgument array = asParameter(store.getMemory());
  if (!array || !kernel.getArgAttr(array.getArgNumber(), parameter::noAlias))
    return {};
  Accesses found;
  bool arePlain = true;
  loop.walk([&](AccessOpInterface access) {
    if (!llvm::is_contained(rootsOf(access.getMemory()).roots, array))
      return;
    found.push_back(access);
    arePlain &= isa<LoadOp, StoreOp>(access) && access.getUnchecked() &&
                access->getParentOp() == loop && access.getMemory() == array;
  });
  return arePlain && isa<LoadOp>(found.front()) ? found : Accesses();
}

/// Makes `loop` carry the element that `first` loads in the first iteration.
/// `carry` takes the carried value and gives the next. Gives the new loop.
static scf::ForOp carryElement(scf::ForOp loop, AccessOpInterface first,
                               function_ref<Value(Value)> carry) {
  CodeBuilder b(loop);
  // A loop that does not run must not touch the element, which may not exist.
  Value runs =
      b.compare(loop.getLowerBound(), Predicate::slt, loop.getUpperBound());
  if (!matchPattern(runs, m_One())) {
    scf::IfOp entered = b.choose(
        loop.getResultTypes(), runs,
        [&] { return SmallVector<Value>(loop.getResults()); },
        [&] { return SmallVector<Value>(loop.getInitArgs()); });
    loop->moveBefore(entered.thenYield());
    loop->replaceUsesWithIf(entered.getResults(), [&](OpOperand &use) {
      return use.getOwner() != entered.thenYield();
    });
  }

  b.setInsertionPoint(loop);
  Value initial = b.load(first.getMemory(), valueAt(b, first.getIndex(), loop,
                                                    loop.getLowerBound()));
  IRRewriter rewriter(b);
  return cast<scf::ForOp>(*loop.replaceWithAdditionalYields(
      rewriter, initial, /*replaceInitOperandUsesInLoop=*/false,
      [&](OpBuilder &, Location, ArrayRef<BlockArgument> carried) {
        return SmallVector<Value>{carry(carried.front())};
      }));
}

/// `y[row] += ...`
static scf::ForOp promoteOneElement(scf::ForOp loop, Accesses &accesses) {
  Value array = accesses.front().getMemory();
  Value index = accesses.front().getIndex();
  if (!isInvariant(index, loop) ||
      llvm::any_of(accesses, [&](AccessOpInterface each) {
        return each.getIndex() != index;
      }))
    return nullptr;
  IRRewriter rewriter(loop);
  hoist(index, loop, rewriter);
  loop = carryElement(loop, accesses.front(), [&](Value current) {
    for (AccessOpInterface access : accesses)
      if (auto store = dyn_cast<StoreOp>(*access))
        current = store.getValue();
      else
        access->getResult(0).replaceAllUsesWith(current);
    return current;
  });
  for (AccessOpInterface access : accesses)
    access.erase();
  CodeBuilder(loop->getNextNode())
      .store(loop.getResults().back(), array, index);
  return loop;
}

/// `out[j] = out[j - 1] + ...`
static scf::ForOp promoteRecurrence(scf::ForOp loop, Accesses &accesses) {
  auto store = dyn_cast<StoreOp>(*accesses.back());
  if (!store || llvm::count_if(accesses, llvm::IsaPred<StoreOp>) != 1)
    return nullptr;
  IndexAnalysis indices(loop->getParentOfType<KernelOp>(), Wrapping::Possible);
  Polynomial stored = indices.formOf(store.getIndex());
  std::optional<Polynomial> stride = indices.strideAlong(stored, loop);
  for (AccessOpInterface load : llvm::drop_end(accesses)) {
    if (!stride || !followsCounter(load.getIndex(), loop) ||
        indices.formOf(load.getIndex()) != stored - *stride)
      continue;
    loop = carryElement(loop, load, [&](Value previous) {
      load->getResult(0).replaceAllUsesWith(previous);
      return store.getValue();
    });
    load.erase();
    return loop;
  }
  return nullptr;
}

/// Gives the loop that replaces `loop`, or null.
static scf::ForOp promoteOnce(scf::ForOp loop) {
  for (StoreOp store : loop.getOps<StoreOp>())
    if (Accesses accesses = plainAccessesBeside(store, loop); !accesses.empty())
      for (auto promote : {promoteOneElement, promoteRecurrence})
        if (scf::ForOp promoted = promote(loop, accesses))
          return promoted;
  return nullptr;
}

bool promoteElements(KernelOp entry) {
  bool changed = false;
  if (!communicates(entry))
    entry.walk([&](scf::ForOp loop) {
      while ((loop = promoteOnce(loop)))
        changed = true;
    });
  return changed;
}

namespace {

struct PromoteElements : impl::PromoteElementsPassBase<PromoteElements> {
  void runOnOperation() override { promoteElements(getOperation()); }
};

} // namespace
} // namespace mlir::jtg
