#include "passes/Builder.h"
#include "passes/Passes.h"
#include "passes/analysis/ValueFlow.h"
#include "passes/optimize/Unroll.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_BATCHCHECKSPASS
#include "passes/Passes.h.inc"

static constexpr int32_t turnsInBatch = 4;
static constexpr size_t maxOperations = 48;

/// Whether `loop` has checks, all on loads from parameters, and changes nothing
/// but what it carries.
static bool isBatchable(scf::ForOp loop) {
  Block &body = *loop.getBody();
  return countsByOnes(loop) && body.getOperations().size() <= maxOperations &&
         findCheck(loop) && llvm::all_of(loop.getResultTypes(), isPrimitive) &&
         llvm::all_of(body.without_terminator(), [](Operation &op) {
           if (auto load = dyn_cast<LoadOp>(op))
             return asParameter(load.getMemory()) ||
                    (load.getUnchecked() &&
                     load.getMemory().getDefiningOp<GetTableOp>());
           return op.getNumRegions() == 0 && isPure(&op);
         });
}

/// Copies one turn. A load that would fault reads element 0, and clears
/// `sound`.
static void speculateTurn(CodeBuilder &b, scf::ForOp loop, Value counter,
                          MutableArrayRef<Value> carried, Value &sound) {
  IRMapping mapping;
  mapping.map(loop.getInductionVar(), counter);
  mapping.map(loop.getRegionIterArgs(), carried);
  // A load that repeats a checked one has lost its check to that one.
  DenseMap<std::pair<Value, Value>, Value> safeIndices;
  for (Operation &op : loop.getBody()->without_terminator()) {
    auto load = dyn_cast<LoadOp>(op);
    if (!load) {
      b.clone(op, mapping);
      continue;
    }
    Value index = mapping.lookupOrDefault(load.getIndex());
    Value &safe = safeIndices[{load.getMemory(), load.getIndex()}];
    if (!load.getUnchecked()) {
      Value inBounds = b.compare(index, Predicate::ult,
                                 LengthOp::create(b, load.getMemory()));
      sound = b.both(sound, inBounds);
      safe = b.select(inBounds, index, b.i32(0));
    }
    mapping.map(
        load.getResult(),
        b.load(mapping.lookupOrDefault(load.getMemory()), safe ? safe : index));
  }
  for (auto [value, next] : llvm::zip(carried, loop.getYieldedValues()))
    value = mapping.lookupOrDefault(next);
}

/// Puts a loop of whole batches before `loop`, which takes over at the first
/// batch that is short or unsound.
static void batch(scf::ForOp loop) {
  CodeBuilder b(loop);
  Value hasElements = b.boolean(true);
  for (LoadOp load : loop.getOps<LoadOp>())
    if (!load.getUnchecked())
      hasElements =
          b.both(hasElements, b.compare(LengthOp::create(b, load.getMemory()),
                                        Predicate::sgt, b.i32(0)));
  Value end = endOfWholeBatches(b, loop, turnsInBatch);
  end = b.select(hasElements, end, loop.getLowerBound());

  // The state is: whether the last batch was sound, the counter and carried
  // values after it, and the same before it. Choosing between those only at the
  // end lets a batch start its loads before the last one's are back.
  SmallVector<Value> first{loop.getLowerBound()};
  llvm::append_range(first, loop.getInitArgs());
  size_t count = first.size();
  auto stateOf = [](Value sound, ValueRange after, ValueRange before) {
    SmallVector<Value> state{sound};
    llvm::append_range(state, after);
    llvm::append_range(state, before);
    return state;
  };
  SmallVector<Value> inits = stateOf(b.boolean(true), first, first);
  auto batches = scf::WhileOp::create(
      b, ValueRange(inits).getTypes(), inits,
      [&](OpBuilder &inner, Location loc, ValueRange state) {
        CodeBuilder test(loc, inner);
        Value more = test.compare(state[1], Predicate::slt, end);
        scf::ConditionOp::create(test, test.both(state[0], more), state);
      },
      [&](OpBuilder &inner, Location loc, ValueRange state) {
        CodeBuilder body(loc, inner);
        ValueRange before = state.slice(1, count);
        SmallVector<Value> after(before);
        Value sound = body.boolean(true);
        for (int32_t turn = 0; turn < turnsInBatch; ++turn)
          speculateTurn(body, loop, body.addExact(before[0], body.i32(turn)),
                        MutableArrayRef(after).drop_front(), sound);
        after[0] = body.addExact(before[0], body.i32(turnsInBatch));
        scf::YieldOp::create(body, stateOf(sound, after, before));
      });

  SmallVector<Value> resumed;
  for (size_t position = 1; position <= count; ++position)
    resumed.push_back(b.select(batches.getResult(0),
                               batches.getResult(position),
                               batches.getResult(position + count)));
  loop.setLowerBound(resumed.front());
  loop.getInitArgsMutable().assign(ArrayRef(resumed).drop_front());
}

namespace {

struct BatchChecks : impl::BatchChecksPassBase<BatchChecks> {
  void runOnOperation() override {
    if (!getOperation().getSpecializes())
      return;
    getOperation().walk([](scf::ForOp loop) {
      if (isBatchable(loop))
        batch(loop);
    });
  }
};

} // namespace
} // namespace mlir::jtg
