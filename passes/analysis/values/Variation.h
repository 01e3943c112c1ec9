// What each value of some code depends on, as a set of bits.
//
// The client gives bits to a few values, such as the coordinates of a tile.
// They spread through operands, and through the branches and loops that choose
// a value.

#ifndef JTG_PASSES_ANALYSIS_VALUES_VARIATION_H
#define JTG_PASSES_ANALYSIS_VALUES_VARIATION_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

class Variation {
public:
  /// An op that writes or allocates has the bits `ofEffects`: each work-item
  /// must run its own.
  explicit Variation(unsigned ofEffects) : ofEffects(ofEffects) {}

  /// Tells whether `value` gained a bit.
  bool seed(Value value, unsigned more);
  /// Spreads the bits to all values of `block`.
  void spread(Block &block);

  unsigned of(Value value) const { return bits.lookup(value); }
  unsigned of(ValueRange values) const;
  /// Of all that `op` and the ops inside it use and do.
  unsigned of(Operation *op) const;

private:
  unsigned ofEffects;
  DenseMap<Value, unsigned> bits;
};

/// Whether `op`, or an op inside it, may change memory.
bool writesMemory(Operation *op);

/// Its operands, and the values from outside that its regions use.
SmallVector<Value> valuesUsedBy(Operation *op);

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_VALUES_VARIATION_H
