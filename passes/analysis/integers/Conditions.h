// What a branch's condition says about integers.

#ifndef JTG_PASSES_ANALYSIS_INTEGERS_CONDITIONS_H
#define JTG_PASSES_ANALYSIS_INTEGERS_CONDITIONS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::jtg {

/// `lhs predicate rhs` holds.
struct Fact {
  Value lhs;
  arith::CmpIPredicate predicate;
  Value rhs;

  /// The same fact with its sides exchanged.
  Fact mirrored() const;
};

/// What follows from `condition` being `truth`.
SmallVector<Fact> factsFrom(Value condition, bool truth);

/// What is known on entering `block`, a region of a branch or a loop, beyond
/// what is known outside it.
SmallVector<Fact> factsOnEntry(Block *block);

/// The remainder in `rest < 0 ? rest + divisor : rest`, or null.
Operation *flooredRemainderIn(Value choice);

/// Whether one `i1` is always the opposite of the other.
bool areOpposite(Value a, Value b);

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INTEGERS_CONDITIONS_H
