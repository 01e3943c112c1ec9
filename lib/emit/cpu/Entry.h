// Writes the function that runs one group of an entry point, a vector of
// work-items at a time.

#ifndef JTG_LIB_EMIT_CPU_ENTRY_H
#define JTG_LIB_EMIT_CPU_ENTRY_H

#include "lib/emit/cpu/Plan.h"
#include "lib/emit/cpu/builders/ThreadState.h"

namespace mlir::jtg::cpu {

struct EntryFunction {
  /// The entry point's.
  std::string symbol;
  /// In the LLVM module.
  std::string name;
  /// Linking fills in the offsets and the size of the stack.
  FunctionRecord record;
};

EntryFunction emitEntry(llvm::Module &module, gpu::GPUFuncOp kernel,
                        const Plan &plan);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_ENTRY_H
