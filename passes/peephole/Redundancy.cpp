// The families `cse` and `dead-code`. Upstream shares and drops pure ops; these
// rules know which arrays may overlap.

#include "dialects/utils/ValueFlow.h"
#include "passes/peephole/Rules.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::jtg {

/// How many ops a rule looks at, which keeps its cost linear in the kernel.
static constexpr int reach = 128;

static bool mayOverlap(Value a, Value b) {
  auto mayBeShared = [](Value root) {
    BlockArgument array = asParameter(root);
    return array && spaceOf(array.getType()) != Space::Local &&
           !cast<KernelOp>(array.getOwner()->getParentOp())
                .getArgAttr(array.getArgNumber(), parameter::noAlias);
  };
  ArrayRoots others = rootsOf(b);
  return llvm::any_of(rootsOf(a).roots, [&](Value root) {
    return llvm::is_contained(others.roots, root) ||
           (mayBeShared(root) && llvm::any_of(others.roots, mayBeShared));
  });
}

/// Whether `op` holds an `Access` that may reach `array`, lets another
/// work-item in, or is too long for `budget`.
template <typename Access>
static bool interferes(Operation *op, Value array, int &budget) {
  return op
      ->walk([&](Operation *nested) {
        auto access = dyn_cast<Access>(nested);
        bool stops = --budget < 0 || exchangesData(nested) ||
                     isa<MaskedLoadOp, MaskedStoreOp>(nested) ||
                     (access && mayOverlap(access.getMemory(), array));
        return stops ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

static bool isOfSameElement(Operation *op, AccessOpInterface access) {
  auto other = dyn_cast<AccessOpInterface>(op);
  return isa<LoadOp, StoreOp>(op) && other.getMemory() == access.getMemory() &&
         other.getIndex() == access.getIndex() &&
         other.getValueType() == access.getValueType();
}

/// The op that ran just before `op`, within one iteration of any loop; or null.
static Operation *previous(Operation *op) {
  while (!op->getPrevNode() && isa<scf::IfOp>(op->getParentOp()))
    op = op->getParentOp();
  return op->getPrevNode();
}

/// The earlier access has made the load's check too.
static LogicalResult reuseElement(LoadOp load, PatternRewriter &rewriter) {
  int budget = reach;
  for (Operation *op = previous(load); op; op = previous(op)) {
    if (isOfSameElement(op, load)) {
      auto store = dyn_cast<StoreOp>(op);
      rewriter.replaceOp(load, store ? store.getValue() : op->getResult(0));
      return success();
    }
    if (interferes<StoreOp>(op, load.getMemory(), budget))
      break;
  }
  return rewriter.notifyMatchFailure(load, "the element is not at hand");
}

/// `b * a` after `a * b`.
template <typename Op>
static LogicalResult reuseMirrorImage(Op op, PatternRewriter &rewriter) {
  int budget = reach;
  for (Operation *earlier = previous(op); earlier && --budget >= 0;
       earlier = previous(earlier))
    if (auto twin = dyn_cast<Op>(earlier);
        twin && twin.getLhs() == op.getRhs() && twin.getRhs() == op.getLhs() &&
        twin.getProperties() == op.getProperties()) {
      rewriter.replaceOp(op, twin);
      return success();
    }
  return rewriter.notifyMatchFailure(op, "it has no twin");
}

static LogicalResult dropOverwrittenStore(StoreOp store,
                                          PatternRewriter &rewriter) {
  int budget = reach;
  for (Operation *op = store->getNextNode(); op && store.getUnchecked();
       op = op->getNextNode()) {
    if (isa<StoreOp>(op) && isOfSameElement(op, store)) {
      rewriter.eraseOp(store);
      return success();
    }
    if (interferes<LoadOp>(op, store.getMemory(), budget))
      break;
  }
  return rewriter.notifyMatchFailure(store, "it may fault, or be seen");
}

static LogicalResult dropUnreadArray(AllocOp array, PatternRewriter &rewriter) {
  if (!llvm::all_of(array->getUsers(), [](Operation *user) {
        return isa<StoreOp>(user) && !mayFault(user);
      }))
    return rewriter.notifyMatchFailure(array, "it may fault, or be read");
  for (Operation *store : llvm::to_vector(array->getUsers()))
    rewriter.eraseOp(store);
  rewriter.eraseOp(array);
  return success();
}

void populateSharingRules(RewritePatternSet &rules) {
  addRule(rules, reuseElement,
          "an element that is at hand is not loaded again");
  constexpr StringLiteral mirrored =
      "an operation with swapped operands is computed once";
  addRule(rules, reuseMirrorImage<arith::AddIOp>, mirrored);
  addRule(rules, reuseMirrorImage<arith::MulIOp>, mirrored);
  addRule(rules, reuseMirrorImage<arith::AddFOp>, mirrored);
  addRule(rules, reuseMirrorImage<arith::MulFOp>, mirrored);
}

void populateDeadCodeRules(RewritePatternSet &rules) {
  addRule(rules, dropOverwrittenStore, "a store that is overwritten is gone");
  addRule(rules, dropUnreadArray, "an array that is never read is gone");
}

} // namespace mlir::jtg
