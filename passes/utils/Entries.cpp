#include "passes/utils/Entries.h"

namespace mlir::jtg {

void nameAsEntry(KernelOp copy, StringRef entry) {
  StringRef general = copy.getSpecializes().value_or(copy.getSymName());
  std::string name = (general + "." + entry).str();
  while (SymbolTable::lookupSymbolIn(copy->getParentOp(), name))
    name += '_';
  copy.setSymName(name);
  copy.setSpecializes(general);
  copy.setEntry(entry);
}

} // namespace mlir::jtg
