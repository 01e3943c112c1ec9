#include "passes/Passes.h"
#include "passes/structure/CutChains.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_INLINEPASS
#include "passes/Passes.h.inc"

static LogicalResult inlineCalls(KernelOp kernel, SymbolTable &symbols) {
  InlinerInterface inliner(kernel.getContext());
  InlinerConfig config;
  while (true) {
    SmallVector<func::CallOp> calls;
    kernel.walk([&](func::CallOp call) { calls.push_back(call); });
    if (calls.empty())
      return success();
    for (func::CallOp call : calls) {
      auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
      // A device has no calls, whatever the input would prefer.
      call.setNoInline(false);
      callee.setNoInline(false);
      if (failed(inlineCall(inliner, config.getCloneCallback(), call, callee,
                            &callee.getBody())))
        return call.emitError("cannot inline '") << call.getCallee() << "'";
      call.erase();
    }
  }
}

static LogicalResult verifyNestingWithin(Operation *outer, unsigned depth) {
  for (Region &region : outer->getRegions())
    for (Operation &op : region.getOps())
      if (failed(verifyNesting(&op, depth)) ||
          failed(verifyNestingWithin(&op, depth + 1)))
        return failure();
  return success();
}

namespace {

struct Inline : impl::InlinePassBase<Inline> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTable symbols(module);
    for (KernelOp kernel : module.getOps<KernelOp>())
      if (failed(inlineCalls(kernel, symbols)) ||
          failed(verifyNestingWithin(kernel, 0)))
        return signalPassFailure();
    for (auto helper :
         llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
      helper.erase();
  }
};

} // namespace
} // namespace mlir::jtg
