#include "passes/schedule/source/Source.h"

#include "dialects/jtg/Layout.h"
#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/accesses/Coalescing.h"

namespace mlir::jtg {

Source::Source(std::unique_ptr<Domain> prepared)
    : domain(std::move(prepared)), indices(kernel(), Wrapping::Possible),
      variation((1U << rank()) - 1) {
  SmallVector<GlobalIdOp> ids;
  kernel().walk([&](GlobalIdOp id) { ids.push_back(id); });
  for (GlobalIdOp id : ids) {
    id->moveBefore(&body(), body().begin());
    variation.seed(id.getResult(), 1U << id.getDimension());
  }
  variation.spread(body());

  recomputable.insert_range(body().getArguments());
  for (Operation &op : body().without_terminator()) {
    auto isRepeatable = [](Operation *each) {
      std::optional<ElementAccess> access = ElementAccess::of(each);
      bool repeats =
          access ? isReadOnly(access->memory)
                 : !isa<LoopLikeOpInterface>(each) &&
                       (isa<scf::IfOp>(each) || isMemoryEffectFree(each));
      return repeats ? WalkResult::advance() : WalkResult::interrupt();
    };
    if (!op.walk(isRepeatable).wasInterrupted() &&
        llvm::all_of(valuesUsedBy(&op),
                     [&](Value used) { return isRecomputable(used); }))
      recomputable.insert_range(op.getResults());
  }
}

ExprAttr Source::extentOf(const Side &side) {
  ExprAttr extent = algebra().constant(1);
  for (unsigned axis : side)
    extent = algebra().mul(extent, domain->extents[axis]);
  return extent;
}

Side Source::axesBeside(const Side &first, const Side &second) const {
  Side rest;
  for (unsigned axis = 0; axis < rank(); ++axis)
    if (((bitsOf(first) | bitsOf(second)) >> axis & 1) == 0)
      rest.push_back(axis);
  return rest;
}

int64_t Source::distanceOf(const BufferAccess &access, unsigned axis) {
  return access.bytes * distanceAlong(indices.formOf(access.index),
                                      indices.idsOf(axis).back(), indices);
}

int64_t Source::distanceOf(const BufferAccess &access, scf::ForOp loop) {
  return access.bytes * distanceAlong(indices.formOf(access.index),
                                      indices.iterationOf(loop), indices);
}

SmallVector<BufferAccess> Source::accessesIn(Operation *op) const {
  SmallVector<BufferAccess> found;
  (op ? op : kernel().getOperation())->walk([&](Operation *each) {
    std::optional<ElementAccess> access = ElementAccess::of(each);
    if (auto atomic = dyn_cast<AtomicOp>(each))
      access = {each, atomic.getMemory(), atomic.getIndex(), Value(),
                atomic.getValue()};
    if (BlockArgument array =
            access ? asParameter(withoutMembers(access->memory)) : nullptr)
      found.push_back({each, array, access->index,
                       layoutOf(elementTypeOf(array.getType())).size,
                       access->isStore()});
  });
  return found;
}

void unrollShortLoops(Domain &domain, int64_t mostAtTop) {
  constexpr int64_t mostIterations = 32;
  constexpr int64_t mostWeight = 600;
  bool changed = false;
  domain.kernel().walk([&](scf::ForOp loop) {
    std::optional<int64_t> count = constantIterationsOf(loop);
    int64_t most =
        loop->getParentOfType<scf::ForOp>() ? mostIterations : mostAtTop;
    if (!count || *count > most || *count * weightOf(loop) > mostWeight ||
        contains<AllocOp>(loop))
      return;
    unrollWhole(loop);
    changed = true;
  });
  if (changed)
    domain.simplify();
}

} // namespace mlir::jtg
