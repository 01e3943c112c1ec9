#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_INFERACCESSPASS
#include "passes/Passes.h.inc"

namespace {

struct InferAccess : impl::InferAccessPassBase<InferAccess> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    DenseSet<Value> read;
    DenseSet<Value> written;
    kernel.walk([&](AccessOpInterface access) {
      ArrayRoots found = rootsOf(access.getMemory());
      if (!isa<StoreOp>(access))
        read.insert_range(found.roots);
      if (!isa<LoadOp>(access))
        written.insert_range(found.roots);
    });

    kernel.walk([&](CopyAsyncOp copy) { read.insert(copy.getSource()); });
    kernel.walk([&](RawOp raw) {
      for (Value operand : raw.getValues())
        if (isa<ArrayType>(operand.getType()))
          for (Value root : rootsOf(operand).roots) {
            read.insert(root);
            if (spaceOf(root.getType()) != Space::Constant)
              written.insert(root);
          }
    });

    UnitAttr yes = UnitAttr::get(&getContext());
    for (BlockArgument array : kernel.getArguments()) {
      if (!isa<ArrayType>(array.getType()))
        continue;
      if (!written.contains(array))
        kernel.setArgAttr(array.getArgNumber(), parameter::readOnly, yes);
      if (!read.contains(array))
        kernel.setArgAttr(array.getArgNumber(), parameter::writeOnly, yes);
    }
  }
};

} // namespace
} // namespace mlir::jtg
