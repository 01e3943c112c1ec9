#include "passes/schedule/families/Blocks.h"

#include "dialects/utils/PrivateMemory.h"
#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/peephole/Families.h"
#include "passes/schedule/source/Cost.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::jtg {

/// Past these, registers and compile time cost more than lanes save.
static constexpr int64_t maxBlockSize = 2000;
static constexpr int64_t maxTiledSize = 1400;
/// Most of the indexing of a wide block folds away.
static constexpr int64_t maxStencilSize = 3600;
static constexpr int64_t maxBlockPrivateBytes = 64;

/// Lanes must agree on the length of each loop, and data must not decide
/// whether they enter it: they would all wait for the slowest.
static bool loopsSuitLanes(Source &source) {
  bool suits = !contains<scf::WhileOp>(source.kernel());
  source.kernel().walk([&](scf::ForOp loop) {
    suits &= source.variation.of(loop->getOperands().take_front(3)) == 0;
    for (auto branch = loop->getParentOfType<scf::IfOp>(); branch;
         branch = branch->getParentOfType<scf::IfOp>())
      suits &= source.variation.of(branch.getCondition()) == 0 ||
               !dependsOn(branch.getCondition(), [](Operation *op) {
                 return isa<LoadOp, MaskedLoadOp>(op);
               });
  });
  return suits;
}

/// Whether work-items of neighbouring rows load some of the same elements. With
/// masks, sharing those costs more than it saves.
static bool isPlainStencil(Source &source) {
  SmallVector<BufferAccess> accesses = source.accessesIn();
  return llvm::any_of(accesses, [&](const BufferAccess &access) {
    return llvm::count_if(accesses, [&](const BufferAccess &other) {
             return other.op->getBlock() == &source.body() && !other.writes &&
                    other.array == access.array &&
                    source.distanceOf(other, 0) == other.bytes &&
                    (source.variation.of(other.index) & 2) != 0;
           }) > 3;
  });
}

/// Whether a work-item loads all the fields of a record, some of which then fit
/// one access.
static bool loadsRecords(Source &source) {
  SmallVector<BufferAccess> accesses = source.accessesIn();
  return llvm::any_of(accesses, [&](const BufferAccess &access) {
    int64_t distance = source.distanceOf(access, 0);
    int64_t fields = llvm::count_if(accesses, [&](const BufferAccess &other) {
      return other.op->getBlock() == &source.body() && !other.writes &&
             other.array == access.array &&
             source.distanceOf(other, 0) == distance;
    });
    return distance > 0 && distance % (2 * access.bytes) == 0 &&
           fields * access.bytes >= distance &&
           isPrimitive(elementTypeOf(access.array.getType()));
  });
}

/// Whether it has loops, and neighbours in a row load no neighbours in them.
static bool gainsLittleFromRuns(Source &source) {
  return contains<scf::ForOp>(source.kernel()) &&
         llvm::none_of(source.accessesIn(), [&](const BufferAccess &access) {
           return runsOf(access.op) > 1 &&
                  source.distanceOf(access, 0) == access.bytes;
         });
}

static Schedule blockOf(Source &source, StringRef name, int32_t columns,
                        int32_t rows, int64_t maxSize) {
  while (rows > 1 && sizeOfBlock(source, columns, rows) > maxSize)
    rows /= 2;
  LaunchAlgebra &algebra = source.algebra();
  Schedule schedule{.name = name,
                    .layout = layoutOf(algebra.constant(1), algebra.constant(1),
                                       {columns, rows}, {1, 1}),
                    .aligned = columns > 1};
  // Threads that loop for long must be many enough to hide each other's waits.
  bool loops = contains<scf::ForOp>(source.kernel());
  if (loops || rows > 1)
    schedule.advice = {algebra.lessEqual(
        perComputeUnit(algebra, int64_t{columns} * rows * (loops ? 384 : 128)),
        source.extentOf(source.axesBeside({})))};
  if (rows > 1)
    schedule.advice.push_back(
        atLeast(algebra, source.domain->extents[1], rows));
  return schedule;
}

SmallVector<Schedule> planBlocks(Source &source, const Target &target) {
  if (privateBytesOf(source.kernel()) > maxBlockPrivateBytes ||
      !loopsSuitLanes(source))
    return {};
  std::optional<StringRef> wish = source.kernel().getVectorization();
  double toBeat = worthwhileShare * costOfBlock(source, 1, 1);
  int64_t widest = 0;
  for (const BufferAccess &access : source.accessesIn())
    if (int64_t distance = source.distanceOf(access, 0);
        distance > 0 && distance <= 8 * access.bytes)
      widest = std::max(widest, access.bytes);

  SmallVector<Schedule> schedules;
  for (auto columns = static_cast<int32_t>(
           widest == 0 || wish == "avoid" ? 0
                                          : target.globalAccessBytes / widest);
       columns > 1 && schedules.empty(); columns /= 2)
    if (sizeOfBlock(source, columns, 1) <= maxBlockSize &&
        (wish == "prefer" || costOfBlock(source, columns, 1) < toBeat))
      schedules.push_back(blockOf(
          source, "wide", columns,
          columns <= 4 && isPlainStencil(source) ? 2 : 1, maxStencilSize));
  if (schedules.empty() && wish != "avoid" && source.rank() == 1 &&
      sizeOfBlock(source, 1, 1) <= maxBlockSize && loadsRecords(source)) {
    schedules.push_back(blockOf(source, "wide", 1, 1, maxBlockSize));
    schedules.back().aligned = true;
  }
  if (source.rank() == 1)
    return schedules;
  Schedule tiled =
      blockOf(source, "tiled", 1, contains<scf::ForOp>(source.kernel()) ? 8 : 4,
              maxTiledSize);
  double cost = costOfBlock(source, 1, tiled.layout.getLanes());
  if (cost >= toBeat)
    return schedules;
  if (!schedules.empty() && wish != "prefer" && gainsLittleFromRuns(source) &&
      cost < costOfBlock(source, schedules.front().layout.getLanes(0),
                         schedules.front().layout.getLanes(1)))
    schedules.clear();
  schedules.push_back(tiled);
  return schedules;
}

std::array<ExprAttr, 3> countBlocks(Source &source, const Schedule &schedule) {
  LaunchAlgebra &algebra = source.algebra();
  std::array<ExprAttr, 3> counts;
  for (unsigned axis = 0; axis < 3; ++axis)
    counts[axis] =
        axis >= source.rank()
            ? algebra.constant(1)
            : divideUp(algebra, source.domain->extents[axis],
                       algebra.constant(
                           axis < 2 ? schedule.layout.getLanes(axis) : 1));
  return counts;
}

/// An array is owned if its indices are all a constant apart: what differs by
/// more then belongs to other work-items, which do not race.
static void markOwnedArrays(EntryBuilder &b) {
  llvm::MapVector<Value, SmallVector<Polynomial>> forms;
  DenseSet<Value> inLoops;
  for (const BufferAccess &access : b.source.accessesIn()) {
    forms[access.array].push_back(b.source.indices.formOf(access.index));
    if (runsOf(access.op) > 1)
      inLoops.insert(access.array);
  }
  for (auto &[array, each] : forms)
    if (!inLoops.contains(array) &&
        llvm::all_of(each, [&](const Polynomial &form) {
          return (form - each.front()).asConstant();
        }))
      markOwned(b, cast<BlockArgument>(array), each.front());
}

void writeBlock(EntryBuilder &b, const Schedule &schedule,
                std::array<Value, 3> place) {
  Source &source = b.source;
  source.kernel().walk([&](Operation *op) {
    bool testsScalar =
        isa<arith::CmpIOp>(op) && llvm::any_of(op->getOperands(), asParameter);
    if ((testsScalar || isa<arith::RemSIOp, arith::MinSIOp>(op)) &&
        llvm::any_of(op->getOperands(), [](Value operand) {
          return operand.getDefiningOp<GlobalIdOp>();
        }))
      op->setAttr(innerLimitAttribute, b.getUnitAttr());
  });
  SmallVector<Window, 3> windows;
  for (unsigned axis = 0; axis < source.rank(); ++axis)
    windows.push_back(b.windowAt(
        {axis},
        b.mulExact(place[axis],
                   b.i32(axis < 2 ? schedule.layout.getLanes(axis) : 1))));
  auto limit = [&](unsigned axis) {
    return schedule.layout.getLanes(axis) > 1 ? windows[axis].limit
                                              : b.i32(noLimit);
  };
  b.map(schedule.layout, Edges::Peeled, {limit(0), limit(1)},
        [&](TilePoint &point) {
          for (auto [axis, window] : llvm::enumerate(windows))
            point.place(window, axis < 2 ? point.coordinate(axis) : b.i32(0));
          for (Operation &op : source.body().without_terminator())
            point.copy(&op);
          return SmallVector<Value>();
        });
  markOwnedArrays(b);
  if (schedule.layout.getLanes() > 1 &&
      allows(source.kernel(), "loop-vectorization"))
    b.entry.walk(
        [&](TileMapOp map) { unrollInnerLoops(map, schedule.aligned); });
}

namespace {

class Blocks final : public ScheduleFamily {
public:
  using ScheduleFamily::ScheduleFamily;

  SmallVector<Schedule> plan(const Target &target) override {
    return planBlocks(source, target);
  }

  void write(EntryBuilder &b, const Schedule &schedule) override {
    b.setThreads(countBlocks(source, schedule));
    std::array<Value, 3> place;
    for (unsigned axis = 0; axis < source.rank(); ++axis)
      place[axis] = ThreadIdOp::create(b, axis);
    writeBlock(b, schedule, place);
  }

  std::string describe(const Schedule &schedule) const override {
    return llvm::formatv("a thread runs a block of {0} by {1} work-items",
                         schedule.layout.getLanes(0),
                         schedule.layout.getLanes(1));
  }
};

} // namespace

FamilyPointer findBlocks(const Domain &domain) {
  auto copy = std::make_unique<Domain>(domain);
  unrollShortLoops(*copy, /*mostAtTop=*/32);
  return std::make_unique<Blocks>(std::move(copy));
}

} // namespace mlir::jtg
