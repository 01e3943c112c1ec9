// Barriers split a kernel into phases. The loop over a group's vectors runs
// once for each phase: a vector that reaches a barrier ends there, and the next
// round resumes it. What it still needs waits in its frame.

#ifndef JTG_LIB_EMIT_CPU_BARRIERS_H
#define JTG_LIB_EMIT_CPU_BARRIERS_H

#include "lib/emit/cpu/builders/ThreadState.h"

#include "llvm/IR/ValueHandle.h"

namespace mlir::jtg::cpu {

/// The body is first written as if each barrier were a plain jump, so that
/// liveness can be read off its registers. `split` then reroutes those jumps.
class Phases {
public:
  Phases(FlowBuilder &b, ThreadState &thread);

  /// Writes the loop over the phases around `runGroup`.
  void repeat(FlowBuilder &b, function_ref<void()> runGroup);
  /// These stand around a vector's body, which leaves to `done`. What is
  /// computed before `begin` is computed again in each phase.
  void begin(FlowBuilder &b, llvm::BasicBlock *done);
  void end(ArrayRef<llvm::BasicBlock *> afterBarriers);
  /// Once the function is whole.
  void split(ThreadState &thread);

private:
  /// 0 for the start, and otherwise the number of the barrier to go on from.
  Ir current = nullptr;
  /// The barrier that the vectors have reached, which is the same for all.
  Variable next;
  llvm::SwitchInst *resume = nullptr;
  llvm::BasicBlock *done = nullptr;
  /// Each is null if it proves unreachable.
  SmallVector<llvm::WeakVH> afterBarriers;
};

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_BARRIERS_H
