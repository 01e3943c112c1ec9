// Shorthand for structured control flow in LLVM IR.

#ifndef JTG_LIB_EMIT_CPU_BUILDERS_FLOWBUILDER_H
#define JTG_LIB_EMIT_CPU_BUILDERS_FLOWBUILDER_H

#include "mlir/Support/LLVM.h"
#include "llvm/IR/IRBuilder.h"

namespace mlir::jtg::cpu {

/// A value of LLVM's, as opposed to one of MLIR's.
using Ir = llvm::Value *;
/// It becomes a register once the function is whole.
using Variable = llvm::AllocaInst *;

enum class Odds : uint8_t { Even, Likely, Rare };

class FlowBuilder : public llvm::IRBuilder<> {
public:
  /// Builds at the end of `block`.
  explicit FlowBuilder(llvm::BasicBlock *block) : IRBuilder(block) {}

  llvm::BasicBlock *newBlock(StringRef name = "");
  /// Ends the current block with a jump to `block`, and goes on there.
  void enter(llvm::BasicBlock *block);
  /// What follows is unreachable.
  void leaveTo(llvm::BasicBlock *block);
  /// Goes on if the condition holds, and else leaves to `otherwise`.
  void require(Ir condition, llvm::BasicBlock *otherwise,
               Odds odds = Odds::Likely);

  using Code = function_ref<void()>;
  void when(Ir condition, Code then, Odds odds = Odds::Even);
  void choose(Ir condition, Code then, Code otherwise, Odds odds = Odds::Even);
  Ir chooseValue(Ir condition, function_ref<Ir()> then,
                 function_ref<Ir()> otherwise, Odds odds = Odds::Even);
  /// Runs `body` until it gives false.
  void doWhile(function_ref<Ir()> body);
  /// For `from < to`, and a counter that does not wrap.
  void repeat(Ir from, Ir to, Ir step, function_ref<void(Ir)> body);

  Variable variable(llvm::Type *type);
  Variable variable(Ir first);
  Ir read(Variable variable) {
    return CreateLoad(variable->getAllocatedType(), variable);
  }

  Ir byteOffset(Ir pointer, uint64_t bytes) {
    return CreateConstGEP1_64(getInt8Ty(), pointer, bytes);
  }

  void prefetch(Ir address) {
    CreateIntrinsic(llvm::Intrinsic::prefetch, getPtrTy(),
                    {address, /*write=*/getInt32(0), /*locality=*/getInt32(3),
                     /*data=*/getInt32(1)});
  }

private:
  void branch(Ir condition, llvm::BasicBlock *yes, llvm::BasicBlock *no,
              Odds odds);
};

/// Turns the function's variables into registers, but for those in `kept`.
void promoteVariables(llvm::Function &function, ArrayRef<Variable> kept = {});

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_BUILDERS_FLOWBUILDER_H
