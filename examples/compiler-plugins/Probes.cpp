// Standard MLIR plug-ins, for `jtg-opt`: a dialect with one op, and a pass that
// puts that op after each `jtg.load`.

#include "dialects/jtg/Dialect.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

struct WatchOp : Op<WatchOp, OpTrait::OneOperand, OpTrait::ZeroResults> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WatchOp)
  using Op::Op;

  static StringRef getOperationName() { return "probe.watch"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct ProbeDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbeDialect)

  explicit ProbeDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ProbeDialect>()) {
    addOperations<WatchOp>();
  }
  static StringRef getDialectNamespace() { return "probe"; }
};

struct WatchLoads : PassWrapper<WatchLoads, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WatchLoads)

  StringRef getArgument() const override { return "watch-loads"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ProbeDialect>();
  }
  void runOnOperation() override {
    getOperation().walk([&](jtg::LoadOp load) {
      OpBuilder builder(load->getNextNode());
      OperationState watch(load.getLoc(), WatchOp::getOperationName());
      watch.addOperands(load.getResult());
      builder.create(watch);
    });
  }
};

} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "probe", "1",
          [](DialectRegistry *registry) { registry->insert<ProbeDialect>(); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "probe", "1",
          [] { PassRegistration<WatchLoads>(); }};
}
