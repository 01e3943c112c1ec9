#include "dialects/jtg/Layout.h"
#include "dialects/utils/Builder.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_CLEARLOCALARRAYSPASS
#include "passes/Passes.h.inc"

static unsigned positionOf(AddressOp address) {
  return cast<BlockArgument>(address.getArray()).getArgNumber();
}

namespace {

struct ClearLocalArrays : impl::ClearLocalArraysPassBase<ClearLocalArrays> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    auto arrays = llvm::filter_to_vector(
        kernel.getOps<AddressOp>(), [&](AddressOp address) {
          return address.getType().getSpace() == Space::Local &&
                 !kernel.getArgAttr(positionOf(address), parameter::writeOnly);
        });
    if (arrays.empty())
      return;

    CodeBuilder b(arrays.back()->getNextNode());
    auto [rank, groupSize] = b.rankAndSizeOfGroup();
    // No device's local memory is large enough for the counter to wrap.
    for (AddressOp address : arrays) {
      Type unit = address.getType().getElementType();
      Layout element = layoutOf(elementTypeOf(address.getArray().getType()));
      Value units = b.mulExact(LengthOp::create(b, address.getArray()),
                               b.i32(element.size / byteSizeOf(unit)));
      b.repeat(rank, units, groupSize,
               [&](Value index) { b.store(b.zero(unit), address, index); });
      kernel.removeArgAttr(positionOf(address), parameter::readOnly);
    }
    BarrierOp::create(b);
  }
};

} // namespace
} // namespace mlir::jtg
