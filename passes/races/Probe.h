// Runs the integer code of one work-item, in terms of a launch that is not yet
// known.
//
// Where index analysis speaks of all work-items and may lose precision, this
// speaks of one, and is exact or gives nothing.

#ifndef JTG_PASSES_RACES_PROBE_H
#define JTG_PASSES_RACES_PROBE_H

#include "passes/analysis/integers/IndexAnalysis.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::jtg {

/// A work-item's ids and the iterations of its loops, each fixed by the launch.
/// An axis that is missing is 0.
class Point {
public:
  Polynomial operator[](SymbolId axis) const {
    auto found = axes.find(axis);
    return found == axes.end() ? Polynomial() : found->second;
  }
  Point with(SymbolId axis, const Polynomial &value) const {
    Point result = *this;
    if (value == 0)
      result.axes.erase(axis);
    else
      result.axes[axis] = value;
    return result;
  }
  Point moved(SymbolId axis, const Polynomial &by) const {
    return with(axis, (*this)[axis] + by);
  }
  bool operator==(const Point &) const = default;
  bool operator<(const Point &other) const {
    return std::ranges::lexicographical_compare(axes, other.axes);
  }

private:
  std::map<SymbolId, Polynomial> axes;
};

/// Something that the launch fixes; an `i1` is 0 or 1. Empty if it is unknown.
using Known = std::optional<Polynomial>;

class Probe {
public:
  explicit Probe(IndexAnalysis &indices)
      : indices(indices), algebra(indices.getAlgebra()) {}

  Known valueOf(Value value, const Point &at);
  /// Whether the work-item exists, and runs `block` in those iterations.
  Known reaches(Block *block, const Point &at);

  Known both(const Known &a, const Known &b);
  Known either(const Known &a, const Known &b) {
    return negate(both(negate(a), negate(b)));
  }
  static Known negate(const Known &a) { return a ? 1 - *a : Known(); }
  Known equal(const Known &a, const Known &b);
  Known lessEqual(const Known &a, const Known &b);
  Known floorDiv(const Polynomial &a, const Polynomial &b);
  Known max(const Polynomial &a, const Polynomial &b);

  ExprAttr toExpr(const Known &known);
  /// How many ops have been run.
  unsigned getWork() const { return work; }

private:
  Known fromExpr(ExprAttr expr) {
    return expr ? indices.fromLaunchExpr(expr) : Known();
  }
  Known compute(Value value, const Point &at);
  Known ofArgument(BlockArgument argument, const Point &at);
  Known ofArithmetic(Operation *op, const Polynomial &a, const Polynomial &b);
  Known ofComparison(arith::CmpIPredicate predicate, const Polynomial &a,
                     const Polynomial &b);
  Known enters(Block *block, const Point &at);

  IndexAnalysis &indices;
  LaunchAlgebra &algebra;
  /// By a value or a block.
  std::map<Point, DenseMap<const void *, Known>> results;
  std::map<Polynomial, ExprAttr> exprs;
  unsigned depth = 0;
  unsigned work = 0;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_RACES_PROBE_H
