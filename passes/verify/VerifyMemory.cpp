#include "dialects/jtg/Layout.h"
#include "dialects/jtg/Source.h"
#include "dialects/utils/PrivateMemory.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"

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
    verifyPrivateSize();
    SetVector<Operation *> outlived;
    getOperation().getBody().walk([&](Operation *op) {
      if (isa<StoreOp, AtomicOp, CompareExchangeOp>(op))
        verifyWrite(cast<AccessOpInterface>(op));
      if (auto raw = dyn_cast<RawOp>(op))
        verifyRawOperands(raw);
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

  void verifyPrivateSize() {
    int64_t limit = maxPrivateBytes;
    if (auto shape = getOperation().getLocalSize())
      limit = std::min(limit, maxPrivateBytesOfGroup / (*shape)[0] /
                                  (*shape)[1] / (*shape)[2]);
    int64_t bytes = 0;
    getOperation().walk([&](AllocOp alloc) {
      bytes += privateBytesOf(alloc);
      if (bytes <= limit)
        return WalkResult::advance();
      refuse(alloc.getLoc(), "private-memory-size",
             "with this one, a work-item's arrays take " + Twine(bytes) +
                 " bytes, but the limit is " + Twine(limit),
             "give each work-item a part of a @GPUGlobal array instead");
      signalPassFailure();
      return WalkResult::interrupt();
    });
  }

  /// The text sees a plain pointer, of one type and space.
  void verifyRawOperands(RawOp raw) {
    for (Value operand : raw.getValues()) {
      if (!isa<ArrayType>(operand.getType()))
        continue;
      ArrayRoots found = rootsOf(operand);
      if (found.whole && found.roots.size() == 1 &&
          withoutMembers(operand) == operand && canPointTo(found.roots.front()))
        continue;
      refuse(raw.getLoc(), "raw-array",
             "raw code is given " + describeArray(operand) +
                 " that is chosen at run time, is part of another, is an "
                 "empty table, or holds floats that are updated atomically",
             "pass a whole parameter or a new array, and an index beside it");
      signalPassFailure();
    }
  }

  bool canPointTo(Value root) {
    if (auto table = root.getDefiningOp<GetTableOp>())
      return table.getLength() > 0;
    return !getOperation()
                .walk([&](AccessOpInterface access) {
                  bool updatesFloats =
                      isa<AtomicOp, CompareExchangeOp>(access) &&
                      isa<FloatType>(access.getValueType()) &&
                      llvm::is_contained(rootsOf(access.getMemory()).roots,
                                         root);
                  return updatesFloats ? WalkResult::interrupt()
                                       : WalkResult::advance();
                })
                .wasInterrupted();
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
      else if (!isa<StoreOp>(write) &&
               byteSizeOf(unitOf(elementTypeOf(root.getType()))) !=
                   byteSizeOf(write.getValueType()))
        refuse(write.getLoc(), "atomic-field",
               "an atomic cannot update a field of " + describeArray(root) +
                   ", whose elements have narrower or unaligned fields",
               "keep the counters in an array of their own");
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
