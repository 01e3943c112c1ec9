// The axes that a kernel really runs along.
//
// They are not always the caller's dimensions. `if (x < width)` around the
// whole body shortens one, and `id / width` with `id % width` makes two of one.

#ifndef JTG_PASSES_SCHEDULE_SOURCE_DOMAIN_H
#define JTG_PASSES_SCHEDULE_SOURCE_DOMAIN_H

#include "dialects/utils/Builder.h"
#include "passes/analysis/integers/IndexAnalysis.h"
#include "passes/analysis/integers/RangeAnalysis.h"

namespace mlir::jtg {

/// A working copy of an entry point, in which `jtg.global_id a` is the place
/// along axis `a`. Neighbours along axis 0 are nearest in memory.
class Domain {
public:
  explicit Domain(KernelOp fast);
  Domain(const Domain &other)
      : extents(other.extents), owner(other.kernel().clone()),
        dimensions(other.dimensions) {}

  KernelOp kernel() const { return *owner; }
  Block &body() const { return kernel().getBody().front(); }
  RangeAnalysis ranges() const { return RangeAnalysis(kernel(), extents); }

  /// Turns tests around the whole body into extents.
  void absorbBounds();
  /// Makes the digits of a flat index axes, and tells whether there were any.
  bool splitFlatIndex();

  /// Adds to the guard, unless it always holds. Tells whether it is plausible.
  bool assume(ExprAttr condition);
  /// A bound on the size of `form`; null unless ids and the launch fix it.
  ExprAttr magnitudeOf(const Polynomial &form, IndexAnalysis &indices) const;
  void simplify();

  /// The caller's ids, for code that is added before any split.
  std::array<Value, 3> callersIds(CodeBuilder &b) const;

  SmallVector<ExprAttr, 3> extents;

private:
  /// Keeps each divisor that the launch fixes positive, so that its division
  /// may run for any lane.
  void clampDivisors();
  bool absorbOneBound();
  bool assumeThatLoopsRun();
  bool splitOneDivision(SmallVectorImpl<ExprAttr> &divisors);
  void split(unsigned axis, ExprAttr divisor);

  OwningOpRef<KernelOp> owner;
  /// The dimension that each axis came from, before any split.
  SmallVector<unsigned, 3> dimensions;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_SOURCE_DOMAIN_H
