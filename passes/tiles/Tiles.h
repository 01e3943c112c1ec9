// What the passes that write tile ops and those that lower them agree on.

#ifndef JTG_PASSES_TILES_TILES_H
#define JTG_PASSES_TILES_TILES_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// As a limit of a `jtg.tile_map`, it lets all points run.
inline constexpr int32_t noLimit = INT32_MAX;
inline constexpr int32_t subgroupRanks = 32;
/// The bytes that one `jtg.tile_contract` sums for each point.
inline constexpr int32_t contractionDepth = 64;

/// On an entry point whose guard may ask for aligned arrays and rows.
inline constexpr StringLiteral alignedAttribute = "jtg.aligned";
/// On an entry point, the positions of some arrays. Two accesses of one thread
/// to such an array touch the same element only if their indices have the same
/// form, and no other thread touches it.
inline constexpr StringLiteral ownedAttribute = "jtg.owned";

/// On `id % n`, `min(id, n)` or `id < n`: it would be pointless if the grid
/// ended at `n`.
inline constexpr StringLiteral innerLimitAttribute = "jtg.inner_limit";

/// On a load that the cache is likely to serve, so that it need not start
/// early.
inline constexpr StringLiteral cachedAttribute = "jtg.cached";

bool isOwned(Value memory);

/// `kind` is associative and commutative.
Value combine(CodeBuilder &b, AtomicKind kind, Value first, Value second);
Value identityOf(CodeBuilder &b, AtomicKind kind, Type type);

/// What local and private memory hold a number as: it has at least 32 bits.
Type wordOf(Type type);
Value allocateAtTop(CodeBuilder &b, Type element, Space space, int64_t length);
void storeWord(CodeBuilder &b, Value value, Value memory, Value index);
Value loadWord(CodeBuilder &b, Type type, Value memory, Value index);

/// Folds and shares ops. It costs less than `simplify`, for long code.
void shareAndFold(KernelOp entry);

} // namespace mlir::jtg

#endif // JTG_PASSES_TILES_TILES_H
