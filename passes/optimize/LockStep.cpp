#include "passes/optimize/LockStep.h"

#include "passes/analysis/ValueFlow.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::jtg {

LaneModel::LaneModel(KernelOp kernel) {
  if (kernel.observesGroup())
    giveUp("it observes its group");
  if (findCheck(kernel))
    giveUp("it still has checks");
  if (communicates(kernel) || contains<PrintfOp>(kernel))
    giveUp("its work-items communicate");
  if (contains<FetchTexelOp, StoreTexelOp>(kernel))
    giveUp("it uses images");
  knownUpFront.insert_range(kernel.getArguments());
}

void LaneModel::giveUp(StringRef reason) {
  if (obstacle.empty())
    obstacle = reason;
}

/// Whether `op` may run for a work-item that would not have reached it.
static bool isPredictable(Operation *op) {
  // Upstream calls a remainder pure, even by zero.
  if (isa<arith::RemSIOp, arith::RemUIOp>(op))
    return getConstantIntValue(op->getOperand(1)).value_or(0) > 0;
  return isPure(op);
}

bool LaneModel::noteIfKnownUpFront(Operation *op) {
  if (!isPredictable(op) ||
      !llvm::all_of(op->getOperands(),
                    [&](Value operand) { return isKnownUpFront(operand); }))
    return false;
  knownUpFront.insert_range(op->getResults());
  return true;
}

static Value givenId(Operation *op, const ItemIds &ids) {
  auto id = dyn_cast<GlobalIdOp>(op);
  return id ? ids[id.getDimension()] : Value();
}

void cloneForItem(OpBuilder &b, Operation &op, const ItemIds &ids,
                  IRMapping &mapping) {
  if (Value id = givenId(&op, ids))
    return mapping.map(op.getResult(0), id);
  b.clone(op, mapping)->walk([&](Operation *nested) {
    if (Value id = givenId(nested, ids))
      nested->getResult(0).replaceAllUsesWith(id);
  });
}

void cloneForItem(OpBuilder &b, Block &body, const ItemIds &ids) {
  IRMapping mapping;
  for (Operation &op : body.without_terminator())
    cloneForItem(b, op, ids, mapping);
}

static void predict(OpBuilder &b, Value value, const ItemIds &ids,
                    IRMapping &mapping) {
  Operation *op = value.getDefiningOp();
  if (!op || mapping.contains(value))
    return;
  for (Value operand : op->getOperands())
    predict(b, operand, ids, mapping);
  if (Value id = givenId(op, ids))
    mapping.map(value, id);
  else
    forgetNoWrap(b.clone(*op, mapping));
}

Value predictForItem(OpBuilder &b, Value value, const ItemIds &ids,
                     IRMapping known) {
  predict(b, value, ids, known);
  return known.lookupOrDefault(value);
}

Value named(Value value, StringRef variable) {
  value.setLoc(NameLoc::get(StringAttr::get(value.getContext(), variable),
                            value.getLoc()));
  return value;
}

namespace {

class LockStep {
public:
  LockStep(CodeBuilder &b, const LaneModel &model, ArrayRef<ItemIds> ids,
           unsigned columns)
      : b(b), model(model), ids(ids), columns(columns), lanes(ids.size()) {}

  Lanes run(Block &body) {
    jamBlock(body);
    return std::move(lanes);
  }

private:
  void jamBlock(Block &block) {
    for (Operation &op : block.without_terminator()) {
      b.setLoc(op.getLoc());
      if (model.isWide(&op))
        jamAccess(cast<AccessOpInterface>(op));
      else if (!model.isJammed(&op))
        repeat(op);
      else if (auto loop = dyn_cast<scf::ForOp>(op))
        jamLoop(loop);
      else
        jamBranch(cast<scf::IfOp>(op));
    }
  }

  /// The first lane that has the same value as `lane`.
  unsigned leaderOf(unsigned lane, Variation variation) const {
    unsigned column = lane % columns;
    return (variation & ByColumn ? column : 0) +
           (variation & ByRow ? lane - column : 0);
  }

  void repeat(Operation &op) {
    Variation variation =
        op.getNumResults() == 1 ? model.variationOf(op.getResult(0)) : ByLane;
    for (auto [number, lane] : llvm::enumerate(lanes)) {
      unsigned leader = leaderOf(number, variation);
      if (leader == number)
        cloneForItem(b, op, ids[number], lane);
      else
        lane.map(op.getResult(0), lanes[leader].lookup(op.getResult(0)));
    }
  }

  /// The copies of `values` that those of `receivers` need.
  SmallVector<Value> gather(ValueRange values, ValueRange receivers) {
    SmallVector<Value> copies;
    for (auto [value, receiver] : llvm::zip_equal(values, receivers))
      for (auto [number, lane] : llvm::enumerate(lanes))
        if (leaderOf(number, model.variationOf(receiver)) == number)
          copies.push_back(lane.lookupOrDefault(value));
    return copies;
  }

  /// Takes `copies` in the order that `gather` gives.
  void scatter(ValueRange copies, ValueRange receivers) {
    auto copy = copies.begin();
    for (Value receiver : receivers)
      for (auto [number, lane] : llvm::enumerate(lanes)) {
        unsigned leader = leaderOf(number, model.variationOf(receiver));
        lane.map(receiver,
                 leader == number ? *copy++ : lanes[leader].lookup(receiver));
      }
  }

  Value shared(Value value) { return lanes.front().lookupOrDefault(value); }

  void jamBranch(scf::IfOp branch) {
    auto jamSide = [&](Block *side) {
      if (!side)
        return SmallVector<Value>();
      jamBlock(*side);
      return gather(side->getTerminator()->getOperands(), branch.getResults());
    };
    SmallVector<Value> like = gather(branch.getResults(), branch.getResults());
    scf::IfOp jammed = b.choose(
        ValueRange(like).getTypes(), shared(branch.getCondition()),
        [&] { return jamSide(branch.thenBlock()); },
        [&] { return jamSide(branch.elseBlock()); });
    scatter(jammed.getResults(), branch.getResults());
  }

  void jamLoop(scf::ForOp loop) {
    auto jammed = scf::ForOp::create(
        b, shared(loop.getLowerBound()), shared(loop.getUpperBound()),
        shared(loop.getStep()), gather(loop.getInitArgs(), loop.getResults()),
        [](OpBuilder &, Location, Value, ValueRange) {});
    jammed.getInductionVar().setLoc(loop.getInductionVar().getLoc());
    scatter(jammed.getBody()->getArguments(), loop.getBody()->getArguments());
    b.inside(jammed.getBody(), [&] {
      jamBlock(*loop.getBody());
      scf::YieldOp::create(b,
                           gather(loop.getYieldedValues(), loop.getResults()));
    });
    scatter(jammed.getResults(), loop.getResults());
  }

  void jamAccess(AccessOpInterface access) {
    auto type = VectorType::get(columns, access.getValueType());
    Value index = lanes.front().lookup(access.getIndex());
    if (auto store = dyn_cast<StoreOp>(*access)) {
      auto elements = llvm::map_to_vector(lanes, [&](IRMapping &lane) {
        return lane.lookupOrDefault(store.getValue());
      });
      b.store(vector::FromElementsOp::create(b, type, elements),
              access.getMemory(), index);
      return;
    }
    Value loaded =
        LoadOp::create(b, type, access.getMemory(), index, /*unchecked=*/true);
    for (auto [number, lane] : llvm::enumerate(lanes))
      lane.map(access->getResult(0),
               vector::ExtractOp::create(b, loaded, number).getResult());
  }

  CodeBuilder &b;
  const LaneModel &model;
  ArrayRef<ItemIds> ids;
  unsigned columns;
  Lanes lanes;
};

} // namespace

Lanes cloneInLockStep(CodeBuilder &b, Block &body, const LaneModel &model,
                      ArrayRef<ItemIds> lanes, unsigned columns) {
  return LockStep(b, model, lanes, columns).run(body);
}

} // namespace mlir::jtg
