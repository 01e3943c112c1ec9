#include "passes/optimize/Jam.h"

#include "passes/Builder.h"
#include "passes/analysis/ValueFlow.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

static bool isLaneId(Operation *op) {
  auto id = dyn_cast<GlobalIdOp>(op);
  return id && id.getDimension() == 0;
}

namespace {

class Jammer {
public:
  Jammer(KernelOp kernel, const LanePlan &plan)
      : plan(plan), b(kernel.getLoc(), OpBuilder(kernel.getContext())),
        width(plan.getWidth()), lanes(width) {}

  void run(Block *entry) {
    Block *original = entry->splitBlock(entry->begin());
    b.setInsertionPointToStart(entry);
    first = b.mulExact(ThreadIdOp::create(b, 0), b.i32(width));
    Value left = b.sub(GlobalSizeOp::create(b, 0), first);
    name(first, "first");
    name(left, "left");
    Value together = b.compare(left, Predicate::sge, b.i32(width));
    for (arith::CmpIOp compare : plan.getAgreements())
      together = b.both(together, lanesAgree(compare));

    auto branch = scf::IfOp::create(b, together, /*withElseRegion=*/true);
    b.inside(branch.thenBlock(), [&] { jamBlock(*original); });
    b.inside(branch.elseBlock(), [&] {
      Value end = b.addExact(first, b.min(left, b.i32(width)));
      b.repeat(first, end, b.i32(1), [&](Value id) {
        IRMapping mapping;
        for (Operation &op : original->without_terminator())
          cloneFor(op, id, mapping);
      });
    });
    ReturnOp::create(b);
    original->erase();
  }

private:
  void name(Value value, StringRef variable) {
    value.setLoc(NameLoc::get(b.getStringAttr(variable), b.getLoc()));
  }

  /// Copies `op` for the work-item `id`.
  void cloneFor(Operation &op, Value id, IRMapping &mapping) {
    if (isLaneId(&op))
      return mapping.map(op.getResult(0), id);
    b.clone(op, mapping)->walk([&](Operation *nested) {
      if (isLaneId(nested))
        nested->getResult(0).replaceAllUsesWith(id);
    });
  }

  /// Computes `value` for a lane that may never run, so it promises nothing.
  Value predict(Value value, unsigned lane, IRMapping &mapping) {
    Operation *op = value.getDefiningOp();
    if (!op || mapping.contains(value))
      return mapping.lookupOrDefault(value);
    for (Value operand : op->getOperands())
      predict(operand, lane, mapping);
    if (isLaneId(op))
      mapping.map(value, b.add(first, b.i32(lane)));
    else if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(
                 b.clone(*op, mapping)))
      flags->setAttr(flags.getIntegerOverflowAttrName(),
                     arith::IntegerOverflowFlagsAttr::get(
                         b.getContext(), arith::IntegerOverflowFlags::none));
    return mapping.lookup(value);
  }

  Value lanesAgree(arith::CmpIOp compare) {
    auto answerOf = [&](unsigned lane) {
      IRMapping mapping;
      return predict(compare, lane, mapping);
    };
    Value expected = answerOf(0);
    Value agree = b.boolean(true);
    for (unsigned lane = plan.isMonotonic(compare) ? width - 1 : 1;
         lane < width; ++lane)
      agree = b.both(b.compare(answerOf(lane), Predicate::eq, expected), agree);
    return agree;
  }

  void share(Value original, Value copy) {
    for (IRMapping &lane : lanes)
      lane.map(original, copy);
  }

  /// The copies of `values`: one of each shared value, else one a lane.
  SmallVector<Value> spread(ValueRange values, ValueRange sharedLike) {
    SmallVector<Value> copies;
    for (auto [value, like] : llvm::zip(values, sharedLike))
      for (IRMapping &lane : lanesOf(like))
        copies.push_back(lane.lookupOrDefault(value));
    return copies;
  }

  MutableArrayRef<IRMapping> lanesOf(Value value) {
    return MutableArrayRef(lanes).take_front(plan.isShared(value) ? 1 : width);
  }

  void jamBlock(Block &block) {
    for (Operation &op : block.without_terminator()) {
      b.setLoc(op.getLoc());
      if (plan.isJammed(&op))
        jamBranch(cast<scf::IfOp>(op));
      else if (plan.isWide(&op))
        jamAccess(cast<AccessOpInterface>(op));
      else if (op.getNumResults() == 1 && plan.isShared(op.getResult(0)))
        share(op.getResult(0), b.clone(op, lanes.front())->getResult(0));
      else
        for (auto [number, lane] : llvm::enumerate(lanes))
          cloneFor(op, b.addExact(first, b.i32(number)), lane);
    }
  }

  void jamBranch(scf::IfOp branch) {
    auto jamSide = [&](Block *side) {
      if (!side)
        return SmallVector<Value>();
      jamBlock(*side);
      return spread(side->getTerminator()->getOperands(), branch.getResults());
    };
    SmallVector<Type> types;
    for (Value result : branch.getResults())
      types.append(lanesOf(result).size(), result.getType());
    scf::IfOp jammed = b.choose(
        types, lanes.front().lookupOrDefault(branch.getCondition()),
        [&] { return jamSide(branch.thenBlock()); },
        [&] { return jamSide(branch.elseBlock()); });

    auto copy = jammed.result_begin();
    for (Value result : branch.getResults()) {
      share(result, *copy);
      for (IRMapping &lane : lanesOf(result))
        lane.map(result, *copy++);
    }
  }

  void jamAccess(AccessOpInterface access) {
    auto type = VectorType::get(width, access.getValueType());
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

  const LanePlan &plan;
  CodeBuilder b;
  unsigned width;
  /// For each lane, its copy of each of the original's values.
  SmallVector<IRMapping, 0> lanes;
  /// The global id of the first lane.
  Value first;
};

} // namespace

void jam(KernelOp kernel, const LanePlan &plan) {
  Jammer(kernel, plan).run(&kernel.getBody().front());
}

} // namespace mlir::jtg
