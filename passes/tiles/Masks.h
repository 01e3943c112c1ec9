// Turns branches into masks.

#ifndef JTG_PASSES_TILES_MASKS_H
#define JTG_PASSES_TILES_MASKS_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// On an `scf.if` whose region is already masked by its condition. The lanes
/// enter it together if any of them would. On a loop, it asks `flatten`
/// to mask the body, whatever its ends are.
inline constexpr StringLiteral anyLaneAttribute = "jtg.any_lane";

/// On an `scf.if` that is the mask of the one op inside it.
inline constexpr StringLiteral maskedAttribute = "jtg.masked";

/// Whether `op` may run for a work-item that would not have reached it. In a
/// schedule, each divisor that the launch fixes is positive.
bool mayRunAnywhere(Operation *op);

/// Whether the launch alone fixes `value`.
bool isLaunchConstant(Value value);

/// About how many instructions `op` becomes. A loop's body counts once.
int64_t weightOf(Operation *op);

/// Whether `branch` only computes, and so little that both sides may run.
bool isCheapChoice(scf::IfOp branch);

/// Puts `op` into a branch on `condition`; its results are otherwise zero.
scf::IfOp runOnlyIf(Operation *op, Value condition);

enum class Loads : uint8_t {
  /// A load takes the mask.
  Masked,
  /// A load from a read-only array runs whenever it is in bounds. What it gives
  /// then depends on its index alone, so work-items can share it.
  Speculated,
};

/// Makes `op` harmless where `mask` is false. Its results then have any value.
/// Gives the op that has those results.
Operation *applyMask(Operation *op, Value mask, Loads loads = Loads::Masked);

/// Replaces `branch` with both of its sides, each under a mask.
void flatten(scf::IfOp branch, Loads loads = Loads::Masked);

/// A load or a store of one element, with or without a mask.
struct ElementAccess {
  static std::optional<ElementAccess> of(Operation *op);
  bool isStore() const { return stored != nullptr; }

  Operation *op;
  Value memory;
  Value index;
  /// Null where it always runs.
  Value mask;
  Value stored;
};

/// Whether `memory` is a parameter that nothing writes while the kernel runs.
bool isReadOnly(Value memory);

} // namespace mlir::jtg

#endif // JTG_PASSES_TILES_MASKS_H
