#include "passes/Passes.h"
#include "passes/analysis/integers/LaunchAlgebra.h"
#include "passes/tiles/LockStep.h"
#include "passes/tiles/Masks.h"
#include "passes/tiles/Tiles.h"
#include "passes/utils/UnitAccess.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_DISTRIBUTETILESPASS
#include "passes/Passes.h.inc"

/// Each lane's update was one op so far, which kept the lanes' apart.
static void lowerAtomicsOn(AllocOp memory) {
  auto type = dyn_cast<PointerType>(memory.getType());
  SmallVector<Operation *> users(memory->getUsers());
  if (!type || llvm::none_of(users, llvm::IsaPred<AtomicOp>))
    return;
  CodeBuilder b(memory);
  if (type.getSpace() == Space::Private) {
    for (Operation *user : users) {
      auto update = dyn_cast<AtomicOp>(user);
      if (!update)
        continue;
      b.setInsertionPoint(update);
      Value old = b.load(memory, update.getIndex());
      b.store(combine(b, update.getKind(), old, update.getValue()), memory,
              update.getIndex());
      update.replaceAllUsesWith(old);
      update.erase();
    }
    return;
  }
  Type unit = b.getIntegerType(type.getElementType().getIntOrFloatBitWidth());
  Value units = AllocOp::create(b, PointerType::get(unit, Space::Local),
                                memory.getLength());
  for (Operation *user : users) {
    auto access = cast<AccessOpInterface>(user);
    b.setInsertionPoint(user);
    user->replaceAllUsesWith(accessUnits(b, access, units, access.getIndex()));
    user->erase();
  }
}

namespace {

/// The points of a tile that are this thread's.
class Placement {
public:
  Placement(CodeBuilder &b, TileLayoutAttr layout) : b(b), layout(layout) {
    if (LaunchAlgebra::constantOf(layout.getWidth()) == 1 &&
        LaunchAlgebra::constantOf(layout.getHeight()) == 1) {
      thread = {b.i32(0), b.i32(0)};
      return;
    }
    Value rank = LocalIdOp::create(b, 0);
    Value width = b.launchValue(layout.getWidth());
    if (layout.getStrip() == 0) {
      thread = b.split(rank, width);
      return;
    }
    Value strip = b.i32(layout.getStrip());
    auto [inSubgroup, subgroup] = b.split(rank, b.i32(subgroupRanks));
    std::array inner = b.split(inSubgroup, strip);
    std::array outer = b.split(subgroup, b.split(width, strip)[1]);
    thread = {b.addExact(b.mulExact(outer[0], strip), inner[0]),
              b.addExact(b.mulExact(outer[1],
                                    b.i32(subgroupRanks / layout.getStrip())),
                         inner[1])};
  }

  Value coordinate(unsigned dimension, Value lane) {
    Value run = b.i32(layout.getRun()[dimension]);
    auto [inRun, repeat] = layout.getRepeats()[dimension] == 1
                               ? std::array{lane, b.i32(0)}
                               : b.split(lane, run);
    Value period = b.mulExact(b.launchValue(layout.getThreads(dimension)), run);
    return b.addExact(b.mulExact(thread[dimension], run),
                      b.addExact(b.mulExact(repeat, period), inRun));
  }
  Value coordinate(unsigned dimension, int32_t lane) {
    return coordinate(dimension, b.i32(lane));
  }

private:
  CodeBuilder &b;
  TileLayoutAttr layout;
  std::array<Value, 2> thread;
};

class MapLowering {
public:
  MapLowering(TileMapOp map, SmallVector<Lanes> inputs)
      : map(map), layout(map.getLayout()), inputs(std::move(inputs)), b(map),
        place(b, layout) {}

  SmallVector<Lanes> run() {
    // A branch would keep the loads of neighbouring maps from overlapping.
    bool isClamped = map.getEdges() == Edges::MaskedRuns && onlyReads();
    if (layout.getLanes() == 1 && !isClamped)
      return llvm::map_to_vector(
          runOneLane(b.i32(0),
                     [&](unsigned input) { return inputs[input].front(); }),
          [](Value result) { return Lanes{result}; });
    if (map.getEdges() == Edges::Looped)
      return runInLoop();
    if (map.getEdges() != Edges::Peeled) {
      auto lanesAlong =
          onlyReads() ? &MapLowering::clampedAxis : &MapLowering::maskedAxis;
      return runInLockStep(b, *map.getBody(),
                           {(this->*lanesAlong)(0), (this->*lanesAlong)(1)},
                           inputs);
    }

    auto last = [&](unsigned dimension) {
      return isInside(
          dimension,
          place.coordinate(dimension, layout.getLanes(dimension) - 1));
    };
    Value first = last(0);
    auto whole =
        scf::IfOp::create(b, b.both(first, last(1)), /*withElseRegion=*/true);
    b.inside(whole.elseBlock(), [&] { runInLoop(); });
    b.inside(whole.thenBlock(), [&] {
      runInLockStep(b, *map.getBody(), {wholeAxis(0), wholeAxis(1)}, inputs);
    });
    return {};
  }

private:
  bool isLimited(unsigned dimension) {
    return getConstantIntValue(map->getOperand(dimension)) != noLimit;
  }

  Value isInside(unsigned dimension, Value coordinate) {
    return isLimited(dimension) ? b.compare(coordinate, Predicate::slt,
                                            map->getOperand(dimension))
                                : b.boolean(true);
  }

  bool onlyReads() {
    auto visit = [](Operation *op) {
      std::optional<ElementAccess> access = ElementAccess::of(op);
      bool reads = access ? !access->isStore() && !isOwned(access->memory)
                          : op->getNumRegions() > 0 || isMemoryEffectFree(op);
      return reads ? WalkResult::advance() : WalkResult::interrupt();
    };
    return !map.walk(visit).wasInterrupted();
  }

  /// How many neighbouring lanes are all on or all off.
  int32_t runOf(unsigned dimension) {
    return map.getEdges() == Edges::MaskedRuns ? layout.getRun()[dimension] : 1;
  }

  LaneAxis wholeAxis(unsigned dimension) {
    LaneAxis lanes;
    for (int32_t lane = 0; lane < layout.getLanes(dimension); ++lane)
      lanes.coordinates.push_back(place.coordinate(dimension, lane));
    return lanes;
  }

  LaneAxis maskedAxis(unsigned dimension) {
    LaneAxis lanes = wholeAxis(dimension);
    if (isLimited(dimension))
      for (auto [lane, coordinate] : llvm::enumerate(lanes.coordinates))
        lanes.masks.push_back(lane % runOf(dimension) == 0
                                  ? isInside(dimension, coordinate)
                                  : lanes.masks.back());
    return lanes;
  }

  /// A lane that only reads needs no mask: it repeats the last point instead.
  LaneAxis clampedAxis(unsigned dimension) {
    LaneAxis lanes = wholeAxis(dimension);
    if (!isLimited(dimension))
      return lanes;
    Value run = b.i32(runOf(dimension));
    Value last = b.sub(b.split(map->getOperand(dimension), run)[1], b.i32(1));
    Value start;
    for (auto [lane, coordinate] : llvm::enumerate(lanes.coordinates)) {
      auto inRun = static_cast<int64_t>(lane) % runOf(dimension);
      if (inRun == 0)
        start = b.mulExact(b.min(b.split(coordinate, run)[1], last), run);
      coordinate = b.addExact(start, b.i32(inRun));
    }
    return lanes;
  }

  SmallVector<Value> runOneLane(Value lane,
                                function_ref<Value(unsigned)> inputAt) {
    Block &body = *map.getBody();
    IRMapping mapping;
    Value inside = b.boolean(true);
    std::array parts = b.split(lane, b.i32(layout.getLanes(0)));
    for (unsigned dimension : {0, 1}) {
      Value coordinate = place.coordinate(dimension, parts[dimension]);
      mapping.map(body.getArgument(dimension), coordinate);
      inside = b.both(isInside(dimension, coordinate), inside);
    }
    ValueRange yielded = body.getTerminator()->getOperands();
    auto run = [&] {
      for (BlockArgument element : body.getArguments().drop_front(2))
        mapping.map(element, inputAt(element.getArgNumber() - 2));
      for (Operation &op : body.without_terminator())
        b.clone(op, mapping);
      return llvm::map_to_vector<6>(
          yielded, [&](Value value) { return mapping.lookupOrDefault(value); });
    };
    auto skip = [&] {
      return llvm::map_to_vector<6>(
          yielded, [&](Value value) { return b.zero(value.getType()); });
    };
    return b.choose(yielded.getTypes(), inside, run, skip).getResults();
  }

  /// Tiles pass through private arrays, which a loop can index.
  SmallVector<Lanes> runInLoop() {
    auto allocate = [&](Value tile) {
      return allocateAtTop(b, cast<TileType>(tile.getType()).getElementType(),
                           Space::Private, layout.getLanes());
    };
    auto given = llvm::map_to_vector(map.getInputs(), allocate);
    auto made = llvm::map_to_vector(map.getResults(), allocate);
    for (auto [array, lanes] : llvm::zip_equal(given, inputs))
      for (auto [lane, element] : llvm::enumerate(lanes))
        storeWord(b, element, array, b.i32(static_cast<int64_t>(lane)));
    b.repeat(b.i32(0), b.i32(layout.getLanes()), b.i32(1), [&](Value lane) {
      auto inputAt = [&](unsigned input) {
        return loadWord(b, inputs[input].front().getType(), given[input], lane);
      };
      for (auto [array, element] : llvm::zip(made, runOneLane(lane, inputAt)))
        storeWord(b, element, array, lane);
    });
    SmallVector<Lanes> results(made.size());
    for (auto [array, lanes, type] : llvm::zip_equal(
             made, results, map.getBody()->getTerminator()->getOperandTypes()))
      for (int32_t lane = 0; lane < layout.getLanes(); ++lane)
        lanes.push_back(loadWord(b, type, array, b.i32(lane)));
    return results;
  }

  TileMapOp map;
  TileLayoutAttr layout;
  SmallVector<Lanes> inputs;
  CodeBuilder b;
  Placement place;
};

class Distribution {
public:
  void run(Block &body) {
    visit(body);
    for (Operation *op : llvm::reverse(replaced)) {
      op->dropAllDefinedValueUses();
      op->erase();
    }
  }

private:
  void visit(Block &block) {
    for (Operation &op : llvm::make_early_inc_range(block))
      TypeSwitch<Operation *>(&op)
          .Case<TileMapOp, TileReduceOp, TileContractOp, HalfMmaOp, AwaitMmaOp,
                scf::ForOp>([&](auto typed) { lower(typed); })
          .Default([&](Operation *) { visitRegions(&op); });
  }

  void visitRegions(Operation *op) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        visit(block);
  }

  void lower(TileMapOp map) {
    auto inputs = llvm::map_to_vector(
        map.getInputs(), [&](Value tile) { return tiles.at(tile); });
    for (auto [tile, lanes] :
         llvm::zip(map.getResults(), MapLowering(map, inputs).run()))
      tiles[tile] = lanes;
    replaced.push_back(map);
  }

  void lower(TileReduceOp reduce) {
    CodeBuilder b(reduce);
    size_t columns = reduce.getSource().getType().getLayout().getLanes(0);
    Lanes result(reduce.getType().getLayout().getLanes());
    for (auto [lane, element] : llvm::enumerate(tiles.at(reduce.getSource()))) {
      Value &total =
          result[reduce.getDimension() == 0 ? lane / columns : lane % columns];
      bool isFirst = !total;
      total = isFirst ? element : combine(b, reduce.getKind(), total, element);
      // Only `fastMath` regroups floats, and their terms may well be products.
      if (auto sum = total.getDefiningOp<arith::AddFOp>(); sum && !isFirst)
        sum.setFastmath(arith::FastMathFlags::contract);
    }
    tiles[reduce] = result;
    replaced.push_back(reduce);
  }

  void lower(TileContractOp contract) {
    constexpr int32_t bytesOfRank = contractionDepth / 4;
    CodeBuilder b(contract);
    TileLayoutAttr layout = contract.getType().getLayout();
    Placement place(b, layout);
    auto [quarter, eighth] = b.split(
        b.split(LocalIdOp::create(b, 0), b.i32(subgroupRanks))[0], b.i32(4));
    Value start = b.addExact(contract.getOffset(),
                             b.mulExact(quarter, b.i32(bytesOfRank)));
    auto load = [&](Value tile, Value line) -> Value {
      return LoadOp::create(
          b, VectorType::get(bytesOfRank, b.getI8Type()), tile,
          b.addExact(start, b.mulExact(line, b.i32(contractionDepth))),
          /*unchecked=*/true);
    };
    SmallVector<Value> columns;
    Value firstOfBlock = b.both(place.coordinate(0, 0), b.i32(-8));
    for (int32_t lane = 0; lane < layout.getLanes(0); lane += 2) {
      Value further = b.sub(place.coordinate(0, lane), place.coordinate(0, 0));
      columns.push_back(load(contract.getColumns(),
                             b.add(b.add(firstOfBlock, eighth), further)));
    }
    Lanes sums = tiles.at(contract.getSums());
    Value *pair = sums.begin();
    for (int32_t lane = 0; lane < layout.getLanes(1); ++lane) {
      Value row = load(contract.getRows(), place.coordinate(1, lane));
      for (Value column : columns)
        pair = llvm::copy(MmaOp::create(b, b.getI32Type(), b.getI32Type(), row,
                                        column, pair[0], pair[1],
                                        contract.getUnsignedRows(),
                                        contract.getUnsignedColumns())
                              .getResults(),
                          pair);
    }
    tiles[contract] = sums;
    replaced.push_back(contract);
  }

  /// These take the lanes in place of their tile.
  template <typename Op>
  void lower(Op op) {
    SmallVector<Value> operands(op->getOperands().drop_back());
    SmallVector<Value> lanes = gather(op.getSums());
    llvm::append_range(operands, lanes);
    CodeBuilder b(op);
    scatter(clone(b, op, ValueRange(lanes).getTypes(), operands)->getResults(),
            op.getResults());
    replaced.push_back(op);
  }

  SmallVector<Value> gather(ValueRange all) {
    SmallVector<Value> lanes;
    for (Value tile : all)
      llvm::append_range(lanes, tiles.at(tile));
    return lanes;
  }

  void scatter(ValueRange lanes, ValueRange all) {
    for (Value tile : all) {
      int32_t count = cast<TileType>(tile.getType()).getLayout().getLanes();
      tiles[tile] = lanes.take_front(count);
      lanes = lanes.drop_front(count);
    }
  }

  /// A loop carries either tiles or none.
  void lower(scf::ForOp loop) {
    if (llvm::none_of(loop.getResultTypes(), llvm::IsaPred<TileType>))
      return visitRegions(loop);
    CodeBuilder b(loop);
    replaced.push_back(loop);
    auto moveBody = [&](Value counter, ValueRange carried) {
      loop.getInductionVar().replaceAllUsesWith(counter);
      scatter(carried, loop.getRegionIterArgs());
      auto &operations = loop.getBody()->getOperations();
      b.getBlock()->getOperations().splice(b.getInsertionPoint(), operations,
                                           operations.begin(),
                                           std::prev(operations.end()));
      visit(*b.getBlock());
      return gather(loop.getYieldedValues());
    };
    scatter(b.loop(loop.getLowerBound(), loop.getUpperBound(), loop.getStep(),
                   gather(loop.getInitArgs()), moveBody),
            loop.getResults());
  }

  DenseMap<Value, Lanes> tiles;
  SmallVector<Operation *> replaced;
};

struct DistributeTiles : impl::DistributeTilesPassBase<DistributeTiles> {
  void runOnOperation() override {
    if (!getOperation().getThreads())
      return markAllAnalysesPreserved();
    Distribution().run(getOperation().getBody().front());
    for (AllocOp memory : llvm::to_vector(getOperation().getOps<AllocOp>()))
      lowerAtomicsOn(memory);
    // A lane that is off may look at what its work-item never would.
    getOperation().walk([](ub::PoisonOp poison) {
      poison.replaceAllUsesWith(CodeBuilder(poison).zero(poison.getType()));
    });
    shareAndFold(getOperation());
  }
};

} // namespace
} // namespace mlir::jtg
