// A fixed set of made-up launches, of all sizes and proportions.
//
// They prove nothing. They say which of many true statements about a launch are
// worth keeping, and whether a race is the kernel's fault or a launch's.

#ifndef JTG_PASSES_RACES_SAMPLES_H
#define JTG_PASSES_RACES_SAMPLES_H

#include "passes/analysis/accesses/Sharing.h"

namespace mlir::jtg {

class Samples {
public:
  static constexpr unsigned count = 32;
  /// One bit for each sample.
  using Set = uint32_t;
  static constexpr Set all = UINT32_MAX;

  /// Those of several groups whose scalars are all the same.
  static constexpr Set regular = 0b1110;
  /// Those whose grids extend in one dimension only.
  static constexpr Set lines = 0b1110000;

  Samples(Sharing &sharing, IndexAnalysis &indices);

  /// The samples in which `condition` is true.
  Set where(ExprAttr condition);
  /// The launch of one work-item, if the kernel seems meant for that.
  Set getSingle() const { return single; }
  /// The value of `expr` in a launch of round, large sizes.
  int64_t typicalValueOf(ExprAttr expr);

private:
  using Values = std::array<std::optional<int64_t>, count>;
  Values valuesOf(ExprAttr expr);
  int64_t valueOfLeaf(ExprAttr leaf, unsigned sample) const;

  KernelOp kernel;
  Set single = 0;
  std::array<std::array<int64_t, 3>, count> groups;
  std::array<std::array<int64_t, 3>, count> groupSizes;
  DenseMap<ExprAttr, Values> known;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_RACES_SAMPLES_H
