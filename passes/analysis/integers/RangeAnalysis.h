// Bounds on a kernel's `i32` values, as expressions over its launch.
//
// `a[y * width + x]` under `x < width` has the upper bound
// `(global_size(1) - 1) * scalar(width) + scalar(width) - 1`, provided that
// none of the arithmetic wraps. Both that proviso and the comparison with the
// array's length are things that the runtime can decide before it launches.

#ifndef JTG_PASSES_ANALYSIS_INTEGERS_RANGEANALYSIS_H
#define JTG_PASSES_ANALYSIS_INTEGERS_RANGEANALYSIS_H

#include "passes/analysis/integers/Conditions.h"
#include "passes/analysis/integers/LaunchAlgebra.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::jtg {

/// Conditions on the launch that a conclusion rests on.
using Assumptions = SmallVector<ExprAttr, 4>;
void addAssumptions(Assumptions &to, ArrayRef<ExprAttr> more);

/// If the assumptions hold, `low <= value <= high`. A null end is unknown.
struct Range {
  ExprAttr low;
  ExprAttr high;
  Assumptions assumptions;

  /// Whether the launch alone fixes the value.
  bool isPoint() const { return low && low == high; }
};

class RangeAnalysis {
public:
  /// Only an entry point with a guard may assume anything. With `extents`, the
  /// global ids run over those, and not over the caller's grid.
  explicit RangeAnalysis(KernelOp kernel, ArrayRef<ExprAttr> extents = {})
      : kernel(kernel), extents(extents),
        mayAssume(kernel.getSpecializes().has_value()),
        algebra(kernel.getContext()) {}

  /// For the work-items of one piece of a split launch, which assumes whatever
  /// it needs. The piece's first and last id in each dimension are six more
  /// scalars, after the kernel's own parameters.
  static RangeAnalysis ofPiece(KernelOp kernel) {
    RangeAnalysis analysis(kernel);
    analysis.mayAssume = analysis.isOfPiece = true;
    return analysis;
  }
  Range idsOfPiece(unsigned dimension);
  /// `range`, or an empty one for a piece in which the facts cannot hold, as
  /// `i == 0` cannot in any but the first. It adds nothing to a union then.
  Range unlessRuledOut(Range range, ArrayRef<Fact> facts, Block *where);

  /// The range of `value` whenever control is in `where`.
  Range rangeOf(Value value, Block *where);

  /// Each proof gives its assumptions, or nothing if it fails.
  std::optional<Assumptions> proveInBounds(AccessOpInterface access);
  /// That `0 <= index < length`.
  std::optional<Assumptions> proveBelow(Value index, Value length,
                                        Block *where);
  std::optional<Assumptions> provePositive(Value value, Block *where);
  /// For an `arith.addi`, `subi`, `muli` or `shli`.
  std::optional<Assumptions> proveNoWrap(Operation *op);

  /// Whether `condition` holds or, having joined `assumptions`, will.
  bool assume(ExprAttr condition, Assumptions &assumptions);

  LaunchAlgebra &getAlgebra() { return algebra; }

private:
  Range constant(int64_t low, int64_t high);
  Range point(ExprAttr value) { return {value, value, {}}; }
  Range unite(const Range &a, const Range &b);
  Range refine(Range range, Value value, ArrayRef<Fact> facts, Block *where);
  SmallVector<Fact> factsAbout(Value value, Block *where);

  Range fromDefinition(Value value, Block *where);
  Range ofGridQuery(Operation *op);
  Range ofWidening(Operation *op);
  Range ofLength(Value array, Block *where);
  Range ofArithmetic(Operation *op, Block *where);
  Range ofProduct(const Range &a, const Range &b);
  Range ofDivision(Operation *op, Block *where);
  Range ofBitwise(Operation *op, Block *where);
  Range ofExtremum(Operation *op, Block *where);
  Range ofChoice(Value value, Block *where);
  Range ofCounter(scf::ForOp loop, Block *where);
  Range ofCarried(BlockArgument carried);
  bool movesOneWay(Value next, Value carried, bool up, unsigned depth,
                   Assumptions &assumptions);

  KernelOp kernel;
  SmallVector<ExprAttr, 3> extents;
  bool mayAssume;
  bool isOfPiece = false;
  LaunchAlgebra algebra;
  DenseMap<std::pair<Value, Block *>, Range> ranges;
  DenseMap<Value, Range> carriedRanges;
  DenseMap<Block *, SmallVector<Fact>> entryFacts;
  unsigned depth = 0;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INTEGERS_RANGEANALYSIS_H
