// Accesses to memory whose units are not of the type that is moved: bytes that
// hold booleans, the pieces of a struct, and floats that atomics see as
// integers.

#ifndef JTG_PASSES_UTILS_UNITACCESS_H
#define JTG_PASSES_UTILS_UNITACCESS_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// Does what `access` does, from unit `index` of `pointer`; gives its results.
SmallVector<Value> accessUnits(CodeBuilder &b, AccessOpInterface access,
                               Value pointer, Value index);

/// An atomic `min`, `max` or `fadd` of a float, by compare-and-swap on its
/// bits. An update that would change nothing does not loop. Gives the old bits,
/// which may be stale unless they are needed.
Value updateFloatInLoop(CodeBuilder &b, AtomicKind kind, Value operand,
                        Value pointer, Value index, bool needsOldValue);

/// The bits of a scalar, as `unit`s, lowest first. It fills a whole number of
/// them, or else one, with its sign (a boolean with zeros).
SmallVector<Value> splitIntoUnits(CodeBuilder &b, Value value, Type unit);

} // namespace mlir::jtg

#endif // JTG_PASSES_UTILS_UNITACCESS_H
