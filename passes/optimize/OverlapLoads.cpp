#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/LaunchAlgebra.h"
#include "passes/peephole/Families.h"
#include "passes/structure/LoopPatterns.h"
#include "passes/utils/Entries.h"
#include "passes/utils/LoopIndices.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_OVERLAPLOADSPASS
#include "passes/Passes.h.inc"

static constexpr size_t maxOverlappedOperations = 48;
static constexpr unsigned stridedIterations = 4;
/// Such loops are often short, so what one copy leaves goes to the next.
static constexpr std::array gatheredIterations{16U, 8U, 4U};

/// Whether only the loop's own test stands between the loads of two iterations.
static bool waitsForLoads(Operation *loop, Block &body) {
  return body.getOperations().size() <= maxOverlappedOperations &&
         llvm::all_of(loop->getResultTypes(), isPrimitive) &&
         !needsWholeGroup(loop) && !findCheck(loop) &&
         llvm::all_of(body,
                      [](Operation &op) {
                        return op.getNumRegions() == 0 && !isa<AllocOp>(op);
                      }) &&
         llvm::any_of(body.getOps<LoadOp>(), [](LoadOp load) {
           return spaceOf(load.getMemory().getType()) == Space::Global;
         });
}

/// Below it, the counter passes the loop's test `count` times, and does not
/// wrap. Nothing lies below the least `int`.
static Value limitFor(CodeBuilder &b, const CountedLoop &counted,
                      unsigned count) {
  Type wide = b.getI64Type();
  auto widen = [&](Value value) {
    return b.createOrFold<arith::ExtSIOp>(wide, value);
  };
  Value least = b.integer(INT32_MIN, wide);
  Value room = b.sub(widen(counted.bound),
                     b.mul(widen(counted.step), b.integer(count - 1, wide)));
  return b.createOrFold<arith::TruncIOp>(
      b.getI32Type(),
      b.select(b.compare(counted.step, Predicate::sgt, b.i32(0)),
               b.max(room, least), least));
}

static void unrollStrided(scf::WhileOp loop) {
  // The stride may be a size of the grid, which the body asks for.
  for (Operation &op :
       llvm::make_early_inc_range(loop.getAfterBody()->without_terminator()))
    if (op.getNumOperands() == 0 && isPure(&op))
      op.moveBefore(loop);
  std::optional<CountedLoop> counted = matchCountedLoop(loop);
  if (!counted || !counted->counter.getType().isInteger(32))
    return;

  CodeBuilder b(loop);
  Value limit = limitFor(b, *counted, stridedIterations);
  auto ahead = cast<scf::WhileOp>(b.clone(*loop));
  auto compare = cast<arith::CmpIOp>(ahead.getBeforeBody()->front());
  compare.setPredicate(Predicate::slt);
  compare->setOperands(
      {ahead.getBeforeArguments()[counted->counter.getArgNumber()], limit});
  auto mapped = [](const IRMapping &mapping, ValueRange values) {
    return llvm::map_to_vector(
        values, [&](Value value) { return mapping.lookupOrDefault(value); });
  };
  scf::YieldOp yield = ahead.getYieldOp();
  b.setInsertionPoint(yield);
  for (unsigned done = 1; done < stridedIterations; ++done) {
    IRMapping mapping;
    mapping.map(loop.getBeforeArguments(), yield.getOperands());
    mapping.map(loop.getAfterArguments(),
                mapped(mapping, loop.getConditionOp().getArgs()));
    for (Operation &op : loop.getAfterBody()->without_terminator())
      b.clone(op, mapping);
    yield->setOperands(mapped(mapping, loop.getYieldOp().getOperands()));
  }
  loop.getInitsMutable().assign(ahead.getResults());
}

static bool onlyLoads(scf::ForOp loop) {
  return llvm::all_of(*loop.getBody(), [](Operation &op) {
    return isa<LoadOp>(op) || isMemoryEffectFree(&op);
  });
}

/// Orders the ops by how many loads, one after another, they wait for.
static void startLoadsEarly(Block &body) {
  auto ops =
      llvm::to_vector(llvm::make_pointer_range(body.without_terminator()));
  DenseMap<Operation *, unsigned> waits;
  for (Operation *op : ops) {
    unsigned most = 0;
    for (Value operand : op->getOperands())
      if (auto source = waits.find(operand.getDefiningOp());
          source != waits.end())
        most = std::max<unsigned>(most,
                                  source->second + isa<LoadOp>(source->first));
    waits[op] = most;
  }
  llvm::stable_sort(
      ops, [&](Operation *a, Operation *b) { return waits[a] < waits[b]; });
  for (Operation *op : ops)
    op->moveBefore(body.getTerminator());
}

/// A CPU overlaps loads by itself, and would mispredict the end of each copy.
static void unrollGathers(scf::ForOp loop) {
  CodeBuilder b(loop);
  Value end = loop.getUpperBound();
  Value isGpu = b.compare(b.launchValue(LaunchAlgebra(b.getContext()).isGpu()),
                          Predicate::ne, b.i32(0));
  loop.setUpperBound(b.select(isGpu, end, loop.getLowerBound()));
  for (unsigned iterations : gatheredIterations)
    startLoadsEarly(*unroll(loop, iterations).getBody());
  loop.setUpperBound(end);
}

namespace {

struct OverlapLoads : impl::OverlapLoadsPassBase<OverlapLoads> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!isUnscheduledForGpus(entry) || !allows(entry, "loop-vectorization"))
      return;
    entry.walk([](scf::WhileOp loop) {
      if (waitsForLoads(loop, *loop.getAfterBody()))
        unrollStrided(loop);
    });
    // The scheduler gives registers to the short kernels that gather.
    if (!entry.getRegisters())
      return;
    entry.walk([](scf::ForOp loop) {
      if (countsByOnes(loop) && gathers(loop) && onlyLoads(loop) &&
          waitsForLoads(loop, *loop.getBody()))
        unrollGathers(loop);
    });
  }
};

} // namespace
} // namespace mlir::jtg
