#include "dialects/utils/Builder.h"
#include "passes/Passes.h"
#include "passes/lower/EntryArguments.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_FINALIZEDEVICEFORMPASS
#include "passes/Passes.h.inc"

/// The kernel's own parameters come first, in their order, each with its
/// length.
static auto rankOf(SlotAttr slot) {
  bool isParameter = slot.getKind() <= SlotKind::Length;
  auto kind = static_cast<unsigned>(slot.getKind());
  return isParameter ? std::tuple(0U, slot.getIndex(), kind)
                     : std::tuple(kind, slot.getIndex(), 0U);
}

static void orderArguments(gpu::GPUFuncOp function) {
  auto used = llvm::filter_to_vector(
      function.getArguments(), [](Value value) { return !value.use_empty(); });
  auto rank = [&](BlockArgument argument) {
    return rankOf(function.getArgAttrOfType<SlotAttr>(argument.getArgNumber(),
                                                      parameter::slot));
  };
  llvm::sort(used, [&](BlockArgument a, BlockArgument b) {
    return rank(a) < rank(b);
  });

  BitVector old(function.getNumArguments(), true);
  for (BlockArgument argument : used) {
    unsigned position = function.getNumArguments();
    (void)function.insertArgument(
        position, argument.getType(),
        function.getArgAttrDict(argument.getArgNumber()), argument.getLoc());
    argument.replaceAllUsesWith(function.getArgument(position));
  }
  old.resize(function.getNumArguments(), false);
  (void)function.eraseArguments(old);
}

/// Simplification may have merged or removed the branch around `exit`.
static void isolate(ExitOp exit) {
  if (isa<scf::IfOp>(exit->getParentOp()) &&
      isa<scf::YieldOp>(exit->getNextNode()))
    return;
  CodeBuilder b(exit);
  b.when(b.boolean(true), [&] { ExitOp::create(b); });
  exit.erase();
}

namespace {

struct FinalizeDeviceForm
    : impl::FinalizeDeviceFormPassBase<FinalizeDeviceForm> {
  void runOnOperation() override {
    for (auto device : getOperation().getOps<gpu::GPUModuleOp>()) {
      for (TableOp table : llvm::make_early_inc_range(device.getOps<TableOp>()))
        if (SymbolTable::symbolKnownUseEmpty(table, device))
          table.erase();
      unsigned sites = 0;
      for (auto function : device.getOps<gpu::GPUFuncOp>()) {
        orderArguments(function);
        function.walk(isolate);
        // The dispatches of an entry point share its fault record.
        if (!function->hasAttr(followsAttribute))
          sites = 0;
        function.walk([&](RecordOp record) { record.setSite(++sites); });
      }
    }
  }
};

} // namespace
} // namespace mlir::jtg
