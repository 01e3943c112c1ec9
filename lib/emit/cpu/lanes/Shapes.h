// How each value of a function differs between the lanes of a vector, which
// hold work-items that are neighbours along x.
//
//   n, get_global_id(1)     uniform: one scalar serves all lanes
//   3 * get_global_id(0)    a stride of 3: the first lane's scalar gives the
//   rest a[get_global_id(0)]     varying: it takes a vector
//
// Before its first side effect, code may also speculate that all lanes fall in
// the same piece of `min`, `%`, `<` and the like. `(x + 1) % width` then has a
// stride of 1. A vector for which that fails starts again without speculation.

#ifndef JTG_LIB_EMIT_CPU_LANES_SHAPES_H
#define JTG_LIB_EMIT_CPU_LANES_SHAPES_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::jtg::cpu {

/// From one lane to the next, with wrapping; none for a varying value.
using Stride = std::optional<int32_t>;

class Shapes {
public:
  /// The arguments of a kernel are uniform, and those of any other function
  /// vary.
  Shapes(Operation *function, unsigned lanes, bool speculates);
  /// Where the lanes hold neighbouring iterations of one work-item's loop.
  explicit Shapes(scf::ForOp loop);

  Stride strideOf(Value value) const { return strides.lookup(value); }
  bool isUniform(Value value) const { return strideOf(value) == 0; }
  bool isUniform(ValueRange values) const;
  bool hasUniformBounds(scf::ForOp loop) const;

  /// Whether the stride of the op's result holds only if a test passes.
  bool isSpeculative(Operation *op) const { return speculative.contains(op); }
  /// Whether the vector may still start again at `op`.
  bool mayRestartAt(Operation *op) const { return early.contains(op); }
  /// The operand that a speculative `min`, `max` or `select` is taken to give.
  Value expectedChoice(Value a, Value b) const;

private:
  bool findEarlyOps(Block &block, bool isEarly);
  void visit(Block &block);
  void visit(Operation *op);
  void join(ValueRange targets, ValueRange sources, bool lanesAgree = true);
  Stride exactStride(Operation *op) const;
  Stride speculativeStride(Operation *op) const;
  bool isSpeculativeTest(Value condition, unsigned depth = 4) const;

  unsigned lanes;
  DenseMap<Value, Stride> strides;
  DenseSet<Operation *> early;
  DenseSet<Operation *> speculative;
  bool changed = true;
};

/// The divisor of an op that acts as `/` or `%` by a constant, as `>> 4` and
/// `& 15` do.
std::optional<int64_t> constantDivisorOf(Operation *op);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_LANES_SHAPES_H
