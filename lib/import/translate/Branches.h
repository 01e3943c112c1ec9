// Conditional jumps and switches. One on a constant is taken when compiling.

#ifndef JTG_LIB_IMPORT_TRANSLATE_BRANCHES_H
#define JTG_LIB_IMPORT_TRANSLATE_BRANCHES_H

#include "lib/import/memory/Objects.h"

namespace mlir::jtg::importer {

class Branches : Part {
public:
  Branches(Path &path, Objects &objects) : Part(path), objects(objects) {}

  void branch(const Instruction &instruction, Operands operands,
              int unordered = 0);
  void translateSwitch(const Instruction &instruction, const Slot &key);

private:
  void branchOnNull(const Instruction &instruction, Slot &reference);
  bool jumpsBack(const Instruction &branch);
  void branchOn(const Instruction &instruction, Value holds);

  Objects &objects;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_BRANCHES_H
