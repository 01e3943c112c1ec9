#include "dialects/jtg/Source.h"
#include "passes/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_VERIFYCALLSPASS
#include "passes/Passes.h.inc"

static constexpr unsigned maxCallDepth = 256;

namespace {

struct VerifyCalls : impl::VerifyCallsPassBase<VerifyCalls> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    SymbolTable symbols(getOperation());
    sizes.clear();
    for (KernelOp kernel : getOperation().getOps<KernelOp>())
      if (inlinedSize(kernel, symbols) > maxOperations)
        reject(kernel, "size-limit",
               "kernel '" + kernel.getSymName() + "' has more than " +
                   Twine(maxOperations.getValue()) +
                   " operations once its helpers are inlined",
               "call large helpers from a loop, or split the kernel");
  }

  /// Saturates just past the limit.
  uint64_t inlinedSize(Operation *function, SymbolTable &symbols) {
    if (auto known = sizes.find(function); known != sizes.end())
      return known->second;
    active.insert(function);
    uint64_t size = 0;
    function->walk([&](Operation *op) {
      auto call = dyn_cast<func::CallOp>(op);
      size += call ? sizeOfCall(call, symbols) + 1 : 1;
    });
    active.erase(function);
    return sizes[function] = std::min<uint64_t>(size, maxOperations + 1);
  }

  uint64_t sizeOfCall(func::CallOp call, SymbolTable &symbols) {
    auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
    if (callee.isExternal())
      reject(call, "unknown-method", "'" + call.getCallee() + "' has no body",
             "define it in the same file");
    else if (active.contains(callee))
      reject(call, "recursion", "'" + call.getCallee() + "' calls itself",
             "write it as a loop, with a private array for a stack");
    else if (active.size() > maxCallDepth)
      reject(call, "size-limit",
             "calls nest more than " + Twine(maxCallDepth) + " deep",
             "flatten the helpers");
    else
      return inlinedSize(callee, symbols);
    return 0;
  }

  void reject(Operation *op, StringRef rule, const Twine &message,
              const Twine &remedy) {
    refuse(op->getLoc(), rule, message, remedy);
    signalPassFailure();
  }

  DenseMap<Operation *, uint64_t> sizes;
  DenseSet<Operation *> active;
};

} // namespace
} // namespace mlir::jtg
