// What a driver may make of an integer, once it has unrolled loops, forwarded
// stores and folded what it can. Each answer errs towards "it may".

#ifndef JTG_PASSES_LOWER_FOLDINGS_H
#define JTG_PASSES_LOWER_FOLDINGS_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

class Foldings {
public:
  explicit Foldings(KernelOp kernel);

  bool mayBecomeNegation(Value value) const;
  /// Whether `value` may be folded to the result of an op that passes `test`.
  bool mayBecome(Value value, function_ref<bool(Operation *)> test) const;
  /// Adds all that the `values` may be folded to.
  void addParts(SetVector<Value> &values) const;

private:
  bool mayBecomeMinusOne(Value value) const;
  SmallVector<Value> partsOf(Value value) const;

  /// What the kernel stores in each array.
  DenseMap<Value, SmallVector<Value>> stored;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_LOWER_FOLDINGS_H
