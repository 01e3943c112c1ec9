// Where loads run along one axis and stores along another, a group loads a tile
// along the first, and changes its layout in local memory.

#include "dialects/utils/ValueFlow.h"
#include "passes/schedule/source/Cost.h"
#include "passes/schedule/writers/EntryBuilder.h"

namespace mlir::jtg {
namespace {

class Transposition final : public ScheduleFamily {
public:
  using ScheduleFamily::ScheduleFamily;

  /// Takes the pair of axes with the least traffic, if that beats any one axis.
  bool chooseAxes() {
    constexpr double linesOfLocalMemory = 2;
    SmallVector<BufferAccess> accesses = source.accessesIn();
    double least = HUGE_VAL;
    for (unsigned first = 0; first < source.rank(); ++first)
      for (unsigned second = 0; second < source.rank(); ++second) {
        double lines = 0;
        SmallVector<Value> moved;
        for (const BufferAccess &access : accesses) {
          double direct = linesOf(source.distanceOf(access, first));
          double staged =
              linesOf(source.distanceOf(access, second)) + linesOfLocalMemory;
          bool moves = !access.writes && staged < direct / 2 &&
                       source.isRecomputable(access.op->getResult(0));
          lines += moves ? staged : direct;
          if (moves)
            moved.push_back(access.op->getResult(0));
        }
        if (lines < worthwhileShare * least) {
          least = lines;
          sides = {Side{first}, Side{second}};
          loads = moved;
        }
      }
    return !loads.empty();
  }

  SmallVector<Schedule> plan(const Target &target) override {
    int64_t bytes = 0;
    int32_t widest = 1;
    for (Value load : loads)
      bytes += byteSizeOf(wordOf(load.getType()));
    for (const BufferAccess &access : source.accessesIn())
      widest = std::max(widest, static_cast<int32_t>(access.bytes));
    int32_t edge = 64;
    while (edge > 16 &&
           (bytes * edge * (edge + 1) > target.localBytes / 2 + 1024 ||
            weightOf(source.kernel()) * edge * edge / groupThreads > 1000))
      edge /= 2;
    if (bytes * edge * (edge + 1) > target.localBytes)
      return {};

    LaunchAlgebra &algebra = source.algebra();
    auto withRun = [&](StringRef name, int32_t run) {
      int32_t width = edge / run;
      int32_t height = groupThreads / width;
      return Schedule{
          .name = name,
          .sides = sides,
          .layout = layoutOf(algebra.constant(width), algebra.constant(height),
                             {run, 1}, {1, edge / height}),
          .aligned = run > 1,
          .coalesces = true,
          .advice = {
              algebra.isGpu(),
              atLeast(algebra, source.extentOf(sides[0]), edge / 4),
              atLeast(algebra, source.extentOf(sides[1]), edge / 4),
              algebra.lessEqual(perComputeUnit(algebra, edge * edge / 4),
                                source.extentOf(source.axesBeside({})))}};
    };
    if (widest >= 4 || edge < 32 ||
        source.kernel().getVectorization() == "avoid")
      return {withRun("transposed", 1)};
    return {withRun("transposed_wide", 4), withRun("transposed", 1)};
  }

  void write(EntryBuilder &b, const Schedule &schedule) override {
    ExprAttr size = sizeOf(schedule.layout, 0);
    int64_t edge = size.getFirst();
    SmallVector<Window, 3> windows =
        b.placeGroups({{sides[0], size},
                       {sides[1], size},
                       {source.axesBeside(sides[0], sides[1]),
                        source.algebra().constant(1)}});
    auto tiles = llvm::map_to_vector(loads, [&](Value load) {
      return allocateAtTop(b, load.getType(), Space::Local, edge * (edge + 1));
    });
    // `along` is the side that neighbouring threads run along.
    auto visit = [&](unsigned along,
                     function_ref<void(TilePoint &, Value)> body) {
      b.map(schedule.layout, Edges::Peeled,
            {windows[along].limit, windows[1 - along].limit},
            [&](TilePoint &point) {
              Value first = point.coordinate(along);
              Value second = point.coordinate(1 - along);
              point.place(windows[0], first);
              point.place(windows[1], second);
              point.place(windows[2], b.i32(0));
              body(point,
                   b.addExact(b.mulExact(first, b.i32(edge + 1)), second));
              return SmallVector<Value>();
            });
    };
    visit(1, [&](TilePoint &point, Value place) {
      for (auto [load, tile] : llvm::zip_equal(loads, tiles))
        storeWord(b, point[load], tile, place);
    });
    BarrierOp::create(b);
    visit(0, [&](TilePoint &point, Value place) {
      for (Operation &op : source.body().without_terminator()) {
        const Value *load = llvm::find_if(
            loads, [&](Value each) { return each.getDefiningOp() == &op; });
        if (load == loads.end())
          point.copy(&op);
        else
          point.define(*load, loadWord(b, load->getType(),
                                       tiles[load - loads.begin()], place));
      }
    });
  }

  std::string describe(const Schedule &schedule) const override {
    return llvm::formatv(
        "each group transposes a tile of {0} by {0} in local memory",
        sizeOf(schedule.layout, 0).getFirst());
  }

private:
  /// The axis of the stores, and that of the loads.
  std::array<Side, 2> sides;
  SmallVector<Value> loads;
};

} // namespace

FamilyPointer findTransposition(const Domain &domain) {
  if (domain.extents.size() < 2 || contains<AllocOp>(domain.kernel()))
    return nullptr;
  auto copy = std::make_unique<Domain>(domain);
  unrollShortLoops(*copy, /*mostAtTop=*/8);
  if (contains<LoopLikeOpInterface>(copy->kernel()))
    return nullptr;
  for (auto branch : llvm::to_vector(copy->body().getOps<scf::IfOp>()))
    if (contains<LoadOp, MaskedLoadOp>(branch))
      flatten(branch, Loads::Speculated);
  auto family = std::make_unique<Transposition>(std::move(copy));
  return family->chooseAxes() ? std::move(family) : nullptr;
}

} // namespace mlir::jtg
