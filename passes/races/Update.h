// Finds `a[k] = f(a[k], ...)` in all its spellings, and makes it indivisible.
//
// An update is a load, and the later loads and stores of that element under the
// same block, up to a barrier or a write that may overlap it:
//
//   if (n[0] < limit) { out[n[0]] = v; n[0]++; }
//
// The atomic stands where the loaded value is first needed. It repeats as much
// of the code that follows as decides the element's new value. That code then
// goes on from the atomic's old value, without the stores:
//
//   old = atomically(n[0] -> n[0] < limit ? n[0] + 1 : n[0]);
//   if (old < limit) { out[old] = v; }

#ifndef JTG_PASSES_RACES_UPDATE_H
#define JTG_PASSES_RACES_UPDATE_H

#include "passes/analysis/accesses/Sharing.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::jtg {

struct Update {
  /// In the order of the code. The first is a load.
  SmallVector<const SharedAccess *> accesses;
  /// For each later load: the store or the first load whose value it sees, or
  /// null if it follows all the stores.
  llvm::MapVector<Operation *, Operation *> sources;
  /// Why no atomic can do it, or "".
  StringRef obstacle;
  /// Pairs of parameters that must not overlap, as the atomic moves an access
  /// of one past an access of the other.
  SetVector<std::pair<Value, Value>> reordered;
  /// The loads of other updates that the atomic would repeat, or come before.
  SmallVector<Operation *> borrowedLoads;
  /// An earlier load of the element, outside the update, that steers or feeds
  /// it.
  Operation *staleLoad = nullptr;
  /// Set where one atomic op does it, given this operand.
  std::optional<AtomicKind> kind;
  OpOperand *operand = nullptr;
  /// For `any[0] |= c` and `all[0] &= c`: the value that stays once it is
  /// there.
  std::optional<bool> latched;

  const SharedAccess &first() const { return *accesses.front(); }
  LoadOp load() const { return cast<LoadOp>(first().op); }
  SmallVector<StoreOp> stores() const;
  bool has(Operation *op) const;
  /// Whether `value` depends on what the element held.
  bool feeds(Value value) const;

  /// Whether the element is one that devices update atomically.
  bool isWholeWord() const;

  /// The first op after `load`, in its block, that needs the element.
  Operation *placeOfAtomic() const;
  /// The ops from there on that decide the new value, or else `only` this one.
  DenseSet<Operation *> slice(Value only = {}) const;
};

/// Whether a condition of the branches and loops around `op` passes `test`.
bool isGuardedBy(Operation *op, function_ref<bool(Value)> test);

/// Rewrites the shared updates whose load is in a branch that their store is
/// not in, so that a load comes before all of each. Gives the loads that it
/// added for that, which have no uses.
DenseSet<Operation *> exposeUpdates(KernelOp kernel);

SmallVector<Update, 0> findUpdates(Sharing &sharing, IndexAnalysis &indices);

/// Does `update` with an atomic; but only while `isPrivate`, if given, is
/// false.
void makeAtomic(const Update &update, ArrayRef<ExprAttr> isPrivate);

/// Stores only the value that stays, which loses nothing and needs no atomic.
void makeLatch(const Update &update);

} // namespace mlir::jtg

#endif // JTG_PASSES_RACES_UPDATE_H
