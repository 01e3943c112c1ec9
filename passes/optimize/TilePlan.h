// Decides how a tile of work-items, columns by rows, runs in one thread.

#ifndef JTG_PASSES_OPTIMIZE_TILEPLAN_H
#define JTG_PASSES_OPTIMIZE_TILEPLAN_H

#include "passes/optimize/LockStep.h"

namespace mlir::jtg {

class TilePlan final : public LaneModel {
public:
  explicit TilePlan(KernelOp kernel);

  /// Why the kernel is better left alone; empty if the plan stands.
  StringRef getObstacle() const { return obstacle; }

  unsigned getColumns() const { return columns; }
  unsigned getRows() const { return rows; }

  /// Comparisons such as `row < m`, of the columns or of the rows alone. They
  /// count as shared: a column or row that disagrees with the first runs apart.
  ArrayRef<arith::CmpIOp> getAgreements(Variation direction) const {
    return direction == ByColumn ? ofColumns.getArrayRef()
                                 : ofRows.getArrayRef();
  }

  Variation variationOf(Value value) const override {
    return variations.lookup(value);
  }
  bool isJammed(Operation *op) const override;

private:
  Variation variationOf(ValueRange values) const;
  void visit(Block &block);
  void visitLoop(scf::ForOp loop);
  void visitPlain(Operation *op);
  void visitRepeated(Operation *op);
  void chooseShape();
  void giveUp(StringRef reason);

  KernelOp kernel;
  StringRef obstacle;
  unsigned columns = 1;
  unsigned rows = 1;
  DenseMap<Value, Variation> variations;
  /// Values that depend on the grid and the parameters alone.
  DenseSet<Value> knownUpFront;
  SetVector<arith::CmpIOp> ofColumns;
  SetVector<arith::CmpIOp> ofRows;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_TILEPLAN_H
