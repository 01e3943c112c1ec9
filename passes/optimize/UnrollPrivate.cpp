#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/utils/Entries.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_UNROLLPRIVATEPASS
#include "passes/Passes.h.inc"

/// Back ends unroll the loops over shorter arrays themselves, and have no
/// registers for longer ones.
static constexpr int64_t minArrayBytes = 68;
static constexpr int64_t maxArrayBytes = 256;
static constexpr int64_t maxUnrolledIterations = 64;
static constexpr int64_t maxUnrolledOperations = 8000;

using Loops = SetVector<Operation *>;

/// 0 unless the bounds are small constants.
static int64_t iterationsOf(scf::ForOp loop) {
  int64_t iterations = constantIterationsOf(loop).value_or(0);
  return iterations <= maxUnrolledIterations ? iterations : 0;
}

/// Whether `index` is constant once `loops`, which it adds to, are unrolled.
static bool followsCounters(Value index, Loops &loops, unsigned depth = 6) {
  if (scf::ForOp loop = scf::getForInductionVarOwner(index)) {
    loops.insert(loop);
    return iterationsOf(loop) > 0;
  }
  Operation *op = index.getDefiningOp();
  return op && depth > 0 && isa<arith::ArithDialect>(op->getDialect()) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return followsCounters(operand, loops, depth - 1);
         });
}

static int64_t sizeUnrolled(Operation *op, const Loops &loops) {
  int64_t inside = 0;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      inside += sizeUnrolled(&nested, loops);
  if (loops.contains(op))
    inside *= iterationsOf(cast<scf::ForOp>(op));
  return std::min(1 + inside, maxUnrolledOperations + 1);
}

namespace {

struct UnrollPrivate : impl::UnrollPrivatePassBase<UnrollPrivate> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!isUnscheduledForGpus(entry))
      return;
    Loops chosen;
    entry.walk([&](AllocOp array) {
      int64_t bytes = int64_t{array.getLength()} *
                      byteSizeOf(elementTypeOf(array.getType()));
      if (bytes < minArrayBytes || bytes > maxArrayBytes)
        return;
      Loops loops = chosen;
      if (llvm::all_of(array->getUsers(),
                       [&](Operation *user) {
                         auto access = dyn_cast<AccessOpInterface>(user);
                         return access &&
                                followsCounters(access.getIndex(), loops);
                       }) &&
          llvm::none_of(loops, contains<AllocOp>) &&
          sizeUnrolled(entry, loops) <= maxUnrolledOperations)
        chosen = loops;
    });
    // Inner loops come first, before the outer ones copy them.
    SmallVector<scf::ForOp> ordered;
    entry.walk([&](scf::ForOp loop) {
      if (chosen.contains(loop))
        ordered.push_back(loop);
    });
    for (scf::ForOp loop : ordered)
      unrollWhole(loop);
  }
};

} // namespace
} // namespace mlir::jtg
