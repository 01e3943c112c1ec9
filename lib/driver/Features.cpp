#include "lib/driver/Features.h"

#include "dialects/utils/Target.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/ptx/Architecture.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::jtg {

void addFeaturesOf(Operation *function, std::vector<std::string> &features) {
  auto require = [&](StringRef feature) {
    if (!llvm::is_contained(features, feature))
      features.push_back(feature.str());
  };
  // A driver without doubles refuses their name, even where none is used.
  auto noteTypes = [&](TypeRange types) {
    for (Type type : types)
      if (getElementTypeOrSelf(elementTypeOf(type)).isF64())
        require("fp64");
  };
  noteTypes(function->getRegion(0).getArgumentTypes());
  function->walk([&](Operation *op) {
    noteTypes(op->getResultTypes());
    if (isa<AtomicOp, CompareExchangeOp>(op) &&
        op->getResult(0).getType().getIntOrFloatBitWidth() == 64) {
      if (auto atomic = dyn_cast<AtomicOp>(op);
          atomic && atomic.getKind() == AtomicKind::FloatAdd)
        require("fp64");
      require("int64-atomics");
    }
    if (isa<FetchTexelOp, StoreTexelOp>(op))
      require("images");
    if (auto store = dyn_cast<StoreTexelOp>(op);
        store && store.getPlace().size() == 3)
      require("image3d-writes");
  });
}

void dropDemandingEntries(ModuleOp module) {
  SymbolTable symbols(module);
  SmallVector<SmallVector<KernelOp, 2>> entries;
  for (KernelOp kernel : module.getOps<KernelOp>()) {
    if (!kernel.getThreads() || kernel.getTarget() == cudaTarget.name)
      continue;
    if (!kernel.getFollows())
      entries.emplace_back();
    entries.back().push_back(kernel);
  }
  for (MutableArrayRef<KernelOp> dispatches : entries) {
    KernelOp first = dispatches.front();
    std::vector<std::string> features;
    addFeaturesOf(symbols.lookup(*first.getSpecializes()), features);
    size_t needed = features.size();
    for (KernelOp dispatch : dispatches)
      addFeaturesOf(dispatch, features);
    if (features.size() == needed)
      continue;
    emitRemark(first.getLoc())
        << "no '" << *first.getEntry() << "' entry point: it would need "
        << features.back() << ", which the kernel does not [not-scheduled]";
    for (KernelOp dispatch : dispatches)
      symbols.erase(dispatch);
  }
}

void dropEntriesNewerThan(StringRef cudaArch, ModuleOp module) {
  if (cudaArch.empty() ||
      architecture::capabilityOf(cudaArch) >= architecture::ampere)
    return;
  for (KernelOp entry : llvm::make_early_inc_range(module.getOps<KernelOp>())) {
    if (!contains<HalfMmaOp>(entry))
      continue;
    emitRemark(entry.getLoc())
        << "no '" << *entry.getEntry()
        << "' entry point: it would need sm_80 [not-scheduled]";
    entry.erase();
  }
}

} // namespace mlir::jtg
