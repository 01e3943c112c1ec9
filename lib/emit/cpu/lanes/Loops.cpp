// Loops. One whose length differs between lanes runs until the last has left.
// Each spends the thread's budget, so that the runtime can attend to it.

#include "dialects/utils/ValueFlow.h"
#include "lib/emit/cpu/lanes/Body.h"
#include "lib/emit/cpu/lanes/Weight.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg::cpu {

/// An innermost loop spends once for this many iterations.
static constexpr int64_t stripIterations = 4096;

void Body::spendOnIteration(Operation *loop) {
  // The loops of the math library are short.
  if (place.thread && !isBrief(loop))
    place.thread->spend(b, b.getInt64(weightInside(loop)));
}

/// `index` is a sum of the counter and of values from outside the loop.
Ir Body::indexAt(Value index, scf::ForOp loop, Ir counter) {
  if (index == loop.getInductionVar())
    return b.splat(counter);
  if (loop.isDefinedOutsideOfLoop(index))
    return vector(index);
  Operation *op = index.getDefiningOp();
  Ir lhs = indexAt(op->getOperand(0), loop, counter);
  Ir rhs = indexAt(op->getOperand(1), loop, counter);
  return isa<arith::AddIOp>(op) ? b.CreateAdd(lhs, rhs) : b.CreateSub(lhs, rhs);
}

void Body::moveRows(const StagedRows &rows, Ir buffer, scf::ForOp loop,
                    Ir first, Ir count, bool stores) {
  AccessOpInterface access = rows.accesses.front();
  transposeRows(b, byteSizeOf(access.getValueType()),
                baseOf(access.getMemory()),
                indexAt(access.getIndex(), loop, first), count, buffer, stores);
}

void Body::emitUniformFor(scf::ForOp loop) {
  ValueRange carried = loop.getRegionIterArgs();
  Variables state = declare(carried);
  assign(state, carried, loop.getInitArgs());
  Ir from = scalar(loop.getLowerBound());
  Ir to = scalar(loop.getUpperBound());
  Ir step = scalar(loop.getStep());
  auto iterate = [&](Ir counter) {
    Stride stride = shapes.strideOf(loop.getInductionVar());
    values[loop.getInductionVar()] = stride ? counter : b.splat(counter);
    define(carried, state);
    emit(*loop.getBody());
    assign(state, carried, loop.getYieldedValues());
  };
  auto runWhole = [&] {
    b.repeat(from, to, step, [&](Ir counter) {
      iterate(counter);
      spendOnIteration(loop);
    });
  };

  SmallVector<StagedRows> allRows;
  if (place.thread)
    allRows = findStagedRows(loop, shapes);
  if (!allRows.empty() && isRowSum(loop))
    from = sumWholeVectors(loop, state, from, to);
  auto buffers = llvm::map_to_vector(allRows, [&](const StagedRows &rows) {
    return place.thread->allocateInFrame(b, rows.bufferBytes(b.lanes));
  });
  int64_t stepSize = getConstantIntValue(loop.getStep()).value_or(0);
  auto runStrip = [&](Ir first) {
    llvm::Type *type = first->getType();
    Ir length = b.CreateBinaryIntrinsic(
        llvm::Intrinsic::umin, b.CreateSub(to, first),
        llvm::ConstantInt::get(type, allRows.empty()
                                         ? stripIterations * stepSize
                                         : stagedIterations));
    Ir end = b.CreateNSWAdd(first, length);
    for (auto [rows, buffer] : llvm::zip_equal(allRows, buffers))
      if (rows.isLoaded())
        moveRows(rows, buffer, loop, first, length, /*stores=*/false);
    b.repeat(first, end, step, [&](Ir counter) {
      for (auto [rows, buffer] : llvm::zip_equal(allRows, buffers))
        for (AccessOpInterface access : rows.accesses)
          staged[access] = b.addressOf(
              b.vectorOf(convertType(b.getContext(), access.getValueType())),
              buffer, b.CreateNSWSub(counter, first));
      iterate(counter);
    });
    for (auto [rows, buffer] : llvm::zip_equal(allRows, buffers))
      if (rows.isStored())
        moveRows(rows, buffer, loop, first, length, /*stores=*/true);
    if (!isBrief(loop))
      place.thread->spend(b, b.CreateMul(b.CreateZExt(length, b.getInt64Ty()),
                                         b.getInt64(llvm::divideCeil(
                                             weightInside(loop), stepSize))));
    return end;
  };
  auto runInStrips = [&] {
    Variable next = b.variable(from);
    b.doWhile([&] {
      Ir end = runStrip(b.read(next));
      b.CreateStore(end, next);
      return b.CreateICmpNE(end, to);
    });
  };

  bool isInnermost = llvm::none_of(loop.getOps(), [](Operation &op) {
    return contains<LoopLikeOpInterface, gpu::BarrierOp>(&op);
  });
  bool hasStrips =
      !allRows.empty() || (place.thread && isInnermost && !isBrief(loop) &&
                           stepSize > 0 && stepSize <= stripIterations);
  b.when(b.CreateICmpSLT(from, to),
         [&] { hasStrips ? runInStrips() : runWhole(); });

  Variables results = declare(loop.getResults());
  define(carried, state);
  assign(results, loop.getResults(), carried);
  define(loop.getResults(), results);
}

void Body::emitDivergentFor(scf::ForOp loop) {
  ValueRange carried = loop.getRegionIterArgs();
  Value counter = loop.getInductionVar();
  Variables state = declare(carried);
  Variables results = declare(loop.getResults());
  Variables counters = declare(counter);
  assign(state, carried, loop.getInitArgs());
  assign(results, loop.getResults(), loop.getInitArgs());
  assign(counters, counter, loop.getLowerBound());
  auto narrowToRunning = [&] {
    define(counter, counters);
    b.mask = b.narrowed(
        b.CreateICmpSLT(vector(counter), vector(loop.getUpperBound())));
  };

  llvm::SaveAndRestore outer(b.mask);
  narrowToRunning();
  Variable mask = b.variable(b.mask);
  auto iterate = [&] {
    b.mask = b.read(mask);
    define(counter, counters);
    define(carried, state);
    emit(*loop.getBody());
    assign(state, carried, loop.getYieldedValues());
    assign(results, loop.getResults(), loop.getYieldedValues(),
           /*blends=*/true);
    Value step = loop.getStep();
    b.CreateStore(b.CreateAdd(values[counter], shapes.strideOf(counter)
                                                   ? scalar(step)
                                                   : vector(step)),
                  counters.front());
    spendOnIteration(loop);
    narrowToRunning();
    b.CreateStore(b.mask, mask);
    return b.anyActive();
  };
  b.when(b.anyActive(), [&] { b.doWhile(iterate); });
  define(loop.getResults(), results);
}

void Body::emitWhile(scf::WhileOp loop) {
  scf::ConditionOp test = loop.getConditionOp();
  bool diverges = !shapes.isUniform(test.getCondition());
  Variables state = declare(loop.getBeforeArguments());
  Variables passed = declare(loop.getAfterArguments());
  Variables results = declare(loop.getResults());
  assign(state, loop.getBeforeArguments(), loop.getInits());

  llvm::SaveAndRestore outer(b.mask);
  Variable mask =
      diverges ? b.variable(b.mask ? b.mask : b.keep(b.active())) : nullptr;
  llvm::BasicBlock *start = b.newBlock("loop");
  llvm::BasicBlock *end = b.newBlock();
  b.enter(start);
  if (diverges)
    b.mask = b.read(mask);
  define(loop.getBeforeArguments(), state);
  emit(*loop.getBeforeBody());
  assign(results, loop.getResults(), test.getArgs(), /*blends=*/diverges);
  assign(passed, loop.getAfterArguments(), test.getArgs());
  if (diverges) {
    b.mask = b.narrowed(vector(test.getCondition()));
    b.CreateStore(b.mask, mask);
  }
  b.require(diverges ? b.anyActive() : scalar(test.getCondition()), end,
            Odds::Even);

  define(loop.getAfterArguments(), passed);
  emit(*loop.getAfterBody());
  assign(state, loop.getBeforeArguments(), loop.getYieldOp().getResults());
  spendOnIteration(loop);
  b.leaveTo(start);
  b.enter(end);
  define(loop.getResults(), results);
}

} // namespace mlir::jtg::cpu
