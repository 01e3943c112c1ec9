// Collects each block's accesses into sets of neighbours. On the way, a load
// takes what an earlier store left, and a store absorbs the one that it
// overwrites.

#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/values/Variation.h"
#include "passes/tiles/Neighbours.h"
#include "passes/tiles/Ordering.h"
#include "passes/tiles/Tiles.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_MERGEACCESSESPASS
#include "passes/Passes.h.inc"

/// The guard keeps the arrays that are written apart from all others.
static SmallVector<Value, 2> memoriesBehind(Value memory) {
  if (isa<PointerType>(memory.getType()))
    return {memory};
  return rootsOf(memory).roots;
}

namespace {

class AccessMerger {
public:
  explicit AccessMerger(KernelOp entry)
      : entry(entry), indices(entry, Wrapping::Possible) {}

  /// Nothing is erased until the end, as the analysis remembers values.
  void run() {
    SmallVector<Block *> blocks;
    entry.walk([&](Block *block) { blocks.push_back(block); });
    for (Block *block : blocks)
      collect(*block);
    for (Neighbours &accesses : closed)
      widen(accesses, indices, replaced);
    for (Operation *op : replaced)
      op->dropAllReferences();
    for (Operation *op : replaced)
      op->erase();
  }

private:
  void collect(Block &block) {
    for (Operation &op : llvm::make_early_inc_range(block)) {
      std::optional<ElementAccess> access = ElementAccess::of(&op);
      if (access && isScalarAndUnchecked(&op))
        add(*access);
      else
        op.walk([&](Operation *each) { closeWhatItDisturbs(each); });
    }
    for (Value memory : open.keys())
      close(memory);
    open.clear();
  }

  static bool isScalarAndUnchecked(Operation *op) {
    auto plain = dyn_cast<AccessOpInterface>(op);
    return !plain ||
           (plain.getUnchecked() && !isa<VectorType>(plain.getValueType()));
  }

  void closeWhatItDisturbs(Operation *op) {
    if (isa<BarrierOp>(op))
      for (Value memory : open.keys())
        if (!isReadOnly(memory) && !isOwned(memory))
          close(memory);
    if (isMemoryEffectFree(op))
      return;
    for (Value operand : op->getOperands())
      if (isa<ArrayType, PointerType>(operand.getType()) &&
          !isReadOnly(operand))
        llvm::for_each(memoriesBehind(operand),
                       [&](Value memory) { close(memory); });
  }

  void close(Value memory) {
    auto *found = open.find(memory);
    if (found == open.end())
      return;
    for (Neighbours &accesses : llvm::make_second_range(found->second))
      closed.push_back(std::move(accesses));
    found->second.clear();
  }

  void add(const ElementAccess &access) {
    Polynomial form = indices.formOf(access.index);
    int64_t offset =
        !form.terms().empty() && form.terms().back().symbols.empty()
            ? form.terms().back().factor
            : 0;
    Polynomial base = form - offset;
    Value memory = access.memory;
    // A part of an array, or a choice of two, stays as it is.
    bool isWhole = memoriesBehind(memory) == ArrayRef(memory);
    if (!isWhole)
      closeWhatItDisturbs(access.op);
    else if (!isOwned(memory) && !isReadOnly(memory) &&
             llvm::any_of(open[memory], [&](const auto &other) {
               return other.first != base &&
                      (access.isStore() || !other.second.stores.empty());
             }))
      close(memory);

    Neighbours &accesses = open[memory][base];
    accesses.base = base;
    access.isStore() ? addStore(accesses, offset, access)
                     : addLoad(accesses, offset, access);
    if (!isWhole)
      close(memory);
  }

  void addLoad(Neighbours &accesses, int64_t offset,
               const ElementAccess &load) {
    auto earlier = accesses.stores.find(offset);
    if (earlier != accesses.stores.end()) {
      const ElementAccess &store = earlier->second;
      Value loaded = load.op->getResult(0);
      if (!store.mask || store.mask == load.mask) {
        loaded.replaceAllUsesWith(store.stored);
        return replaced.push_back(load.op);
      }
      CodeBuilder b(load.op->getNextNode());
      auto either =
          arith::SelectOp::create(b, store.mask, store.stored, loaded);
      loaded.replaceAllUsesExcept(either, either);
    }
    accesses.loads[offset].push_back(load);
  }

  void addStore(Neighbours &accesses, int64_t offset,
                const ElementAccess &store) {
    auto [place, isFirst] = accesses.stores.try_emplace(offset, store);
    if (isFirst)
      return;
    ElementAccess earlier = std::exchange(place->second, store);
    replaced.push_back(earlier.op);
    if (!store.mask || store.mask == earlier.mask)
      return;
    CodeBuilder b(store.op);
    Value value = b.select(store.mask, store.stored, earlier.stored);
    // The index of a lane that is off is still right, if it may wrap.
    Operation *both =
        earlier.mask
            ? MaskedStoreOp::create(b, value, store.memory, store.index,
                                    b.either(earlier.mask, store.mask))
                  .getOperation()
            : StoreOp::create(b, value, store.memory, earlier.index,
                              /*unchecked=*/true);
    replaced.push_back(store.op);
    place->second = ElementAccess::of(both).value_or(store);
  }

  KernelOp entry;
  IndexAnalysis indices;
  /// By memory, and then by what the indices share.
  llvm::MapVector<Value, std::map<Polynomial, Neighbours>> open;
  std::deque<Neighbours> closed;
  SmallVector<Operation *> replaced;
};

struct MergeAccesses : impl::MergeAccessesPassBase<MergeAccesses> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!entry.getThreads())
      return markAllAnalysesPreserved();
    AccessMerger(entry).run();
    shareAndFold(entry);
    orderForRegisters(entry);
    entry.walk([](Operation *op) {
      for (StringRef hint :
           {alignedAttribute, ownedAttribute, innerLimitAttribute,
            maskedAttribute, cachedAttribute})
        op->removeAttr(hint);
    });
  }
};

} // namespace
} // namespace mlir::jtg
