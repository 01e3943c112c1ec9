// Copies a kernel's body so that a block of work-items, the lanes, runs in lock
// step in one thread.

#ifndef JTG_PASSES_OPTIMIZE_LOCKSTEP_H
#define JTG_PASSES_OPTIMIZE_LOCKSTEP_H

#include "passes/Builder.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

/// The directions in which a value differs from lane to lane.
enum Variation : unsigned { Shared = 0, ByColumn = 1, ByRow = 2, ByLane = 3 };

/// What a plan has decided.
class LaneModel {
public:
  virtual ~LaneModel() = default;

  /// Why the kernel is better left alone; empty if the plan stands.
  StringRef getObstacle() const { return obstacle; }

  virtual Variation variationOf(Value value) const = 0;
  /// Whether the lanes go through a branch or a counted loop together.
  virtual bool isJammed(Operation *op) const = 0;
  /// Whether the accesses of a single row of lanes become one.
  virtual bool isWide(Operation *access) const { return false; }

protected:
  /// Gives up at once if the work-items of `kernel` may not run in lock step.
  explicit LaneModel(KernelOp kernel);

  /// The first reason stands.
  void giveUp(StringRef reason);

  /// Whether the grid and the parameters alone fix the results of `op`, so that
  /// `predictForItem` can compute them. Its operands must have been noted.
  bool noteIfKnownUpFront(Operation *op);
  bool isKnownUpFront(Value value) const {
    return knownUpFront.contains(value);
  }

private:
  StringRef obstacle;
  DenseSet<Value> knownUpFront;
};

/// The global ids of one work-item. A null one is left for the grid to give.
using ItemIds = std::array<Value, 3>;

/// Copies `op` for one work-item.
void cloneForItem(OpBuilder &b, Operation &op, const ItemIds &ids,
                  IRMapping &mapping);
void cloneForItem(OpBuilder &b, Block &body, const ItemIds &ids);

/// Computes `value`, which the grid and the scalars fix, for a work-item that
/// may never run. So the copy promises nothing about overflow. `known` gives
/// any other values that it needs.
Value predictForItem(OpBuilder &b, Value value, const ItemIds &ids,
                     IRMapping known = {});

/// For each lane, its copy of each of the original's values and ops.
using Lanes = SmallVector<IRMapping, 0>;

/// Copies `body` for `lanes`, which are rows of `columns` work-items each.
Lanes cloneInLockStep(CodeBuilder &b, Block &body, const LaneModel &model,
                      ArrayRef<ItemIds> lanes, unsigned columns);

/// Gives `value` a name in emitted source.
Value named(Value value, StringRef variable);

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_LOCKSTEP_H
