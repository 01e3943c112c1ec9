#include "passes/Passes.h"
#include "passes/analysis/RangeAnalysis.h"
#include "passes/analysis/ValueFlow.h"
#include "passes/optimize/Entries.h"
#include "passes/optimize/LockStep.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_PRIVATIZEATOMICSPASS
#include "passes/Passes.h.inc"

/// Half of the local memory that OpenCL promises, and all that Vulkan does.
static constexpr int64_t maxBins = 4096;
/// Enough that clearing and merging the bins costs a group little.
static constexpr int32_t itemsOfThread = 256;
static constexpr int64_t minItems = 1 << 19;

namespace {

/// A group's own copy of an array that is only updated.
struct Bins {
  AtomicKind kind;
  SmallVector<AtomicOp> updates;
  /// The most that there can be, and whether only the array's length says so.
  int64_t capacity = 0;
  bool endsAtLength = false;
  Value storage;
};

class Privatizer {
public:
  explicit Privatizer(KernelOp kernel)
      : kernel(kernel), b(kernel.getLoc(), OpBuilder(kernel.getContext())) {}

  /// Why the kernel is better left alone; empty if it is ready to `rewrite`.
  StringRef plan() {
    if (findCheck(kernel))
      return "it still has checks";
    if (contains<FenceOp, CompareExchangeOp, RawOp, PrintfOp>(kernel))
      return "its work-items communicate in other ways";
    // Fewer threads would do the same long work.
    if (contains<scf::ForOp, scf::WhileOp>(kernel))
      return "it has a loop";
    SmallVector<AtomicOp> atomics;
    kernel.walk([&](AtomicOp atomic) { atomics.push_back(atomic); });
    for (AtomicOp atomic : atomics) {
      if (!atomic->use_empty() || atomic.getKind() == AtomicKind::Exchange)
        return "the order of its atomics shows";
      if (!atomic.getType().isInteger(32) || !asParameter(atomic.getMemory()))
        return "it updates something other than an int[] parameter";
      Bins &bins =
          arrays.try_emplace(atomic.getMemory(), Bins{mergeKindOf(atomic)})
              .first->second;
      if (bins.kind != mergeKindOf(atomic))
        return "it updates an array in ways that do not commute";
      bins.updates.push_back(atomic);
    }
    for (auto &[array, bins] : arrays)
      if (!llvm::all_of(array.getUses(), [](OpOperand &use) {
            return isa<AtomicOp, LengthOp>(use.getOwner());
          }))
        return "it also reads or writes an array that it updates";
    return chooseCapacities() ? "" : "its bins do not fit in local memory";
  }

  void rewrite() {
    Block *entry = &kernel.getBody().front();
    Block *original = entry->splitBlock(entry->begin());
    b.setInsertionPointToStart(entry);
    std::tie(rank, groupSize) = b.rankAndSizeOfGroup();
    for (auto &[array, bins] : arrays) {
      bins.storage = named(
          AllocOp::create(b, PointerType::get(b.getI32Type(), Space::Local),
                          bins.capacity),
          "bins");
      for (AtomicOp update : bins.updates)
        update.getMemoryMutable().assign(bins.storage);
    }

    forEachBin([&](Value, const Bins &bins, Value bin) {
      b.store(identityOf(bins.kind), bins.storage, bin);
    });
    BarrierOp::create(b);
    runItems(*original);
    BarrierOp::create(b);
    // A bin that no work-item changed may lie past the array's end.
    forEachBin([&](Value array, const Bins &bins, Value bin) {
      Value total = b.load(bins.storage, bin);
      b.when(b.compare(total, Predicate::ne, identityOf(bins.kind)), [&] {
        AtomicOp::create(b, bins.kind, total, array, bin, /*unchecked=*/true);
      });
    });
    ReturnOp::create(b);
    original->erase();

    setItemsOnAxes(kernel, itemsOfThread);
    requireLargeGrid(kernel, minItems);
    for (ExprAttr condition : assumptions)
      kernel.addGuard(condition);
  }

private:
  static AtomicKind mergeKindOf(AtomicOp atomic) {
    return atomic.getKind() == AtomicKind::Sub ? AtomicKind::Add
                                               : atomic.getKind();
  }

  Value identityOf(AtomicKind kind) {
    return b.i32(kind == AtomicKind::Min   ? INT32_MAX
                 : kind == AtomicKind::Max ? INT32_MIN
                 : kind == AtomicKind::And ? -1
                                           : 0);
  }

  /// Arrays whose indices have no small bound share the room that is left.
  bool chooseCapacities() {
    RangeAnalysis ranges(kernel);
    LaunchAlgebra &algebra = ranges.getAlgebra();
    int64_t room = maxBins;
    int64_t unbounded = 0;
    for (auto &[array, bins] : arrays) {
      for (AtomicOp update : bins.updates) {
        Range range = ranges.rangeOf(update.getIndex(), update->getBlock());
        int64_t last = LaunchAlgebra::constantOf(range.high).value_or(maxBins);
        bins.endsAtLength |= last >= maxBins || !range.assumptions.empty();
        bins.capacity = std::max({bins.capacity, last + 1, int64_t{1}});
      }
      unbounded += bins.endsAtLength;
      room -= bins.endsAtLength ? 0 : bins.capacity;
    }
    if (room < unbounded)
      return false;
    for (auto &[array, bins] : arrays)
      if (bins.endsAtLength) {
        bins.capacity = room / unbounded;
        assumptions.push_back(algebra.lessEqual(
            algebra.leaf(ExprKind::Length, asParameter(array).getArgNumber()),
            algebra.constant(bins.capacity)));
      }
    return true;
  }

  void forEachBin(function_ref<void(Value, const Bins &, Value)> visit) {
    for (const std::pair<Value, Bins> &each : arrays) {
      Value end = each.second.endsAtLength
                      ? LengthOp::create(b, each.first).getResult()
                      : b.i32(each.second.capacity);
      b.repeat(rank, end, groupSize,
               [&](Value bin) { visit(each.first, each.second, bin); });
    }
  }

  /// A thread's work-items are spread evenly over the grid, so that
  /// neighbouring threads read neighbouring elements. A surplus thread has
  /// none, but stays for the barriers.
  void runItems(Block &original) {
    unsigned dimension = kernel.getDimensionOnAxis(0);
    Value size = GlobalSizeOp::create(b, dimension);
    Value threads = named(b.divideUp(size, itemsOfThread), "threads");
    Value first = ThreadIdOp::create(b, dimension);
    Value isNeeded = b.compare(first, Predicate::ult, threads);
    for (unsigned axis : {1, 2}) {
      Value thread = ThreadIdOp::create(b, kernel.getDimensionOnAxis(axis));
      Value end = GlobalSizeOp::create(b, kernel.getDimensionOnAxis(axis));
      isNeeded = b.both(isNeeded, b.compare(thread, Predicate::ult, end));
    }
    b.when(isNeeded, [&] {
      Value last = b.sub(b.sub(size, first), b.i32(1));
      Value turns = b.add(arith::DivUIOp::create(b, last, threads), b.i32(1));
      b.repeat(b.i32(0), turns, b.i32(1), [&](Value turn) {
        ItemIds ids;
        ids[dimension] = b.addExact(first, b.mulExact(turn, threads));
        cloneForItem(b, original, ids);
      });
    });
  }

  KernelOp kernel;
  CodeBuilder b;
  llvm::MapVector<Value, Bins> arrays;
  Assumptions assumptions;
  Value rank;
  Value groupSize;
};

struct PrivatizeAtomics : impl::PrivatizeAtomicsPassBase<PrivatizeAtomics> {
  void runOnOperation() override {
    for (KernelOp fast : fastEntriesWithFreeGroups(getOperation())) {
      if (!contains<AtomicOp>(fast))
        continue;
      KernelOp binned = copyAsEntry(fast, "binned");
      Privatizer privatizer(binned);
      if (StringRef obstacle = privatizer.plan(); !obstacle.empty()) {
        noteObstacle(fast, "atomics stay in global memory: " + obstacle +
                               " [not-binned]");
        binned.erase();
        continue;
      }
      privatizer.rewrite();
      emitRemark(fast.getLoc())
          << "each group counts in local memory first [binned]";
    }
  }
};

} // namespace
} // namespace mlir::jtg
