// Which values are equal, though no pass has merged them.
//
// A checked load is never merged with another, so `bins[x[i]] = bins[x[i]] + 1`
// has two indices. Arrays are taken not to overlap.

#ifndef JTG_PASSES_ANALYSIS_INTEGERS_VALUENUMBERING_H
#define JTG_PASSES_ANALYSIS_INTEGERS_VALUENUMBERING_H

#include "dialects/jtg/Dialect.h"

#include <map>

namespace mlir::jtg {

class ValueNumbering {
public:
  explicit ValueNumbering(KernelOp kernel);

  /// One value stands for all that are equal to it. It need not dominate them.
  Value representativeOf(Value value);

  /// Whether the result of `op` follows from its operands alone: it is pure,
  /// a division, or a load from an array that the kernel never writes.
  bool isFunctionOfOperands(Operation *op) const;

private:
  Value earlierLoad(LoadOp load);

  DenseSet<Value> written;
  DenseMap<Value, Value> representatives;
  std::map<SmallVector<const void *, 6>, Value> expressions;
  unsigned depth = 0;
};

/// The roots of the arrays that `op`, or an op inside it, may write.
DenseSet<Value> rootsWrittenBy(Operation *op);

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INTEGERS_VALUENUMBERING_H
