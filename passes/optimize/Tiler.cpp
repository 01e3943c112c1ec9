#include "passes/optimize/Tiler.h"

#include "passes/optimize/Entries.h"

namespace mlir::jtg {

Tiler::Tiler(KernelOp kernel, const TilePlan &plan)
    : b(kernel.getLoc(), OpBuilder(kernel.getContext())),
      columns{ByColumn, kernel.getDimensionOnAxis(0), plan.getColumns()},
      rows{ByRow, kernel.getDimensionOnAxis(1), plan.getRows()}, kernel(kernel),
      plan(plan) {
  Block &entry = kernel.getBody().front();
  original = entry.splitBlock(entry.begin());
  b.setInsertionPointToStart(&entry);
}

Lanes Tiler::jam() {
  SmallVector<Value> columnIds = admit(columns);
  SmallVector<ItemIds> lanes;
  for (Value row : admit(rows))
    for (Value column : columnIds) {
      lanes.emplace_back()[columns.dimension] = column;
      lanes.back()[rows.dimension] = row;
    }
  Lanes copies = cloneInLockStep(b, *original, plan, lanes, columns.count);
  b.setLoc(kernel.getLoc());
  return copies;
}

/// Gives the id that each position runs in lock step.
SmallVector<Value> Tiler::admit(Side &side) {
  SmallVector<Value> ids;
  side.inGrid = side.inStep = b.i32(0);
  for (unsigned position = 0; position < side.count; ++position) {
    Standing standing = standingOf(
        side, position == 0 ? side.first : idAt(side, b.i32(position)));
    auto bitIf = [&](Value condition) {
      return b.select(condition, b.i32(1 << position), b.i32(0));
    };
    side.inGrid = b.either(side.inGrid, bitIf(standing.inGrid));
    side.inStep = b.either(side.inStep, bitIf(standing.inStep));
    ids.push_back(standing.id);
  }
  return ids;
}

Tiler::Standing Tiler::standingOf(const Side &side, Value id) {
  if (id == side.leader)
    return {b.boolean(true), b.boolean(true), id};
  Value inGrid =
      b.compare(id, Predicate::ult, GlobalSizeOp::create(b, side.dimension));
  // No comparison is worked out for a work-item that does not exist.
  id = b.select(inGrid, id, side.leader);
  Value inStep = inGrid;
  for (arith::CmpIOp compare : plan.getAgreements(side.direction)) {
    Value own = predict(compare, side, id);
    inStep = b.both(inStep, b.compare(own, Predicate::eq,
                                      predict(compare, side, side.leader)));
  }
  return {inGrid, inStep, b.select(inStep, id, side.leader)};
}

/// Past the grid's end it may wrap.
Value Tiler::idAt(const Side &side, Value position) {
  return b.add(side.first, b.mul(position, side.spacing));
}

Value Tiler::predict(arith::CmpIOp compare, const Side &side, Value id) {
  // An earlier agreement may feed this one; the leader speaks for it.
  ItemIds ids;
  ids[columns.dimension] = columns.leader;
  ids[rows.dimension] = rows.leader;
  ids[side.dimension] = id;
  return predictForItem(b, compare, ids);
}

/// 1 if the bits of both the column and the row are set, or else 0.
Value Tiler::holds(Value Side::*bits, Value column, Value row) {
  Value ofColumn = b.createOrFold<arith::ShRUIOp>(columns.*bits, column);
  Value ofRow = b.createOrFold<arith::ShRUIOp>(rows.*bits, row);
  Value both = b.both(ofColumn, ofRow);
  return b.both(both, b.i32(1));
}

Value Tiler::isInStep(unsigned lane) {
  Value column = b.i32(lane % columns.count);
  Value bit = holds(&Side::inStep, column, b.i32(lane / columns.count));
  return b.compare(bit, Predicate::ne, b.i32(0));
}

void Tiler::finish() {
  auto anyLeft = [&](const Side &side) {
    return b.compare(side.inGrid, Predicate::ne, side.inStep);
  };
  Value columnsLeft = anyLeft(columns);
  b.when(b.either(columnsLeft, anyLeft(rows)), [&] {
    Value end = b.i32(columns.count * rows.count);
    b.repeat(b.i32(0), end, b.i32(1), [&](Value lane) {
      Value width = b.i32(columns.count);
      Value column = b.createOrFold<arith::RemUIOp>(lane, width);
      Value row = b.createOrFold<arith::DivUIOp>(lane, width);
      Value inGrid = holds(&Side::inGrid, column, row);
      Value inStep = holds(&Side::inStep, column, row);
      b.when(b.compare(inGrid, Predicate::ne, inStep), [&] {
        ItemIds ids;
        ids[columns.dimension] = idAt(columns, column);
        ids[rows.dimension] = idAt(rows, row);
        cloneForItem(b, *original, ids);
      });
    });
  });
  ReturnOp::create(b);
  original->erase();
  setItemsOnAxes(kernel, columns.count, rows.count);
}

} // namespace mlir::jtg
