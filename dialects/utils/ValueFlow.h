// Where values come from, through selects and structured control flow.

#ifndef JTG_DIALECTS_UTILS_VALUEFLOW_H
#define JTG_DIALECTS_UTILS_VALUEFLOW_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// The values that `value` may be a copy of; none unless a select, a branch or
/// a loop hands it on.
SmallVector<Value> incomingValues(Value value);

/// Whether `value` is computed from the result of an op that passes `test`, or
/// is chosen by one. It is not followed through memory.
bool dependsOn(Value value, function_ref<bool(Operation *)> test);

/// The dimension that a query about the grid asks for.
inline unsigned dimensionOf(Operation *query) {
  return query->getAttrOfType<IntegerAttr>("dimension").getInt();
}

/// `value` as a parameter of its kernel, or null.
BlockArgument asParameter(Value value);

/// The memory that an array may refer to.
struct ArrayRoots {
  /// Parameters, and the results of `jtg.alloc` and `jtg.get_table`.
  SmallVector<Value, 2> roots;
  /// Whether the array is always the whole of a root.
  bool whole = true;
};
ArrayRoots rootsOf(Value array);

/// The array that `array` is a member of, at any depth, or else itself. The two
/// have the same indices.
Value withoutMembers(Value array);

/// Whether `load` reads a number from a buffer that nothing writes while the
/// kernel runs, so that it may happen earlier.
bool isUnchanging(LoadOp load);

/// What the user calls the array, or "".
std::string nameOfArray(Value array);

/// Whether `op` is, or holds, an op of type `Op`.
template <typename... Op>
bool contains(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return isa<Op...>(nested) ? WalkResult::interrupt()
                                  : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether `op` is, or holds, one that the whole group must reach.
inline bool needsWholeGroup(Operation *op) {
  return contains<BarrierOp, ShuffleOp, BallotOp>(op);
}

/// Whether work-items may learn of each other's writes through `op` itself.
inline bool exchangesData(Operation *op) {
  return isa<BarrierOp, FenceOp, AtomicOp, CompareExchangeOp, RawOp>(op);
}

/// Whether they may while `kernel` runs.
inline bool communicates(KernelOp kernel) {
  return kernel
      .walk([](Operation *op) {
        return exchangesData(op) ? WalkResult::interrupt()
                                 : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether `op` itself may fault.
bool mayFault(Operation *op);
/// The first op in `op` that may fault, or null.
Operation *findCheck(Operation *op);
/// As `dependsOn`, for whether a check is reached and whether it holds.
bool checkDependsOn(Operation *check, function_ref<bool(Operation *)> test);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_VALUEFLOW_H
