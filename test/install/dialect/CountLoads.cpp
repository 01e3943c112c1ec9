// A pass that is built outside jtg's tree. It finds the loads only if it and
// its host have the same dialect.

#include "dialects/jtg/Dialect.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {
struct CountLoads : PassWrapper<CountLoads, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CountLoads)

  StringRef getArgument() const override { return "count-loads"; }
  void runOnOperation() override {
    int loads = 0;
    getOperation().walk([&](jtg::LoadOp) { ++loads; });
    getOperation()->setAttr("test.loads",
                            Builder(&getContext()).getI32IntegerAttr(loads));
  }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "count", "1",
          [] { PassRegistration<CountLoads>(); }};
}
