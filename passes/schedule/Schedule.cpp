#include "passes/schedule/writers/Schedule.h"

#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/accesses/Coalescing.h"
#include "passes/schedule/source/CheckMasks.h"
#include "passes/schedule/source/Cost.h"
#include "passes/schedule/writers/EntryBuilder.h"
#include "passes/utils/Entries.h"
#include "passes/utils/Stages.h"

#include "llvm/ADT/StringSet.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_SCHEDULEPASS
#include "passes/Passes.h.inc"

/// No schedule could repeat a longer kernel, and its analysis takes time.
static constexpr int64_t maxScheduledWeight = 3000;
static constexpr int maxScheduledLoops = 32;

static StringRef findObstacleToSchedules(KernelOp fast) {
  if (contains<FenceOp, CompareExchangeOp, PrintfOp>(fast))
    return "its work-items communicate";
  if (contains<FetchTexelOp, StoreTexelOp>(fast))
    return "it uses images";
  if (fast.getOpenclAttributes())
    return "it has attributes for OpenCL";
  if (!contains<GlobalIdOp>(fast))
    return "it reads no id";
  int loops = 0;
  fast.walk([&](LoopLikeOpInterface) { ++loops; });
  return weightOf(fast) > maxScheduledWeight || loops > maxScheduledLoops
             ? "it is too long"
             : "";
}

namespace {

class Scheduler {
public:
  Scheduler(KernelOp fast, ArrayRef<const Target *> targets)
      : fast(fast), targets(targets) {}

  /// Gives the reason if it adds no entry point.
  StringRef run() {
    if (StringRef obstacle = findObstacleToSchedules(fast); !obstacle.empty())
      return obstacle;
    Domain domain(fast);
    domain.absorbBounds();
    if (StringRef obstacle = maskChecks(domain); !obstacle.empty())
      return obstacle;
    domain.simplify();
    Domain unsplit = domain;
    bool isFlat = domain.splitFlatIndex();

    if (add(findBins(domain)))
      return "";
    if (add(findProduct(domain))) {
      add(findRows(domain, /*isProduct=*/true));
      return "";
    }
    if (add(findTransposition(domain)))
      return "";
    bool added = add(findRows(domain));
    if (!added || domain.extents.size() == 1)
      added |= add(findBlocks(domain));
    // The grid need not be a multiple of a modulus, as in `bias[id % period]`.
    if (isFlat && weightOf(fast) <= 30 && !contains<LoopLikeOpInterface>(fast))
      added |= add(findBlocks(unsplit), "_flat");
    return added ? "" : "the cost model expects no schedule to be faster";
  }

private:
  /// A family whose schedules are the same for all targets is written once.
  bool add(FamilyPointer family, StringRef suffix = "") {
    if (!family)
      return false;
    auto plans = llvm::map_to_vector(
        targets, [&](const Target *target) { return family->plan(*target); });
    bool areAlike = llvm::all_equal(plans) && targets.size() > 1;
    bool added = false;
    for (auto [target, schedules] : llvm::zip_equal(targets, plans)) {
      for (const Schedule &schedule : schedules)
        added |= write(*family, schedule, areAlike ? nullptr : target, suffix);
      if (areAlike)
        break;
    }
    return added;
  }

  bool write(ScheduleFamily &family, const Schedule &schedule,
             const Target *target, StringRef suffix) {
    auto mayHold = [](ExprAttr condition) {
      return condition && LaunchAlgebra::constantOf(condition) != 0;
    };
    if (!llvm::all_of(schedule.guard, mayHold) ||
        !llvm::all_of(schedule.advice, mayHold))
      return false;
    std::string name = (schedule.name + suffix).str();
    EntryBuilder b(family.source, fast, name);
    KernelOp entry = b.entry;
    if (target)
      entry.setTarget(target->name);
    if (schedule.registers != 0)
      entry.setRegisters(schedule.registers);
    if (schedule.coalesces)
      entry->setAttr(coalescesAttribute, b.getUnitAttr());
    if (schedule.aligned)
      entry->setAttr(alignedAttribute, b.getUnitAttr());
    for (ExprAttr condition : schedule.guard)
      if (!LaunchAlgebra::constantOf(condition))
        entry.addGuard(condition);
    SmallVector<Attribute> advice;
    for (ExprAttr condition : schedule.advice)
      if (!LaunchAlgebra::constantOf(condition))
        advice.push_back(condition);
    if (!advice.empty())
      entry.setAdviceAttr(b.getArrayAttr(advice));
    family.write(b, schedule);
    b.finish();
    if (reported.insert(name).second)
      emitRemark(fast.getLoc())
          << "entry point '" << name << "': " << family.describe(schedule)
          << " [scheduled]";
    return true;
  }

  KernelOp fast;
  ArrayRef<const Target *> targets;
  llvm::StringSet<> reported;
};

struct ScheduleKernels : impl::SchedulePassBase<ScheduleKernels> {
  using Base::Base;

  void runOnOperation() override {
    auto chosen = llvm::map_to_vector(
        targets, [](StringRef name) { return &findTarget(name); });
    if (chosen.empty())
      chosen.push_back(&portableTarget);
    SymbolTable symbols(getOperation());
    auto kernels = llvm::to_vector(getOperation().getOps<KernelOp>());
    llvm::StringSet<> parallelized;
    for (KernelOp kernel : kernels)
      if (kernel->hasAttr(stage::extents))
        parallelized.insert(*kernel.getSpecializes());
    for (KernelOp fast : kernels) {
      if (!fast.getSpecializes() || fast.getThreads() ||
          fast->hasAttr(stage::chained))
        continue;
      // The stages of its parallel loops are scheduled in its place.
      if (parallelized.contains(*fast.getSpecializes()) &&
          !fast->hasAttr(stage::extents))
        continue;
      auto general = symbols.lookup<KernelOp>(*fast.getSpecializes());
      bool isFree =
          !fast.observesGroup() && !(general && general.observesGroup());
      StringRef obstacle =
          isFree ? Scheduler(fast, chosen).run() : "it observes its group";
      if (!obstacle.empty())
        emitRemark(fast.getLoc())
            << "one work-item a thread: " << obstacle << " [not-scheduled]";
      if (isFree && waitsForGathers(fast))
        fast.setRegisters(chosen.front()->registers);
    }
  }
};

} // namespace
} // namespace mlir::jtg
