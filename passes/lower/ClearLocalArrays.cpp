#include "passes/Builder.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_CLEARLOCALARRAYSPASS
#include "passes/Passes.h.inc"

namespace {

struct ClearLocalArrays : impl::ClearLocalArraysPassBase<ClearLocalArrays> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    auto arrays =
        llvm::filter_to_vector(kernel.getArguments(), [&](BlockArgument array) {
          return isa<ArrayType>(array.getType()) &&
                 spaceOf(array.getType()) == Space::Local &&
                 !kernel.getArgAttr(array.getArgNumber(), parameter::writeOnly);
        });
    if (arrays.empty())
      return;

    CodeBuilder b(kernel.getLoc(),
                  OpBuilder::atBlockBegin(&kernel.getBody().front()));
    Value rank = b.i32(0);
    Value groupSize = b.i32(1);
    for (unsigned dimension : {2, 1, 0}) {
      Value size = LocalSizeOp::create(b, dimension);
      rank =
          b.addExact(b.mulExact(rank, size), LocalIdOp::create(b, dimension));
      groupSize = b.mulExact(groupSize, size);
    }
    // No device's local memory is large enough for the counter to wrap.
    for (BlockArgument array : arrays) {
      b.repeat(rank, LengthOp::create(b, array), groupSize, [&](Value index) {
        b.store(b.zero(elementTypeOf(array.getType())), array, index);
      });
      kernel.removeArgAttr(array.getArgNumber(), parameter::readOnly);
    }
    BarrierOp::create(b);
  }
};

} // namespace
} // namespace mlir::jtg
