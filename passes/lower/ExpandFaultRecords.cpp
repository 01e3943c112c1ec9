#include "dialects/utils/Builder.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_EXPANDFAULTRECORDSPASS
#include "passes/Passes.h.inc"

static void expand(RecordOp op) {
  CodeBuilder b(op);
  Value zero = b.i32(0);
  Value site = b.i32(op.getSite());
  if (op.getSiteOffset())
    site = b.add(site, op.getSiteOffset());
  Value earlier = CompareExchangeOp::create(b, zero, site, op.getRecord(), zero,
                                            /*unchecked=*/true);
  b.when(b.compare(earlier, Predicate::eq, zero), [&] {
    int32_t word = 0;
    for (Value field :
         {op.getX(), op.getY(), op.getZ(), op.getIndex(), op.getLength()})
      b.store(field, op.getRecord(), b.i32(++word));
  });
  op.erase();
}

namespace {

struct ExpandFaultRecords
    : impl::ExpandFaultRecordsPassBase<ExpandFaultRecords> {
  void runOnOperation() override { getOperation()->walk(expand); }
};

} // namespace
} // namespace mlir::jtg
