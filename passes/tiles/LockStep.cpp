#include "passes/tiles/LockStep.h"

#include "passes/analysis/values/Variation.h"
#include "passes/tiles/Masks.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {
namespace {

/// A value varies along dimension 0, dimension 1, both or neither, and has a
/// copy for each lane of those dimensions.
class LockStep {
public:
  LockStep(CodeBuilder &b, const std::array<LaneAxis, 2> &axes)
      : b(b), axes(axes) {
    for (auto [dimension, axis] : llvm::enumerate(axes))
      if (axis.coordinates.size() > 1 || !axis.masks.empty())
        dimensions |= 1U << dimension;
  }

  SmallVector<Lanes> run(Block &body, ArrayRef<Lanes> inputs) {
    do
      analyze(body);
    while (flattenBranches(body));
    for (auto [coordinate, axis] : llvm::zip(body.getArguments(), axes))
      copies[coordinate] = axis.coordinates;
    for (auto [element, input] :
         llvm::zip_equal(body.getArguments().drop_front(2), inputs))
      copies[element] = input;
    copyBlock(body);
    return llvm::map_to_vector(body.getTerminator()->getOperands(),
                               [&](Value value) {
                                 Lanes lanes;
                                 appendCopies(value, dimensions, lanes);
                                 return lanes;
                               });
  }

private:
  struct Lane {
    size_t column;
    size_t row;
  };

  void analyze(Block &body) {
    variation = Variation(dimensions);
    for (BlockArgument argument : body.getArguments()) {
      unsigned position = argument.getArgNumber();
      variation.seed(argument,
                     dimensions & (position < 2 ? 1U << position : dimensions));
    }
    variation.spread(body);
  }

  /// Whether the lanes go through a branch or a loop together.
  bool isShared(Operation *op) const {
    if (isa<scf::ForOp>(op))
      return variation.of(op->getOperands().take_front(3)) == 0;
    return isa<scf::IfOp>(op) && (variation.of(op->getOperands()) == 0 ||
                                  op->hasAttr(anyLaneAttribute));
  }

  /// A long computation keeps its branch, and is copied whole for each lane.
  bool flattenBranches(Block &block) {
    bool changed = false;
    for (Operation &op : llvm::make_early_inc_range(block)) {
      auto branch = dyn_cast<scf::IfOp>(op);
      if (isShared(&op)) {
        for (Region &region : op.getRegions())
          changed |= !region.empty() && flattenBranches(region.front());
      } else if (branch &&
                 (isCheapChoice(branch) || !isMemoryEffectFree(branch)) &&
                 !branch->hasAttr(maskedAttribute)) {
        flatten(branch);
        changed = true;
      }
    }
    return changed;
  }

  size_t countAlong(unsigned dimension, unsigned bits) const {
    return bits >> dimension & 1 ? axes[dimension].coordinates.size() : 1;
  }

  void forEachLane(unsigned bits, function_ref<void(Lane)> visit) const {
    for (size_t row = 0; row < countAlong(1, bits); ++row)
      for (size_t column = 0; column < countAlong(0, bits); ++column)
        visit({column, row});
  }

  Value copyOf(Value value, Lane lane) const {
    auto found = copies.find(value);
    if (found == copies.end())
      return value;
    unsigned bits = variation.of(value);
    return found->second[(bits & 1 ? lane.column : 0) +
                         (bits & 2 ? lane.row * countAlong(0, bits) : 0)];
  }

  void appendCopies(Value value, unsigned bits, SmallVectorImpl<Value> &to) {
    forEachLane(bits, [&](Lane lane) { to.push_back(copyOf(value, lane)); });
  }

  /// The copies of `values` that those of `receivers` need.
  SmallVector<Value> gather(ValueRange values, ValueRange receivers) {
    SmallVector<Value> all;
    for (auto [value, receiver] : llvm::zip_equal(values, receivers))
      appendCopies(value, variation.of(receiver), all);
    return all;
  }

  /// Takes `all` in the order that `gather` gives.
  void scatter(ValueRange all, ValueRange receivers) {
    for (Value receiver : receivers) {
      unsigned bits = variation.of(receiver);
      size_t count = countAlong(0, bits) * countAlong(1, bits);
      copies[receiver] = all.take_front(count);
      all = all.drop_front(count);
    }
  }

  void copyBlock(Block &block) {
    for (Operation &op : block.without_terminator()) {
      b.setLoc(op.getLoc());
      if (!isShared(&op))
        copyForEachLane(op);
      else if (auto loop = dyn_cast<scf::ForOp>(op))
        copyLoop(loop);
      else
        copyBranch(cast<scf::IfOp>(op));
    }
  }

  /// An op that does not vary along a dimension needs no mask of it, since the
  /// tile's first point would run the same. A tile in local memory has room for
  /// all points.
  Value maskOf(Operation &op, unsigned bits, Lane lane) {
    std::optional<ElementAccess> access = ElementAccess::of(&op);
    if (access && isa<PointerType>(access->memory.getType()) &&
        spaceOf(access->memory.getType()) == Space::Local)
      return {};
    Value mask;
    for (auto [dimension, axis] : llvm::enumerate(axes))
      if (bits >> dimension & 1 && !axis.masks.empty()) {
        Value own = axis.masks[dimension == 0 ? lane.column : lane.row];
        mask = !mask || mayRunAnywhere(&op) ? own : b.both(mask, own);
      }
    return mask;
  }

  void copyForEachLane(Operation &op) {
    unsigned bits = variation.of(&op);
    SmallVector<Value> used = valuesUsedBy(&op);
    SmallVector<Lanes, 1> results(op.getNumResults());
    forEachLane(bits, [&](Lane lane) {
      IRMapping mapping;
      for (Value value : used)
        mapping.map(value, copyOf(value, lane));
      Value mask = maskOf(op, bits, lane);
      Operation *copy = b.clone(op, mapping);
      if (mask)
        copy = applyMask(copy, mask);
      for (auto [lanes, result] : llvm::zip_equal(results, copy->getResults()))
        lanes.push_back(result);
    });
    for (auto [result, lanes] : llvm::zip_equal(op.getResults(), results)) {
      variation.seed(result, bits);
      copies[result] = std::move(lanes);
    }
  }

  void copyBranch(scf::IfOp branch) {
    Value condition = b.boolean(false);
    forEachLane(variation.of(branch.getCondition()), [&](Lane lane) {
      condition = b.either(copyOf(branch.getCondition(), lane), condition);
    });
    auto copySide = [&](Block *side) {
      if (!side)
        return SmallVector<Value>();
      copyBlock(*side);
      return gather(side->getTerminator()->getOperands(), branch.getResults());
    };
    SmallVector<Value> like = gather(branch.getResults(), branch.getResults());
    scf::IfOp copy = b.choose(
        ValueRange(like).getTypes(), condition,
        [&] { return copySide(branch.thenBlock()); },
        [&] { return copySide(branch.elseBlock()); });
    scatter(copy.getResults(), branch.getResults());
  }

  void copyLoop(scf::ForOp loop) {
    SmallVector<Value> results =
        b.loop(copyOf(loop.getLowerBound(), {}),
               copyOf(loop.getUpperBound(), {}), copyOf(loop.getStep(), {}),
               gather(loop.getInitArgs(), loop.getResults()),
               [&](Value counter, ValueRange carried) {
                 counter.setLoc(loop.getInductionVar().getLoc());
                 copies[loop.getInductionVar()] = {counter};
                 scatter(carried, loop.getRegionIterArgs());
                 copyBlock(*loop.getBody());
                 return gather(loop.getYieldedValues(), loop.getResults());
               });
    scatter(results, loop.getResults());
  }

  CodeBuilder &b;
  const std::array<LaneAxis, 2> &axes;
  /// The dimensions along which lanes differ, or may be off.
  unsigned dimensions = 0;
  Variation variation{0};
  DenseMap<Value, Lanes> copies;
};

} // namespace

SmallVector<Lanes> runInLockStep(CodeBuilder &b, Block &body,
                                 const std::array<LaneAxis, 2> &axes,
                                 ArrayRef<Lanes> inputs) {
  return LockStep(b, axes).run(body, inputs);
}

} // namespace mlir::jtg
