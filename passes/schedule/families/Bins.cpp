// Atomics on a few elements go to registers or to local memory first.
//
// A few groups fill the device, and each runs many blocks of work-items. An
// update of an element that the launch fixes goes to a register. Any other goes
// to one of several copies of its array in local memory. At its end, a group
// sums the copies and applies each total once.

#include "dialects/utils/ValueFlow.h"
#include "passes/schedule/families/Blocks.h"
#include "passes/schedule/source/Cost.h"
#include "passes/utils/Hazards.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::jtg {

/// With more, too few groups would fit a compute unit.
static constexpr int64_t binBytes = 32 << 10;
static constexpr int64_t groupsOfUnit = 6;
/// One for each bank.
static constexpr int64_t maxCopies = 32;
static constexpr size_t maxBinSets = 16;
/// Llvmpipe 22.3 ends a thread that loops for long.
static constexpr int64_t maxBlocksOfThread = 1024;
/// On an atomic of the source: the position of its set.
static constexpr StringLiteral binSetAttribute = "jtg.bins";

static AtomicKind mergeKindOf(AtomicOp atomic) {
  return atomic.getKind() == AtomicKind::Sub ? AtomicKind::Add
                                             : atomic.getKind();
}

namespace {

/// The elements of one array that a group sums by itself.
struct BinSet {
  BlockArgument array;
  AtomicKind kind;
  /// The one element, or null for all below `count`.
  ExprAttr element;
  ExprAttr count;
  int64_t capacity = maxCopies;

  Type type() const { return elementTypeOf(array.getType()); }
  bool addsFloats() const {
    return kind == AtomicKind::Add && isa<FloatType>(type());
  }
};

/// Writes the code of one set, in one dispatch.
class BinWriter {
public:
  BinWriter(EntryBuilder &b, const BinSet &set)
      : b(b), set(set), rank(LocalIdOp::create(b, 0)),
        count(b.launchValue(set.count)),
        identity(identityOf(b, set.kind, set.type())) {}

  void clear() {
    LaunchAlgebra &algebra = b.source.algebra();
    bins = allocateAtTop(b, set.type(), Space::Local, set.capacity);
    copies = b.launchValue(powerOfTwoIn(
        algebra, algebra.floorDiv(algebra.constant(set.capacity), set.count), 1,
        maxCopies));
    b.repeat(rank, b.mulExact(count, copies), b.i32(groupThreads),
             [&](Value place) { b.store(identity, bins, place); });
    if (!set.element)
      return;
    own = allocateAtTop(b, set.type(), Space::Private, 1);
    b.store(identity, own, b.i32(0));
  }

  void redirect(AtomicOp atomic) {
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPoint(atomic);
    Value operand = atomic.getValue();
    if (atomic.getKind() == AtomicKind::Sub)
      operand = isa<FloatType>(set.type())
                    ? arith::NegFOp::create(b, operand).getResult()
                    : b.sub(b.zero(set.type()), operand);
    update(operand, own ? own : bins,
           own ? b.i32(0) : placeOf(atomic.getIndex(), rank));
    atomic.erase();
  }

  void flushRegister() {
    if (own)
      update(b.load(own, b.i32(0)), bins, placeOf(b.i32(0), rank));
  }

  /// Each thread starts at another copy, and so at another bank.
  void forEachTotal(function_ref<void(Value bin, Value total)> use) {
    b.repeat(rank, count, b.i32(groupThreads), [&](Value bin) {
      use(bin, sum(b.i32(0), copies, 1, [&](Value copy) {
            return b.load(bins, placeOf(bin, b.add(copy, rank)));
          }));
    });
  }

  /// A bin that nothing changed may lie past the array's end.
  void apply(Value bin, Value total) {
    Type bits = b.getIntegerType(8 * byteSizeOf(set.type()));
    Value now = b.createOrFold<arith::BitcastOp>(bits, total);
    b.when(b.compare(now, Predicate::ne,
                     b.createOrFold<arith::BitcastOp>(bits, identity)),
           [&] {
             update(total, b.parameter(set.array),
                    set.element ? b.launchValue(set.element) : bin);
           });
  }

  void leaveInScratch(unsigned position) {
    Value row = b.mulExact(GroupIdOp::create(b, 0), count);
    Value totals = scratch(position);
    forEachTotal([&](Value bin, Value total) {
      b.store(total, totals, b.addExact(row, bin));
    });
  }

  /// A group of the second dispatch takes a few bins, and its threads share out
  /// the groups of the first.
  static constexpr int32_t binsOfGroup = 8;
  void mergeScratch(unsigned position, Value groups) {
    constexpr int32_t shares = groupThreads / binsOfGroup;
    Value parts = allocateAtTop(b, set.type(), Space::Local, groupThreads);
    Value totals = scratch(position);
    std::array place = b.split(rank, b.i32(binsOfGroup));
    Value bin = b.addExact(
        b.mulExact(GroupIdOp::create(b, 0), b.i32(binsOfGroup)), place[0]);
    Value exists = b.compare(bin, Predicate::slt, count);
    b.store(sum(place[1], b.select(exists, groups, b.i32(0)), shares,
                [&](Value group) {
                  return b.load(totals,
                                b.addExact(b.mulExact(group, count), bin));
                }),
            parts, rank);
    BarrierOp::create(b);
    b.when(b.both(exists, b.compare(place[1], Predicate::eq, b.i32(0))), [&] {
      apply(bin, sum(rank, b.i32(groupThreads), binsOfGroup,
                     [&](Value part) { return b.load(parts, part); }));
    });
  }

private:
  Value scratch(unsigned position) {
    return ScratchOp::create(b, PointerType::get(set.type(), Space::Global),
                             position);
  }

  Value placeOf(Value bin, Value copy) {
    Value first = b.mulExact(bin, copies);
    return b.addExact(first, b.both(copy, b.sub(copies, b.i32(1))));
  }

  void update(Value operand, Value memory, Value index) {
    AtomicOp::create(b, set.kind, operand, memory, index, /*unchecked=*/true);
  }

  Value sum(Value from, Value to, int32_t step,
            function_ref<Value(Value)> termAt) {
    return b.loop(from, to, b.i32(step), identity,
                  [&](Value counter, ValueRange sofar) {
                    return SmallVector<Value>{
                        combine(b, set.kind, sofar[0], termAt(counter))};
                  })[0];
  }

  EntryBuilder &b;
  const BinSet &set;
  Value rank;
  Value count;
  Value identity;
  Value bins;
  Value copies;
  /// The thread's own total, for a single element.
  Value own;
};

class Bins final : public ScheduleFamily {
public:
  using ScheduleFamily::ScheduleFamily;

  bool findSets() {
    llvm::MapVector<Value, SmallVector<BufferAccess>> byArray;
    for (const BufferAccess &access : source.accessesIn())
      byArray[access.array].push_back(access);
    for (const SmallVector<BufferAccess> &accesses : byArray.values())
      if (mayRegroup(accesses))
        addSets(accesses);
    if (sets.empty() || sets.size() > maxBinSets)
      return false;

    int64_t room = binBytes;
    int64_t arrays = 0;
    for (const BinSet &set : sets) {
      room -= set.element ? set.capacity * byteSizeOf(set.type()) : 0;
      arrays += !set.element;
    }
    for (BinSet &set : sets)
      if (!set.element)
        set.capacity = room / arrays / byteSizeOf(set.type());
    return true;
  }

  SmallVector<Schedule> plan(const Target &target) override {
    LaunchAlgebra &algebra = source.algebra();
    SmallVector<Schedule> schedules = planBlocks(source, target);
    if (schedules.empty() || (schedules.back().aligned && source.rank() > 1))
      schedules.push_back(
          {.layout = layoutOf(algebra.constant(1), algebra.constant(1), {1, 1},
                              {1, 1})});
    ExprAttr items = source.extentOf(source.axesBeside({}));
    // A work-item with a loop may update many.
    int64_t itemsOfBin = contains<LoopLikeOpInterface>(source.kernel()) ? 1 : 8;
    for (Schedule &schedule : schedules) {
      schedule.name = &schedule == schedules.begin() ? "binned" : "binned_any";
      schedule.guard = {algebra.lessEqual(items, algebra.constant(1 << 30))};
      schedule.advice = {atLeast(algebra, items, itemsOfBin * groupThreads)};
      for (const BinSet &set : sets) {
        schedule.guard.push_back(
            algebra.lessEqual(set.count, algebra.constant(set.capacity)));
        schedule.advice.push_back(algebra.lessEqual(
            algebra.mul(set.count, algebra.constant(itemsOfBin)), items));
        schedule.mergesLater |=
            set.addsFloats() && !target.addsFloatsAtomically;
      }
    }
    return schedules;
  }

  void write(EntryBuilder &b, const Schedule &schedule) override {
    std::array counts = countBlocks(source, schedule);
    ExprAttr blocks = product(product(counts[0], counts[1]), counts[2]);
    ExprAttr groups = groupsFor(blocks);
    ExprAttr threads = launchGroups(b, groups);

    std::deque<BinWriter> writers;
    for (const BinSet &set : sets)
      writers.emplace_back(b, set).clear();
    BarrierOp::create(b);
    Value first = b.mulExact(GroupIdOp::create(b, 0), b.i32(groupThreads));
    first = b.addExact(first, LocalIdOp::create(b, 0));
    Value end = b.launchValue(blocks);
    b.repeat(first, end, b.launchValue(threads), [&](Value block) {
      std::array<Value, 3> place;
      for (unsigned axis = 0; axis + 1 < source.rank(); ++axis) {
        Value count = b.launchValue(counts[axis]);
        place[axis] = b.createOrFold<arith::RemSIOp>(block, count);
        block = b.createOrFold<arith::DivSIOp>(block, count);
      }
      place[source.rank() - 1] = block;
      writeBlock(b, schedule, place);
    });
    b.entry.walk([&](AtomicOp atomic) {
      if (auto position = atomic->getAttrOfType<IntegerAttr>(binSetAttribute))
        writers[position.getInt()].redirect(atomic);
    });
    for (BinWriter &writer : writers)
      writer.flushRegister();
    BarrierOp::create(b);

    SmallVector<const BinSet *> left;
    for (auto [set, writer] : llvm::zip_equal(sets, writers))
      if (schedule.mergesLater && set.addsFloats()) {
        writer.leaveInScratch(left.size());
        left.push_back(&set);
      } else {
        writer.forEachTotal(
            [&](Value bin, Value total) { writer.apply(bin, total); });
      }
    if (!left.empty())
      writeMerge(b, left, groups);
  }

  std::string describe(const Schedule &schedule) const override {
    return std::string("each group sums its atomics first") +
           (schedule.mergesLater ? ", and a second dispatch merges the sums"
                                 : "");
  }

private:
  /// Where a plain update may be one work-item's alone, Java fixes how its
  /// floats are grouped.
  bool mayRegroup(ArrayRef<BufferAccess> accesses) {
    auto first = dyn_cast<AtomicOp>(accesses.front().op);
    return llvm::all_of(
               accesses,
               [&](const BufferAccess &access) {
                 auto atomic = dyn_cast<AtomicOp>(access.op);
                 return atomic && atomic->use_empty() &&
                        atomic.getMemory() == access.array &&
                        atomic.getKind() != AtomicKind::Exchange &&
                        mergeKindOf(atomic) == mergeKindOf(first) &&
                        !(atomic->hasAttr(impliedAttribute) &&
                          isa<FloatType>(atomic.getType()) &&
                          mergeKindOf(atomic) == AtomicKind::Add &&
                          (accesses.size() > 1 || runsOf(atomic) > 1) &&
                          !fixedIndexOf(access));
               }) &&
           llvm::all_of(accesses.front().array.getUsers(),
                        llvm::IsaPred<AtomicOp, LengthOp>);
  }

  ExprAttr fixedIndexOf(const BufferAccess &access) {
    return source.indices.toLaunchExpr(source.indices.formOf(access.index));
  }

  void addSets(ArrayRef<BufferAccess> accesses) {
    LaunchAlgebra &algebra = source.algebra();
    RangeAnalysis ranges = source.domain->ranges();
    BlockArgument array = accesses.front().array;
    int64_t highest = 0;
    bool areFixed = true;
    for (const BufferAccess &access : accesses) {
      Range range = ranges.rangeOf(access.index, access.op->getBlock());
      highest = std::max<int64_t>(
          highest,
          range.assumptions.empty()
              ? LaunchAlgebra::constantOf(range.high).value_or(INT32_MAX)
              : INT32_MAX);
      areFixed &= fixedIndexOf(access) != nullptr;
    }
    ExprAttr count = algebra.max(
        algebra.min(algebra.leaf(ExprKind::Length, array.getArgNumber()),
                    algebra.constant(highest + 1)),
        algebra.constant(1));
    for (const BufferAccess &access : accesses) {
      BinSet set{array, mergeKindOf(cast<AtomicOp>(access.op)),
                 areFixed ? fixedIndexOf(access) : nullptr,
                 areFixed ? algebra.constant(1) : count};
      size_t position = llvm::find_if(sets,
                                      [&](const BinSet &other) {
                                        return other.array == array &&
                                               other.element == set.element;
                                      }) -
                        sets.begin();
      if (position == sets.size())
        sets.push_back(set);
      access.op->setAttr(binSetAttribute, Builder(access.op).getI32IntegerAttr(
                                              static_cast<int32_t>(position)));
    }
  }

  static ExprAttr product(ExprAttr a, ExprAttr b) {
    return LaunchAlgebra::constantOf(b) == 1
               ? a
               : ExprAttr::get(ExprKind::Mul, a, b);
  }

  ExprAttr groupsFor(ExprAttr blocks) {
    LaunchAlgebra &algebra = source.algebra();
    auto needed = [&](int64_t blocksOfThread) {
      return divideUp(algebra, blocks,
                      algebra.constant(groupThreads * blocksOfThread));
    };
    return ExprAttr::get(
        ExprKind::Max, needed(maxBlocksOfThread),
        ExprAttr::get(
            ExprKind::Min, perComputeUnit(algebra, groupsOfUnit),
            needed(contains<LoopLikeOpInterface>(source.kernel()) ? 1 : 4)));
  }

  ExprAttr launchGroups(EntryBuilder &b, ExprAttr groups) {
    ExprAttr one = source.algebra().constant(1);
    ExprAttr threads = product(groups, source.algebra().constant(groupThreads));
    b.setThreads({threads, one, one});
    b.entry.setLocalSize(ArrayRef{groupThreads, 1, 1});
    return threads;
  }

  /// Without an atomic add of floats, groups that all retry one element would
  /// take longer than the rest.
  void writeMerge(EntryBuilder &b, ArrayRef<const BinSet *> left,
                  ExprAttr groups) {
    LaunchAlgebra &algebra = source.algebra();
    SmallVector<Attribute> sizes;
    ExprAttr most = algebra.constant(1);
    for (const BinSet *set : left) {
      sizes.push_back(product(
          groups,
          algebra.mul(set->count, algebra.constant(byteSizeOf(set->type())))));
      most = algebra.max(most, set->count);
    }
    b.entry.setScratchAttr(b.getArrayAttr(sizes));
    b.startNextDispatch();
    launchGroups(
        b, divideUp(algebra, most, algebra.constant(BinWriter::binsOfGroup)));
    for (auto [position, set] : llvm::enumerate(left))
      BinWriter(b, *set).mergeScratch(position, b.launchValue(groups));
  }

  SmallVector<BinSet> sets;
};

} // namespace

FamilyPointer findBins(const Domain &domain) {
  if (!contains<AtomicOp>(domain.kernel()))
    return nullptr;
  auto copy = std::make_unique<Domain>(domain);
  unrollShortLoops(*copy, /*mostAtTop=*/32);
  auto family = std::make_unique<Bins>(std::move(copy));
  return family->findSets() ? std::move(family) : nullptr;
}

} // namespace mlir::jtg
