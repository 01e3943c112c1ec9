// An entry point's view of the `Thread` that the runtime passes it.

#ifndef JTG_LIB_EMIT_CPU_BUILDERS_THREADSTATE_H
#define JTG_LIB_EMIT_CPU_BUILDERS_THREADSTATE_H

#include "lib/emit/cpu/builders/FlowBuilder.h"
#include "protocol/CpuConvention.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg::cpu {

using ::jtg::backend::cpu::FunctionRecord;

llvm::Type *convertType(llvm::LLVMContext &context, Type type);

class ThreadState {
public:
  /// Loads what does not change, where `b` is. `record` has its totals, and
  /// gets the sizes of the memory that is handed out.
  ThreadState(FlowBuilder &b, gpu::GPUFuncOp kernel, FunctionRecord &record);

  /// A pointer's address is good until the next `spend`.
  Ir argument(FlowBuilder &b, unsigned slot) const;
  /// The address of a global array whose slot is chosen at run time.
  Ir arrayAt(FlowBuilder &b, Ir slot) const;

  /// Counts work, and lets the runtime attend to the thread now and then.
  void spend(FlowBuilder &b, Ir instructions);
  /// Counts the last of it, and returns.
  void finish(FlowBuilder &b, Ir instructions);

  Ir allocateLocal(FlowBuilder &b, uint32_t bytes);
  /// Memory for one vector of work-items: its address, or its offset.
  Ir allocateInFrame(FlowBuilder &b, uint32_t bytes);
  uint32_t reserveInFrame(uint32_t bytes, uint32_t alignment);

  struct Totals {
    ::jtg::backend::cpu::TotalsRecord record;
    Ir elements;
    Ir count;
  };
  /// Null if the thread keeps none for that array.
  const Totals *totalsOf(Value array) const;

  std::array<Ir, 3> groupSize{};
  std::array<Ir, 3> groupId{};
  Ir scratch;
  /// The frame of the vector that is running. The caller sets it.
  Ir frame = nullptr;
  /// Those that belong to the thread, and not to a vector.
  SmallVector<Variable> variables;

private:
  Ir field(FlowBuilder &b, llvm::Type *type, size_t offset) const;
  Ir loadSlot(FlowBuilder &b, llvm::Type *type, Ir slot) const;

  FunctionRecord &record;
  Ir thread;
  Ir words;
  Variable budget;
  llvm::BasicBlock *stop;
  /// By slot. That of a global array is a variable.
  SmallVector<Ir> arguments;
  SmallVector<Totals> totals;
};

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_BUILDERS_THREADSTATE_H
