// Decides how a tile of work-items, columns by rows, runs in one thread.

#ifndef JTG_PASSES_OPTIMIZE_TILEPLAN_H
#define JTG_PASSES_OPTIMIZE_TILEPLAN_H

#include "passes/optimize/LockStep.h"

namespace mlir::jtg {

class TilePlan final : public LaneModel {
public:
  explicit TilePlan(KernelOp kernel);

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

  KernelOp kernel;
  unsigned columns = 1;
  unsigned rows = 1;
  DenseMap<Value, Variation> variations;
  SetVector<arith::CmpIOp> ofColumns;
  SetVector<arith::CmpIOp> ofRows;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_TILEPLAN_H
