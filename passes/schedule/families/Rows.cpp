// Each work-item loops along a row or down a column of its own. A group takes a
// few work-items, and all its threads load for them.

#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/peephole/Families.h"
#include "passes/schedule/source/Cost.h"
#include "passes/schedule/source/LoopForms.h"
#include "passes/schedule/writers/Stager.h"

namespace mlir::jtg {

/// Of all of a thread's lanes together.
static constexpr int64_t maxStageWeight = 2600;
static constexpr int64_t maxLoadedBytes = 160;
/// In a shorter row, the cache serves the plain kernel.
static constexpr int64_t shortRow = 12;

namespace {

class Rows final : public ScheduleFamily {
public:
  using ScheduleFamily::ScheduleFamily;

  bool splitLoops(bool isProduct) {
    for (scf::ForOp loop : tileableLoopsOf(source.body()))
      if (std::optional<LoopSplit> split = LoopSplit::of(source, loop);
          split && (!split->isOwnIteration || source.rank() == 1))
        loops.push_back(std::move(*split));
    if (loops.empty() || !passesOnlyNumbers(source))
      return false;

    // In a thread's lanes, work-items share what does not depend on them.
    double plain = 0;
    double alongRows = 0;
    double alongColumns = 0;
    for (const LoopSplit &split : loops) {
      int64_t bytes = 0;
      for (const BufferAccess &access : source.accessesIn(split.loop)) {
        double runs = runsOf(access.op, split.loop);
        bool isOwn = source.variation.of(access.index) != 0;
        int64_t step = source.distanceOf(access, split.loop);
        double across = linesOf(source.distanceOf(access, 0));
        plain += runs * across;
        alongRows += runs * linesOf(step) / (isOwn ? 1 : 4);
        alongColumns += runs * across / (step != 0 ? 1 : 8);
        bytes += isOwn && !access.writes && step != 0 ? access.bytes : 0;
        hasInnerLoops |= runs > 1;
        sharesLoads |= !isOwn && !access.writes && step != 0;
        if (isOwn)
          narrowest = std::min(narrowest, access.bytes);
      }
      loadedBytes = std::max(loadedBytes, bytes);
      weight += weightOf(split.loop);
    }
    constexpr double linesOfLocalMemory = 2;
    alongItems = alongColumns <= alongRows;
    mendsAccesses = std::min(alongRows, alongColumns) +
                        linesOfLocalMemory * static_cast<double>(loops.size()) <
                    plain / 2;
    isUnordered = regroupsSums();
    // A product's own schedules serve all but its thinnest shapes.
    if (isProduct && !isUnordered && alongItems)
      return false;
    return weight <= maxStageWeight &&
           (mendsAccesses ||
            (!hasInnerLoops && (source.rank() == 1 || isUnordered)));
  }

  SmallVector<Schedule> plan(const Target &target) override {
    SmallVector<Schedule> schedules;
    auto add = [&](StringRef name, bool isResident, int32_t lanes,
                   bool aligned) {
      for (; lanes >= 1; lanes /= 2) {
        Schedule schedule = scheduleOf(
            target, layoutFor(lanes, isResident, aligned), isResident, aligned);
        if (lanes * weight > maxStageWeight ||
            (lanes > 1 &&
             lanes * loadedBytes > maxLoadedBytes * (isResident ? 2 : 1)) ||
            localBytesOf(schedule, stagingOf(schedule), loops) >
                target.localBytes)
          continue;
        schedule.name = name;
        return schedules.push_back(schedule);
      }
    };
    bool mayWiden = source.kernel().getVectorization() != "avoid" &&
                    allows(source.kernel(), "loop-vectorization") &&
                    llvm::all_of(loops, std::mem_fn(&LoopSplit::iterations));
    bool mayAlign = mendsAccesses && mayWiden;
    if (isUnordered) {
      // Neighbouring columns are known to be neighbours only along one axis.
      if (alongItems ? source.rank() == 1 && mayWiden : mayAlign)
        addUnordered(schedules, target, /*aligned=*/true);
      addUnordered(schedules, target, /*aligned=*/false);
      return schedules;
    }
    // The later ones serve fewer launches, and so get less code.
    if (mayStayOnChip()) {
      if (mayAlign)
        add("resident_wide", /*isResident=*/true, 32, /*aligned=*/true);
      add("resident", /*isResident=*/true, 16, /*aligned=*/false);
      add("streamed", /*isResident=*/false, 8, /*aligned=*/false);
      return schedules;
    }
    if (mayAlign && (narrowest < 4 || hasInnerLoops))
      add("streamed_wide", /*isResident=*/false, 32, /*aligned=*/true);
    add("streamed", /*isResident=*/false, 32, /*aligned=*/false);
    return schedules;
  }

  void write(EntryBuilder &b, const Schedule &schedule) override {
    // A thread that holds its part of a row has no registers for what all rows
    // share.
    for (const BufferAccess &access : source.accessesIn())
      if (schedule.isResident && isReadOnly(access.array) &&
          source.variation.of(access.index) == 0)
        access.op->setAttr(cachedAttribute, b.getUnitAttr());
      else
        access.op->removeAttr(cachedAttribute);
    writeStaged(b, schedule, stagingOf(schedule), loops);
    if (schedule.isResident)
      markOwnedRows(b);
    if (hasInnerLoops)
      b.entry.walk([&](TileMapOp map) {
        if (map.getLayout() == schedule.layout)
          unrollInnerLoops(map, schedule.aligned);
      });
  }

  std::string describe(const Schedule &schedule) const override {
    if (schedule.isUnordered)
      return llvm::formatv("several threads share the sums of each {0}",
                           alongItems ? "column" : "row");
    return llvm::formatv("each group loads its work-items' {0} together{1}",
                         alongItems ? "columns" : "rows",
                         schedule.isResident ? ", and keeps them for all passes"
                                             : ", a chunk at a time");
  }

private:
  /// Whether `fastMath` has freed the last of what the loops carry.
  bool regroupsSums() const {
    bool regroups = false;
    for (const LoopSplit &split : loops) {
      if (!split.ordered.empty())
        return false;
      for (auto [position, kind] : split.reductions)
        regroups |= kind == AtomicKind::Add &&
                    isa<FloatType>(split.loop->getResultTypes()[position]);
    }
    return regroups;
  }

  /// A thread keeps several loads under way: of a few rows, if those share
  /// some, and else of a few chunks.
  void addUnordered(SmallVectorImpl<Schedule> &schedules, const Target &target,
                    bool aligned) {
    constexpr int64_t lightLoop = 20;
    auto run = static_cast<int32_t>(
        aligned && !hasInnerLoops && loadedBytes <= 16
            ? target.globalAccessBytes /
                  std::max<int64_t>(narrowest, alongItems ? 2 : 1)
            : 1);
    bool onlySums = llvm::all_of(
        loops, [](const LoopSplit &split) { return split.effects.empty(); });
    int32_t rows = sharesLoads && onlySums && !alongItems ? 4 : 1;
    int64_t heaviest = 0;
    for (const LoopSplit &split : loops)
      heaviest = std::max(heaviest, weightOf(split.loop));
    int32_t chunks = run > 1 ? 4 / rows : rows > 1 ? 4 : 8;
    while (chunks > 1 && (chunks * run * rows * loadedBytes > maxLoadedBytes ||
                          chunks * heaviest > lightLoop * (run > 1 ? 4 : 8)))
      chunks /= 2;
    while (rows > 1 && chunks * run * rows * weight > maxStageWeight)
      rows /= 2;
    if (aligned &&
        (run == 1 ? !hasInnerLoops : chunks * run * weight > maxStageWeight))
      return;

    Schedule schedule =
        scheduleOf(target, unorderedLayout(target, run, rows, chunks),
                   /*isResident=*/false, aligned);
    schedule.name = aligned ? "split_wide" : "split";
    schedule.unroll = chunks;
    schedule.isUnordered = true;
    schedule.shuffles = target.shuffles;
    if (localBytesOf(schedule, stagingOf(schedule), loops) <= target.localBytes)
      schedules.push_back(schedule);
  }

  /// Each work-item gets many threads, until the groups fill the device many
  /// times over.
  TileLayoutAttr unorderedLayout(const Target &target, int32_t run,
                                 int32_t rows, int32_t chunks) {
    LaunchAlgebra &algebra = source.algebra();
    ExprAttr all = algebra.constant(groupThreads);
    ExprAttr width;
    if (alongItems) {
      width = powerOfTwoIn(algebra, itemsOfGroup(int64_t{4} * run),
                           std::max(8 / run, 2), groupThreads / run);
    } else {
      // Without shuffles, one thread adds up all the parts.
      int32_t fewestRows = target.shuffles ? 1 : 4;
      width = ExprAttr::get(
          ExprKind::Min, threadsToCover(run * chunks),
          quotient(all, powerOfTwoIn(algebra, itemsOfGroup(int64_t{32} * rows),
                                     fewestRows, 8)));
    }
    return layoutOf(width, quotient(all, width), {run, 1}, {1, rows});
  }

  ExprAttr quotient(ExprAttr a, ExprAttr b) {
    return LaunchAlgebra::constantOf(a) && LaunchAlgebra::constantOf(b)
               ? source.algebra().floorDiv(a, b)
               : ExprAttr::get(ExprKind::FloorDiv, a, b);
  }

  /// The work-items of a group, if each compute unit is to have so many groups.
  ExprAttr itemsOfGroup(int64_t groups) {
    return quotient(source.extentOf(source.axesBeside({})),
                    perComputeUnit(source.algebra(), groups));
  }

  /// The least power of two of threads that covers a row, with so many lanes
  /// each.
  ExprAttr threadsToCover(int32_t lanes) {
    LaunchAlgebra &algebra = source.algebra();
    ExprAttr covering = algebra.add(
        algebra.mul(divideUp(algebra, longestLoop(), algebra.constant(lanes)),
                    algebra.constant(2)),
        -1);
    return powerOfTwoIn(algebra,
                        covering ? covering : algebra.constant(groupThreads), 4,
                        groupThreads);
  }

  bool mayStayOnChip() {
    auto startOf = [&](scf::ForOp loop) {
      return source.indices.formOf(loop.getLowerBound());
    };
    return mendsAccesses && !alongItems && loops.size() > 1 &&
           llvm::all_of(loops, [&](const LoopSplit &split) {
             return split.iterations &&
                    startOf(split.loop) == startOf(loops.front().loop);
           });
  }

  /// Null if none is known.
  ExprAttr longestLoop() {
    ExprAttr longest;
    for (const LoopSplit &split : loops)
      if (split.iterations)
        longest = longest ? source.algebra().max(longest, split.iterations)
                          : split.iterations;
    return longest;
  }

  /// The launch shares out the group's threads: more work-items a group where
  /// there are enough of them, or where their rows are short.
  TileLayoutAttr layoutFor(int32_t lanes, bool isResident, bool aligned) {
    LaunchAlgebra &algebra = source.algebra();
    ExprAttr all = algebra.constant(groupThreads);
    bool packs = aligned && !hasInnerLoops && loadedBytes <= 16;
    int32_t run = packs ? std::min(lanes, 4) : 1;
    if (alongItems) {
      ExprAttr width =
          powerOfTwoIn(algebra, itemsOfGroup(run), 8, groupThreads / run);
      return layoutOf(width, quotient(all, width), {run, 1},
                      {1, std::min(lanes / run, hasInnerLoops ? 16 : 32)});
    }
    int32_t rows = isResident ? 1 : std::min(4, lanes / run);
    int32_t along =
        isResident || packs ? lanes / rows : std::min(lanes / rows, 4);
    ExprAttr width = threadsToCover(along);
    if (!isResident)
      width = ExprAttr::get(
          ExprKind::Min, width,
          quotient(all, powerOfTwoIn(algebra, itemsOfGroup(2 * rows), 1, 8)));
    return layoutOf(width, quotient(all, width), {run, 1}, {along / run, rows});
  }

  /// Rows that stay on chip gain from many groups at once. Inner loops gain
  /// more from keeping their addresses, and from the cache that fewer groups
  /// share.
  int32_t registersFor(const Target &target, int32_t lanes,
                       bool isResident) const {
    if (isResident && lanes * loadedBytes <= 128)
      return target.registers / 2;
    return hasInnerLoops ? target.registers : 0;
  }

  Schedule scheduleOf(const Target &target, TileLayoutAttr layout,
                      bool isResident, bool aligned) {
    LaunchAlgebra &algebra = source.algebra();
    int32_t lanes = layout.getLanes();
    Schedule schedule{.sides = {source.axesBeside({})},
                      .layout = layout,
                      .alongItems = alongItems,
                      .aligned = aligned,
                      .isResident = isResident,
                      .unroll = 16,
                      .padding =
                          alongItems ? 0 : std::max(target.localAccessBytes, 1),
                      .coalesces = mendsAccesses,
                      .registers = registersFor(target, lanes, isResident),
                      .advice = {algebra.isGpu()}};
    ExprAttr items = source.extentOf(schedule.sides[0]);
    auto requireMultiple = [&](ExprAttr value, int32_t run) {
      if (run > 1)
        schedule.guard.push_back(
            algebra.equal(algebra.floorMod(value, algebra.constant(run)),
                          algebra.constant(0)));
    };
    for (const LoopSplit &split : loops) {
      addAssumptions(schedule.guard, split.guard);
      requireMultiple(alongItems ? items : split.iterations,
                      schedule.layout.getRun()[0]);
      int64_t ordered = 0;
      for (Operation *op : split.orderedOps)
        ordered += weightOf(op);
      while (schedule.unroll > 2 && schedule.unroll * ordered > 128)
        schedule.unroll /= 2;
    }
    ExprAttr length = longestLoop();
    if (isResident)
      schedule.guard.push_back(algebra.lessEqual(
          length, algebra.constant(int64_t{groupThreads} * lanes)));
    if (length)
      schedule.advice.push_back(atLeast(
          algebra, length, mendsAccesses || isUnordered ? shortRow : 256));
    // Otherwise it pays only where the plain kernel would have too few threads.
    if (!mendsAccesses)
      schedule.advice.push_back(algebra.lessEqual(
          items, perComputeUnit(algebra, weight <= 40 ? 192 : 64)));
    return schedule;
  }

  Staging stagingOf(const Schedule &schedule) {
    LaunchAlgebra &algebra = source.algebra();
    Stage stage{.layout = schedule.layout, .alongItems = alongItems};
    Staging staging{
        .items = layoutOf(algebra.constant(groupThreads), algebra.constant(1),
                          {1, 1}, {1, 1}),
        .sizes = {sizeOf(stage.layout, stage.itemDimension()),
                  algebra.constant(1)},
        .chunk = sizeOf(stage.layout, stage.loopDimension()),
        .linesAreItems = !alongItems,
        .maxPoints = {int64_t{groupThreads} * stage.layout.getLanes()},
        .maxLines = groupThreads / 4 * stage.layout.getLanes(1)};
    for (const LoopSplit &split : loops) {
      stage.values.assign(split.staged.begin(), split.staged.end());
      staging.stages.push_back({stage});
    }
    return staging;
  }

  /// Where every pass meets an array at the same places, each thread finds
  /// there what it left.
  void markOwnedRows(EntryBuilder &b) {
    IndexAnalysis &indices = source.indices;
    SymbolId common = indices.iterationOf(loops.front().loop);
    DenseMap<Value, std::optional<Polynomial>> places;
    for (const BufferAccess &access : source.accessesIn()) {
      auto *split = llvm::find_if(loops, [&](const LoopSplit &each) {
        return access.op->getParentOp() == scf::ForOp(each.loop);
      });
      std::optional<Polynomial> form;
      if (split != loops.end())
        form = indices.formOf(access.index).substitute([&](SymbolId id) {
          return Polynomial::symbol(
              id == indices.iterationOf(split->loop) ? common : id);
        });
      if (auto &known = places.try_emplace(access.array, form).first->second;
          known != form)
        known.reset();
    }
    for (const LoopSplit &split : loops)
      for (Operation *effect : split.effects)
        for (auto &[array, form] : places)
          if (form && llvm::is_contained(effect->getOperands(), array))
            markOwned(b, cast<BlockArgument>(array), *form);
  }

  SmallVector<LoopSplit, 1> loops;
  bool alongItems = false;
  /// Whether the plain kernel's threads touch distant elements.
  bool mendsAccesses = false;
  bool isUnordered = false;
  bool sharesLoads = false;
  bool hasInnerLoops = false;
  int64_t narrowest = 8;
  /// Of one iteration.
  int64_t loadedBytes = 0;
  int64_t weight = 0;
};

} // namespace

FamilyPointer findRows(const Domain &domain, bool isProduct) {
  std::unique_ptr<Domain> exposed = exposeLoops(domain, LoopUse::Rows);
  if (!exposed)
    return nullptr;
  auto family = std::make_unique<Rows>(std::move(exposed));
  return family->splitLoops(isProduct) ? std::move(family) : nullptr;
}

} // namespace mlir::jtg
