// A product is a loop whose loads each miss one of two sides of the grid, so
// that a whole row or column of work-items shares them. What it does with them
// is its own affair. Each thread keeps a block of totals in registers.

#include "dialects/utils/ValueFlow.h"
#include "passes/schedule/source/Cost.h"
#include "passes/schedule/source/LoopForms.h"
#include "passes/schedule/writers/HalfProducts.h"

namespace mlir::jtg {

/// The threads along each side of a tile.
static constexpr int32_t threadsOfSide = 16;
/// Of the iterations that are written out, in all of a thread's lanes.
static constexpr int64_t maxBatchWeight = 600;

namespace {

class Product final : public ScheduleFamily {
public:
  using ScheduleFamily::ScheduleFamily;

  /// A third axis joins the side that it shares loads with, or else is a batch.
  bool chooseSides() {
    if (!passesOnlyNumbers(source))
      return false;
    for (unsigned first = 0; first < source.rank(); ++first)
      for (unsigned second = first + 1; second < source.rank(); ++second) {
        Side rest = source.axesBeside({first}, {second});
        Side longFirst{first};
        Side longSecond{second};
        llvm::append_range(longFirst, rest);
        llvm::append_range(longSecond, rest);
        if (splitLoops({longFirst, {second}}) ||
            splitLoops({Side{first}, longSecond}) ||
            splitLoops({Side{first}, {second}}))
          return true;
      }
    return false;
  }

  SmallVector<Schedule> plan(const Target &target) override {
    SmallVector<Schedule> schedules;
    if (target.multipliesBytes && multipliesBytes())
      schedules.push_back(onMatrixUnit(target));
    if (target.multipliesHalves && loops.size() == 1)
      if (std::optional product = HalfProduct::of(source, loops.front(), sides))
        return ofHalves(*product, target);
    // Half of the registers hold totals.
    std::array<int32_t, 2> lanes{8, 8};
    while (lanes[0] > 2 &&
           (lanes[0] * lanes[1] * carriedWords > target.registers / 2 ||
            int64_t{lanes[0]} * lanes[1] * weight > maxBatchWeight / 2))
      lanes[lanes[0] > lanes[1] ? 0 : 1] /= 2;
    std::array small{std::min(lanes[0], 4), std::min(lanes[1], 4)};
    if (lanes != small && schedules.empty())
      add(schedules, "product", lanes, target, /*groupsOfUnit=*/1.75);
    add(schedules, "product_small", small, target, /*groupsOfUnit=*/0.1);
    return schedules;
  }

  void write(EntryBuilder &b, const Schedule &schedule) override {
    writeStaged(b, schedule, stagingOf(schedule), loops);
  }

  std::string describe(const Schedule &schedule) const override {
    return llvm::formatv("each group runs a tile of {0} by {1} work-items, {2} "
                         "iterations at a time{3}",
                         sizeOf(schedule.layout, 0).getFirst(),
                         sizeOf(schedule.layout, 1).getFirst(), schedule.depth,
                         schedule.usesMatrixUnit ? ", on tensor cores" : "");
  }

private:
  bool splitLoops(const std::array<Side, 2> &tried) {
    sides = tried;
    loops.clear();
    weight = carriedWords = 0;
    for (scf::ForOp loop : tileableLoopsOf(source.body())) {
      std::optional<LoopSplit> split = LoopSplit::of(source, loop, sides);
      if (!split)
        return false;
      unsigned shared = 0;
      for (Value value : split->staged)
        for (unsigned side : {0, 1})
          shared |= (split->axesOfStaged.at(value) & bitsOf(sides[side])) != 0
                        ? 1U << side
                        : 0;
      // The corners of a tile say nothing of a side with several axes.
      unsigned ends = source.variation.of(loop->getOperands().take_front(2));
      if (shared != 3 || llvm::any_of(sides, [&](const Side &side) {
            return side.size() > 1 && (bitsOf(side) & ends) != 0;
          }))
        return false;
      int64_t own = 0;
      for (Operation *op : split->orderedOps)
        own +=
            op->getResult(0) != split->isOwnIteration && !isa<arith::CmpIOp>(op)
                ? weightOf(op)
                : 0;
      weight = std::max(weight, own);
      for (Type type : loop.getResultTypes())
        carriedWords += static_cast<int32_t>(byteSizeOf(wordOf(type)) / 4);
      loops.push_back(std::move(*split));
    }
    return true;
  }

  unsigned sideOf(Value staged) const {
    for (const LoopSplit &split : loops)
      if ((split.axesOfStaged.lookup(staged) & bitsOf(sides[1])) != 0)
        return 1;
    return 0;
  }

  /// Whether the loads behind `staged` are nearer along the side than along the
  /// loop.
  bool liesAlongItems(const LoopSplit &split, Value staged) {
    double excess = 0;
    for (Value load : split.firstLoadsOf(staged))
      for (const BufferAccess &access :
           source.accessesIn(load.getDefiningOp())) {
        int64_t across =
            source.distanceOf(access, sides[sideOf(staged)].front());
        int64_t along = source.distanceOf(access, split.loop);
        excess += linesOf(across) - linesOf(along);
      }
    return excess <= 0;
  }

  bool multipliesBytes() {
    const LoopSplit &split = loops.front();
    if (loops.size() != 1 || split.isOwnIteration || split.staged.size() != 2 ||
        split.orderedOps.size() != 2 || split.ordered.size() != 1 ||
        !split.loop->getResult(0).getType().isInteger(32) ||
        !isa<arith::AddIOp>(split.orderedOps[0]) ||
        !isa<arith::MulIOp>(split.orderedOps[1]))
      return false;
    return reductionAt(split.loop, 0) == AtomicKind::Add &&
           llvm::all_of(split.staged, [&](Value value) {
             return llvm::is_contained(split.orderedOps[1]->getOperands(),
                                       value) &&
                    (isSignedByte(value) || isUnsignedByte(value));
           });
  }

  Schedule common(StringRef name, TileLayoutAttr layout, double groupsOfUnit,
                  int32_t shortestSide = 12) {
    LaunchAlgebra &algebra = source.algebra();
    Schedule schedule{.name = name,
                      .sides = sides,
                      .layout = layout,
                      .buffers = 2,
                      .coalesces = true};
    ExprAttr groups = source.extentOf(source.axesBeside(sides[0], sides[1]));
    for (unsigned side : {0, 1}) {
      ExprAttr extent = source.extentOf(sides[side]);
      ExprAttr size = sizeOf(layout, side);
      groups = algebra.mul(groups, divideUp(algebra, extent, size));
      schedule.advice.push_back(
          atLeast(algebra, extent,
                  groupsOfUnit > 1 ? size.getFirst() * 3 / 4 : shortestSide));
    }
    schedule.advice.push_back(algebra.lessEqual(
        perComputeUnit(algebra, static_cast<int64_t>(groupsOfUnit * 100)),
        algebra.mul(groups, algebra.constant(100))));
    for (const LoopSplit &split : loops) {
      addAssumptions(schedule.guard, split.guard);
      if (split.iterations)
        schedule.advice.push_back(atLeast(algebra, split.iterations, 4));
    }
    return schedule;
  }

  TileLayoutAttr square(std::array<int32_t, 2> run,
                        std::array<int32_t, 2> lanes, int32_t strip) {
    ExprAttr threads = source.algebra().constant(threadsOfSide);
    return layoutOf(threads, threads, run,
                    {lanes[0] / run[0], lanes[1] / run[1]}, strip);
  }

  void add(SmallVectorImpl<Schedule> &schedules, StringRef name,
           std::array<int32_t, 2> lanes, const Target &target,
           double groupsOfUnit) {
    int32_t run = 4;
    for (Value value : loops.front().staged)
      run =
          std::min(run, static_cast<int32_t>(16 / byteSizeOf(value.getType())));
    Schedule schedule = common(
        name,
        square({std::min(run, lanes[0]), std::min(run, lanes[1])}, lanes, 8),
        groupsOfUnit);
    schedule.registers = target.registers;
    schedule.padding = 16;
    for (schedule.depth = 16;
         schedule.depth * std::min(lanes[0], lanes[1]) >= threadsOfSide;
         schedule.depth /= 2)
      if (localBytesOf(schedule, stagingOf(schedule), loops) <=
          target.localBytes) {
        schedule.unroll = static_cast<int32_t>(llvm::bit_floor<uint64_t>(
            std::clamp<int64_t>(maxBatchWeight / (std::max<int64_t>(weight, 2) *
                                                  lanes[0] * lanes[1]),
                                2, schedule.depth)));
        // Loads along the loop take an address for each of a thread's lines.
        if (lanes[0] * lanes[1] * carriedWords == target.registers / 2 &&
            llvm::none_of(loops.front().staged, [&](Value value) {
              return liesAlongItems(loops.front(), value);
            }))
          schedule.unroll = 2;
        return schedules.push_back(schedule);
      }
  }

  Schedule onMatrixUnit(const Target &target) {
    LaunchAlgebra &algebra = source.algebra();
    Schedule schedule = common("tensor", square({2, 1}, {8, 8}, 4), 0.05);
    schedule.usesMatrixUnit = schedule.aligned = true;
    schedule.depth = contractionDepth;
    schedule.registers = target.registers;
    auto requireMultiple = [&](ExprAttr value, int32_t run) {
      schedule.guard.push_back(algebra.equal(
          algebra.floorMod(value, algebra.constant(run)), algebra.constant(0)));
    };
    requireMultiple(loops.front().iterations, 4);
    requireMultiple(source.extentOf(sides[0]), 2);
    for (Value value : loops.front().staged)
      if (liesAlongItems(loops.front(), value))
        requireMultiple(source.extentOf(sides[sideOf(value)]), 4);
    return schedule;
  }

  /// Wider tiles need less bandwidth, where there are enough of them.
  SmallVector<Schedule> ofHalves(const HalfProduct &product,
                                 const Target &target) {
    constexpr int32_t fewestRows = 4;
    LaunchAlgebra &algebra = source.algebra();
    int64_t epilogue = 0;
    for (Operation &op : source.body())
      if (&op != loops.front().loop &&
          source.variation.of(&op) + 1 == 1U << source.rank())
        epilogue += weightOf(&op);
    SmallVector<Schedule> schedules;
    auto add = [&](StringRef name, int32_t columns, double groupsOfUnit,
                   bool aligned) {
      TileLayoutAttr layout =
          layoutOf(algebra.constant(4), algebra.constant(halfProductRows / 2),
                   {2, 1}, {columns / 8, 2});
      Schedule &schedule = schedules.emplace_back(
          common(name, layout, groupsOfUnit, fewestRows));
      schedule.usesMatrixUnit = schedule.multipliesHalves = true;
      schedule.aligned = aligned;
      schedule.depth = contractionDepth;
      // Two smaller groups share a compute unit, and fill each other's waits.
      schedule.overlapsProducts = columns > halfProductRows;
      schedule.registers =
          target.registers * (schedule.overlapsProducts ? 2 : 1);
      schedule.buffers = columns == halfProductRows ? 3 : 4;
      if (!aligned)
        return;
      addAssumptions(schedule.guard, product.alignment);
      schedule.guard.push_back(algebra.equal(
          algebra.floorMod(source.extentOf(sides[0]), algebra.constant(2)),
          algebra.constant(0)));
    };
    if (epilogue * 128 <= maxEpilogueWeight / 2)
      add("tensor_large", 256, /*groupsOfUnit=*/0.9, /*aligned=*/true);
    add("tensor", 128, /*groupsOfUnit=*/0.9, /*aligned=*/true);
    add("tensor_small", 64, /*groupsOfUnit=*/0, /*aligned=*/true);
    add("tensor_any", 64, /*groupsOfUnit=*/0, /*aligned=*/false);
    return schedules;
  }

  /// On a matrix unit a line holds one work-item's bytes, so a thread that
  /// loads along the work-items takes blocks of 4 by 4, and transposes them.
  TileLayoutAttr layoutOfStage(const Schedule &schedule, const Stage &stage) {
    LaunchAlgebra &algebra = source.algebra();
    std::array<int32_t, 2> size;
    size[stage.itemDimension()] =
        threadsOfSide * schedule.layout.getLanes(stage.side);
    size[stage.loopDimension()] = schedule.depth;
    std::array run{1, 1};
    if (schedule.usesMatrixUnit)
      run = {4, stage.alongItems ? 4 : 1};
    // Along the loop, a thread with few lines needs few addresses.
    int32_t width =
        stage.alongItems || schedule.usesMatrixUnit
            ? size[0] / run[0]
            : std::min(size[0], std::max(8, groupThreads / size[1]));
    int32_t height = groupThreads / width;
    return layoutOf(algebra.constant(width), algebra.constant(height), run,
                    {size[0] / run[0] / width, size[1] / run[1] / height},
                    run[1] > 1 ? 4 : 0);
  }

  Staging stagingOf(const Schedule &schedule) {
    Staging staging{.items = schedule.layout,
                    .chunk = source.algebra().constant(schedule.depth),
                    .linesAreItems = schedule.usesMatrixUnit,
                    .maxLines = schedule.depth};
    for (unsigned side : {0, 1}) {
      staging.sizes[side] = sizeOf(schedule.layout, side);
      staging.maxPoints[side] = staging.sizes[side].getFirst() * schedule.depth;
    }
    for (const LoopSplit &split : loops) {
      SmallVector<Stage, 2> &stages = staging.stages.emplace_back();
      if (schedule.multipliesHalves)
        continue;
      for (Value value : split.staged) {
        Stage &stage = stages.emplace_back(
            Stage{.side = sideOf(value),
                  .alongItems = liesAlongItems(split, value),
                  .values = {value}});
        stage.layout = layoutOfStage(schedule, stage);
      }
    }
    return staging;
  }

  std::array<Side, 2> sides;
  SmallVector<LoopSplit, 1> loops;
  /// Of one work-item's iteration.
  int64_t weight = 0;
  int32_t carriedWords = 0;
};

} // namespace

FamilyPointer findProduct(const Domain &domain) {
  std::unique_ptr<Domain> exposed = domain.extents.size() > 1
                                        ? exposeLoops(domain, LoopUse::Product)
                                        : nullptr;
  if (!exposed)
    return nullptr;
  auto family = std::make_unique<Product>(std::move(exposed));
  return family->chooseSides() ? std::move(family) : nullptr;
}

} // namespace mlir::jtg
