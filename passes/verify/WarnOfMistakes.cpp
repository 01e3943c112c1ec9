#include "dialects/jtg/Layout.h"
#include "dialects/jtg/Source.h"
#include "passes/Passes.h"
#include "passes/analysis/RangeAnalysis.h"
#include "passes/analysis/ValueFlow.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_WARNOFMISTAKESPASS
#include "passes/Passes.h.inc"

/// From here on, each work-item's access has a memory transaction to itself.
static constexpr int64_t scatteredBytes = 128;
/// All that OpenCL promises.
static constexpr int64_t portableLocalBytes = 32768;

/// Whether `value` comes from scalars and constants alone.
static bool isFixedAtLaunch(Value value, unsigned depth = 8) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return asParameter(value) != nullptr;
  return depth > 0 && isPure(op) && op->getNumRegions() == 0 &&
         !isa<GlobalIdOp, LocalIdOp, GroupIdOp>(op) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return isFixedAtLaunch(operand, depth - 1);
         });
}

/// Roughly how far `index` moves from one work-item to its neighbour in x. A
/// factor that is known only at launch counts as large.
static int64_t strideOf(Value index, unsigned depth = 8) {
  Operation *op = index.getDefiningOp();
  if (auto id = dyn_cast_if_present<GlobalIdOp>(op))
    return id.getDimension() == 0;
  if (depth == 0 || !isa_and_present<arith::AddIOp, arith::MulIOp>(op))
    return 0;
  int64_t stride = 0;
  for (unsigned side : {0, 1}) {
    int64_t part = strideOf(op->getOperand(side), depth - 1);
    if (isa<arith::MulIOp>(op))
      part *= std::clamp<int64_t>(getConstantIntValue(op->getOperand(1 - side))
                                      .value_or(scatteredBytes),
                                  0, scatteredBytes);
    stride = std::min(stride + part, scatteredBytes);
  }
  return stride;
}

namespace {

struct WarnOfMistakes : impl::WarnOfMistakesPassBase<WarnOfMistakes> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    KernelOp kernel = getOperation();
    // A kernel that never asks where it is may be meant for one work-item.
    bool isParallel = contains<GlobalIdOp, LocalIdOp, GroupIdOp>(kernel);
    RangeAnalysis ranges(kernel);
    DenseSet<Value> scattered;
    DenseMap<Value, int64_t> localBytes;
    int64_t allLocalBytes = 0;

    kernel.walk([&](AccessOpInterface access) {
      Value array = withoutMembers(access.getMemory());
      if (!asParameter(array))
        return;
      std::string name = "'" + nameOfArray(array) + "'";
      int64_t elementBytes = layoutOf(elementTypeOf(array.getType())).size;

      if (spaceOf(array.getType()) == Space::Local) {
        int64_t last =
            LaunchAlgebra::constantOf(
                ranges.rangeOf(access.getIndex(), access->getBlock()).high)
                .value_or(0);
        // Such a bound says only that the index is an int, or a shifted one.
        if (!llvm::isUInt<20>(last))
          return;
        int64_t more =
            std::max<int64_t>((last + 1) * elementBytes - localBytes[array], 0);
        localBytes[array] += more;
        if (std::exchange(allLocalBytes, allLocalBytes + more) <=
                portableLocalBytes &&
            allLocalBytes > portableLocalBytes)
          warn(access.getLoc(), "local-memory-size",
               "with " + name + ", the group uses " + Twine(allLocalBytes) +
                   " bytes of local memory, but some devices have only " +
                   Twine(portableLocalBytes),
               "use smaller tiles, or a launch there will be refused");
        return;
      }

      if (auto store = dyn_cast<StoreOp>(*access);
          store && isParallel && store->getParentOp() == kernel &&
          isFixedAtLaunch(store.getIndex()) &&
          !isFixedAtLaunch(store.getValue()))
        warn(access.getLoc(), "shared-store",
             "every work-item stores to the same element of " + name +
                 ", so which value stays is chance",
             "index it by the work-item's id, use an atomic, or let one "
             "work-item store");
      int64_t stride = strideOf(access.getIndex());
      if (stride > 1 && stride * elementBytes >= scatteredBytes &&
          scattered.insert(array).second)
        warn(access.getLoc(), "uncoalesced-access",
             "neighbouring work-items touch distant elements of " + name +
                 ", which is slow on a GPU",
             "let get_global_id(0) choose the column rather than the row");
    });
  }
};

} // namespace
} // namespace mlir::jtg
