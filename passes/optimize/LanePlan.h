// Decides how neighbouring work-items, the lanes, run in lock step in one
// thread.

#ifndef JTG_PASSES_OPTIMIZE_LANEPLAN_H
#define JTG_PASSES_OPTIMIZE_LANEPLAN_H

#include "passes/analysis/RangeAnalysis.h"
#include "passes/optimize/LockStep.h"

namespace mlir::jtg {

class LanePlan final : public LaneModel {
public:
  explicit LanePlan(KernelOp kernel);

  /// Lanes a thread.
  unsigned getWidth() const { return width; }
  /// What the entry point's guard must add.
  const Assumptions &getAssumptions() const { return assumptions; }

  Variation variationOf(Value value) const override {
    return isShared(value) ? Shared : ByLane;
  }
  bool isJammed(Operation *op) const override;
  bool isWide(Operation *access) const override {
    return wide.contains(access);
  }

  /// Comparisons such as `i < n`, which change their answer in few places. They
  /// count as shared: a thread whose lanes disagree runs them one by one
  /// instead.
  ArrayRef<arith::CmpIOp> getAgreements() const { return agreements; }
  /// Whether the lanes agree on `compare` as soon as the outer two do.
  bool isMonotonic(arith::CmpIOp compare) const {
    return monotonic.contains(compare);
  }

private:
  bool isShared(Value value) const { return strideOf(value) == 0; }
  /// How much a value grows from lane to lane, if that is fixed.
  std::optional<int64_t> strideOf(Value value) const;
  std::optional<int64_t> inferStride(Operation *op);
  void visit(Block &block);
  void visitAccess(AccessOpInterface access);
  void visitRepeated(Operation *op);
  void chooseWideAccesses();
  /// The first lane's value modulo the width.
  std::optional<int64_t> residueOf(Value value, Assumptions &needs,
                                   unsigned depth = 16);

  KernelOp kernel;
  RangeAnalysis ranges;
  unsigned width = 0;
  Assumptions assumptions;
  DenseMap<Value, int64_t> strides;
  SmallVector<AccessOpInterface> consecutive;
  DenseSet<Operation *> wide;
  SmallVector<arith::CmpIOp> agreements;
  DenseSet<Operation *> monotonic;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_LANEPLAN_H
