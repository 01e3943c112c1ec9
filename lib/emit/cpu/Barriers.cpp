#include "lib/emit/cpu/Barriers.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace mlir::jtg::cpu {

Phases::Phases(FlowBuilder &b, ThreadState &thread)
    : next(thread.variables.emplace_back(b.variable(b.getInt32(0)))) {}

void Phases::repeat(FlowBuilder &b, function_ref<void()> runGroup) {
  b.doWhile([&] {
    current = b.read(next);
    b.CreateStore(b.getInt32(0), next);
    runGroup();
    return b.CreateIsNotNull(b.read(next));
  });
}

void Phases::begin(FlowBuilder &b, llvm::BasicBlock *end) {
  done = end;
  llvm::BasicBlock *start = b.newBlock("start");
  resume = b.CreateSwitch(current, start);
  b.SetInsertPoint(start);
}

void Phases::end(ArrayRef<llvm::BasicBlock *> blocks) {
  afterBarriers.assign(blocks.begin(), blocks.end());
}

/// Passes `value` through the frame, to the uses that a barrier has cut off.
static void carry(llvm::Instruction *value, ArrayRef<llvm::Use *> uses,
                  ThreadState &thread) {
  FlowBuilder b(value->getParent());
  llvm::Type *type = value->getType();
  const llvm::DataLayout &layout = value->getDataLayout();
  uint64_t bytes = layout.getTypeStoreSize(type);
  llvm::Align alignment(
      std::min(llvm::PowerOf2Ceil(bytes), ::jtg::backend::cpu::cacheLine));
  b.SetInsertPoint(*value->getInsertionPointAfterDef());
  uint32_t offset = thread.reserveInFrame(bytes, alignment.value());
  b.CreateAlignedStore(value, b.byteOffset(thread.frame, offset), alignment);
  // A phi may name one block twice, and must then have one value for it.
  DenseMap<llvm::Instruction *, Ir> loads;
  for (llvm::Use *use : uses) {
    auto *user = cast<llvm::Instruction>(use->getUser());
    if (auto *phi = dyn_cast<llvm::PHINode>(user))
      user = phi->getIncomingBlock(*use)->getTerminator();
    b.SetInsertPoint(user);
    Ir &load = loads[user];
    if (!load)
      load = b.CreateAlignedLoad(type, b.byteOffset(thread.frame, offset),
                                 alignment);
    use->set(load);
  }
}

void Phases::split(ThreadState &thread) {
  llvm::Function &function = *resume->getFunction();
  promoteVariables(function, thread.variables);
  for (llvm::Value *reachable : afterBarriers) {
    if (!reachable)
      continue;
    auto *after = cast<llvm::BasicBlock>(reachable);
    llvm::BasicBlock *before = after->getSinglePredecessor();
    before->getTerminator()->eraseFromParent();
    FlowBuilder b(before);
    llvm::ConstantInt *number = b.getInt32(resume->getNumCases() + 1);
    b.CreateStore(number, next);
    b.CreateBr(done);
    resume->addCase(number, after);
  }

  llvm::DominatorTree dominators(function);
  for (llvm::Instruction *value : llvm::to_vector(
           llvm::make_pointer_range(llvm::instructions(function)))) {
    SmallVector<llvm::Use *> cutOff;
    for (llvm::Use &use : value->uses())
      if (!dominators.dominates(value, use))
        cutOff.push_back(&use);
    if (!cutOff.empty())
      carry(value, cutOff, thread);
  }
}

} // namespace mlir::jtg::cpu
