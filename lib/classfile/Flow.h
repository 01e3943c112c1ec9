// The control flow of a method, leaving out its exception handlers.

#ifndef JTG_LIB_CLASSFILE_FLOW_H
#define JTG_LIB_CLASSFILE_FLOW_H

#include "lib/classfile/Bytecode.h"

#include "llvm/ADT/BitVector.h"

namespace jtg::classfile {

/// A block goes by the position of its first instruction.
struct Flow {
  explicit Flow(const Code &code);

  /// The reachable blocks. Each comes after all that lead to it, but for the
  /// back edges of loops.
  std::vector<unsigned> order;
  llvm::BitVector startsBlock;
  /// The instructions of each loop, by its header.
  std::map<unsigned, llvm::BitVector> loops;
  /// Whether each loop is entered only at its header, as Java's are.
  bool reducible = true;
  /// The locals that may still be read, before each instruction.
  std::vector<llvm::BitVector> live;
  /// The instructions from which every path soon reaches a `throw`.
  llvm::BitVector mustThrow;
};

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_FLOW_H
