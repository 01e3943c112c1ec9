#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/IndexAnalysis.h"
#include "passes/utils/Entries.h"
#include "passes/utils/LoopIndices.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_BATCHCHECKSPASS
#include "passes/Passes.h.inc"

static constexpr size_t maxBatchedOperations = 96;
/// A fault may wait for this many iterations, or for as many as an array is
/// long.
static constexpr int32_t patience = 4096;

/// The array whose length `access` is checked against.
static Value arrayOf(AccessOpInterface access) {
  return withoutMembers(access.getMemory());
}

/// The positions in the body of the checked accesses that move evenly.
static BitVector findEvenAccesses(scf::ForOp loop, IndexAnalysis &indices) {
  BitVector even;
  for (AccessOpInterface access : loop.getOps<AccessOpInterface>())
    even.push_back(
        !access.getUnchecked() &&
        loop.isDefinedOutsideOfLoop(arrayOf(access)) &&
        followsCounter(access.getIndex(), loop) &&
        indices.strideAlong(indices.formOf(access.getIndex()), loop));
  return even;
}

/// Whether `loop` changes nothing but what it carries, and only its loads can
/// fault. It may then go on with a wrong element, and run again.
static bool isRepeatable(scf::ForOp loop) {
  return llvm::all_of(loop.getBody()->without_terminator(), [&](Operation &op) {
    if (auto load = dyn_cast<LoadOp>(op))
      return loop.isDefinedOutsideOfLoop(arrayOf(load));
    return op.getNumRegions() == 0 && isPure(&op);
  });
}

static bool isWorthCopying(scf::ForOp loop) {
  size_t operations = 0;
  bool isPlain = true;
  loop.getBody()->walk([&](Operation *op) {
    ++operations;
    isPlain &= !isa<LoopLikeOpInterface, AllocOp>(op);
  });
  return isPlain && operations <= maxBatchedOperations && countsByOnes(loop) &&
         llvm::all_of(loop.getResultTypes(), isPrimitive) &&
         !needsWholeGroup(loop) && findCheck(loop);
}

namespace {

/// The loop becomes
///
///   for (all iterations, or none if a test fails)
///     the copy, with fewer checks
///   for (all iterations, or none if the tests held and no index was clamped)
///     the original
class Batcher {
public:
  explicit Batcher(scf::ForOp original)
      : original(original), b(original), first(original.getLowerBound()),
        iterations(b.sub(original.getUpperBound(), first)),
        mayRun(b.boolean(true)), copy(cast<scf::ForOp>(b.clone(*original))) {}

  void run(const BitVector &even) {
    b.setInsertionPoint(copy);
    for (auto [position, access] :
         llvm::enumerate(copy.getOps<AccessOpInterface>()))
      if (even[position])
        testBothEnds(access);
    SmallVector<Value> lengths;
    if (findCheck(copy) && isRepeatable(copy))
      lengths = clampIndices();
    b.setInsertionPoint(copy);
    Value end = b.select(mayRun, original.getUpperBound(), first);
    copy.setUpperBound(end);

    b.setInsertionPoint(original);
    Value sound = b.boolean(true);
    for (auto [largest, length] :
         llvm::zip_equal(copy.getResults().take_back(lengths.size()), lengths))
      sound = b.both(sound, b.compare(largest, Predicate::ult, length));
    original.setLowerBound(b.select(sound, end, first));
    for (auto [start, reached] :
         llvm::zip(original.getInitArgsMutable(), copy.getResults()))
      start.set(b.select(sound, reached, start.get()));
  }

private:
  void require(Value lhs, Predicate predicate, Value rhs) {
    mayRun = b.both(b.compare(lhs, predicate, rhs), mayRun);
  }

  /// In 64 bits the last index is exact. If both ends are in the array, so is
  /// every index between them, and wrapping changes none.
  void testBothEnds(AccessOpInterface access) {
    Type wide = b.getI64Type();
    auto widen = [&](Value value) {
      return b.createOrFold<arith::ExtSIOp>(wide, value);
    };
    Value length = LengthOp::create(b, arrayOf(access));
    Value start = valueAt(b, access.getIndex(), copy, first);
    Value stride = b.sub(
        valueAt(b, access.getIndex(), copy, b.add(first, b.i32(1))), start);
    Value steps =
        b.createOrFold<arith::ExtUIOp>(wide, b.sub(iterations, b.i32(1)));
    Value distance = b.mul(steps, widen(stride));
    require(start, Predicate::ult, length);
    require(b.add(distance, widen(start)), Predicate::ult, widen(length));
    access.setUnchecked(true);
  }

  /// Has the copy carry, for each array, its largest index as an unsigned
  /// number. Gives the lengths of those arrays.
  SmallVector<Value> clampIndices() {
    llvm::MapVector<Value, SmallVector<Value>> indices;
    // A load that repeats a checked one has lost its check to that one.
    DenseMap<std::pair<Value, Value>, Value> clamped;
    Value mostIterations = b.i32(patience);
    for (LoadOp load : copy.getOps<LoadOp>()) {
      Value length = LengthOp::create(b, arrayOf(load));
      mostIterations = b.max(length, mostIterations);
      Value &safe = clamped[{arrayOf(load), load.getIndex()}];
      if (!load.getUnchecked()) {
        require(length, Predicate::sgt, b.i32(0));
        indices[arrayOf(load)].push_back(load.getIndex());
        CodeBuilder here(load);
        safe = arith::MinUIOp::create(here, load.getIndex(),
                                      b.sub(length, b.i32(1)));
        load.setUnchecked(true);
      }
      if (safe)
        load.getIndexMutable().assign(safe);
    }
    require(iterations, Predicate::ule, mostIterations);

    SmallVector<Value> lengths;
    for (Value array : indices.keys())
      lengths.push_back(LengthOp::create(b, array));
    auto carry = [&](OpBuilder &inner, Location loc,
                     ArrayRef<BlockArgument> carried) {
      SmallVector<Value> next(carried);
      for (auto [largest, seen] : llvm::zip_equal(next, indices.values()))
        for (Value index : seen)
          largest = arith::MaxUIOp::create(inner, loc, largest, index);
      return next;
    };
    IRRewriter rewriter(b);
    copy = cast<scf::ForOp>(*copy.replaceWithAdditionalYields(
        rewriter, SmallVector<Value>(lengths.size(), b.i32(0)),
        /*replaceInitOperandUsesInLoop=*/false, carry));
    return lengths;
  }

  scf::ForOp original;
  CodeBuilder b;
  Value first;
  /// As an unsigned number, if there are any.
  Value iterations;
  Value mayRun;
  scf::ForOp copy;
};

struct BatchChecks : impl::BatchChecksPassBase<BatchChecks> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!isUnscheduledForGpus(entry))
      return;
    IndexAnalysis indices(entry, Wrapping::Possible);
    SmallVector<std::pair<scf::ForOp, BitVector>> loops;
    entry.walk([&](scf::ForOp loop) {
      if (isWorthCopying(loop))
        loops.emplace_back(loop, findEvenAccesses(loop, indices));
    });
    for (auto &[loop, even] : loops) {
      if (even.none() && !isRepeatable(loop))
        continue;
      Batcher(loop).run(even);
      emitRemark(loop.getLoc())
          << "the loop's iterations are checked together [checks-batched]";
    }
  }
};

} // namespace
} // namespace mlir::jtg
