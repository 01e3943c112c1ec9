#include "lib/driver/Modules.h"

#include "dialects/jtg/Source.h"
#include "dialects/utils/DeviceForm.h"

namespace mlir::jtg {

LogicalResult mergeModules(ModuleOp from, ModuleOp into) {
  SymbolTable source(from);
  SymbolTable target(into);
  bool distinct = true;
  for (Operation &op : *from.getBody()) {
    StringAttr name = SymbolTable::getSymbolName(&op);
    Operation *other = target.lookup(name);
    if (!other)
      continue;
    if (isa<TableOp>(op)) {
      (void)source.renameToUnique(&op, {&target});
    } else if (isa<TableOp>(other)) {
      (void)target.renameToUnique(other, {&source});
    } else {
      refuse(op.getLoc(), "duplicate-kernel",
             "two inputs define the kernel '" + name.getValue() + "'",
             "rename one, or compile them apart");
      distinct = false;
    }
  }
  if (distinct)
    into.getBody()->getOperations().splice(into.getBody()->end(),
                                           from.getBody()->getOperations());
  return success(distinct);
}

SmallVector<OwningOpRef<ModuleOp>> splitByKernel(ModuleOp module) {
  SymbolTable symbols(module);
  SmallVector<OwningOpRef<ModuleOp>> parts;
  SetVector<Operation *> members;
  for (KernelOp entry : module.getOps<KernelOp>()) {
    entry.walk([&](GetTableOp use) {
      members.insert(symbols.lookup(use.getTable()));
    });
    members.insert(entry);
    // The general entry point is its kernel's last.
    if (entry.getSpecializes())
      continue;
    parts.push_back(ModuleOp::create(entry.getLoc()));
    for (Operation *member : members.takeVector())
      parts.back()->push_back(member->clone());
  }
  return parts;
}

void dropOtherTargets(gpu::GPUModuleOp device, const Target &target) {
  for (Operation &function : llvm::make_early_inc_range(*device.getBody())) {
    auto own = function.getAttrOfType<StringAttr>(targetAttribute);
    // Of the shared entry points, a CPU takes only the general ones.
    if (own ? own != target.name
            : &target == &cpuTarget && function.hasAttr(guardedAttribute))
      function.erase();
  }
}

} // namespace mlir::jtg
