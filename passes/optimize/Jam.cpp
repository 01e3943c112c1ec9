#include "passes/optimize/Jam.h"

namespace mlir::jtg {

static Value lanesAgree(CodeBuilder &b, arith::CmpIOp compare,
                        const LanePlan &plan,
                        function_ref<ItemIds(unsigned)> idsOfLane) {
  unsigned width = plan.getWidth();
  Value expected = predictForItem(b, compare, idsOfLane(0));
  Value agree = b.boolean(true);
  for (unsigned lane = plan.isMonotonic(compare) ? width - 1 : 1; lane < width;
       ++lane)
    agree = b.both(b.compare(predictForItem(b, compare, idsOfLane(lane)),
                             Predicate::eq, expected),
                   agree);
  return agree;
}

void jam(KernelOp kernel, const LanePlan &plan) {
  Block *entry = &kernel.getBody().front();
  Block *original = entry->splitBlock(entry->begin());
  CodeBuilder b(kernel.getLoc(), OpBuilder::atBlockBegin(entry));
  unsigned dimension = kernel.getDimensionOnAxis(0);
  unsigned width = plan.getWidth();
  auto idsOf = [&](Value id) {
    ItemIds ids;
    ids[dimension] = id;
    return ids;
  };

  Value first = named(
      b.mulExact(ThreadIdOp::create(b, dimension), b.i32(width)), "first");
  Value left = named(b.sub(GlobalSizeOp::create(b, dimension), first), "left");
  Value together = b.compare(left, Predicate::sge, b.i32(width));
  for (arith::CmpIOp compare : plan.getAgreements())
    together =
        b.both(together, lanesAgree(b, compare, plan, [&](unsigned lane) {
                 return idsOf(b.add(first, b.i32(lane)));
               }));

  auto branch = scf::IfOp::create(b, together, /*withElseRegion=*/true);
  b.inside(branch.thenBlock(), [&] {
    SmallVector<ItemIds> lanes;
    for (unsigned lane = 0; lane < width; ++lane)
      lanes.push_back(idsOf(b.addExact(first, b.i32(lane))));
    cloneInLockStep(b, *original, plan, lanes, width);
  });
  b.inside(branch.elseBlock(), [&] {
    Value end = b.addExact(first, b.min(left, b.i32(width)));
    b.repeat(first, end, b.i32(1),
             [&](Value id) { cloneForItem(b, *original, idsOf(id)); });
  });
  ReturnOp::create(b);
  original->erase();
}

} // namespace mlir::jtg
