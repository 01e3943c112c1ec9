#include "lib/emit/cpu/builders/FlowBuilder.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace mlir::jtg::cpu {

llvm::BasicBlock *FlowBuilder::newBlock(StringRef name) {
  return llvm::BasicBlock::Create(getContext(), name,
                                  GetInsertBlock()->getParent());
}

void FlowBuilder::enter(llvm::BasicBlock *block) {
  CreateBr(block);
  block->moveAfter(GetInsertBlock());
  SetInsertPoint(block);
}

void FlowBuilder::leaveTo(llvm::BasicBlock *block) {
  CreateBr(block);
  SetInsertPoint(newBlock());
}

void FlowBuilder::branch(Ir condition, llvm::BasicBlock *yes,
                         llvm::BasicBlock *no, Odds odds) {
  llvm::MDBuilder metadata(getContext());
  CreateCondBr(condition, yes, no,
               odds == Odds::Likely ? metadata.createLikelyBranchWeights()
               : odds == Odds::Rare ? metadata.createUnlikelyBranchWeights()
                                    : nullptr);
  yes->moveAfter(GetInsertBlock());
  SetInsertPoint(yes);
}

void FlowBuilder::require(Ir condition, llvm::BasicBlock *otherwise,
                          Odds odds) {
  if (condition != getTrue())
    branch(condition, newBlock(), otherwise, odds);
}

void FlowBuilder::when(Ir condition, Code then, Odds odds) {
  if (condition == getTrue())
    return then();
  llvm::BasicBlock *end = newBlock();
  branch(condition, newBlock(), end, odds);
  then();
  enter(end);
}

void FlowBuilder::choose(Ir condition, Code then, Code otherwise, Odds odds) {
  if (condition == getTrue())
    return then();
  llvm::BasicBlock *no = newBlock();
  llvm::BasicBlock *end = newBlock();
  branch(condition, newBlock(), no, odds);
  then();
  CreateBr(end);
  no->moveAfter(GetInsertBlock());
  SetInsertPoint(no);
  otherwise();
  enter(end);
}

Ir FlowBuilder::chooseValue(Ir condition, function_ref<Ir()> then,
                            function_ref<Ir()> otherwise, Odds odds) {
  Variable result = nullptr;
  choose(
      condition, [&] { result = variable(then()); },
      [&] { CreateStore(otherwise(), result); }, odds);
  return read(result);
}

void FlowBuilder::doWhile(function_ref<Ir()> body) {
  llvm::BasicBlock *start = newBlock("loop");
  enter(start);
  Ir again = body();
  llvm::BasicBlock *end = newBlock();
  CreateCondBr(again, start, end);
  SetInsertPoint(end);
}

void FlowBuilder::repeat(Ir from, Ir to, Ir step, function_ref<void(Ir)> body) {
  llvm::BasicBlock *before = GetInsertBlock();
  doWhile([&] {
    llvm::PHINode *counter = CreatePHI(from->getType(), 2);
    counter->addIncoming(from, before);
    body(counter);
    Ir next = CreateNSWAdd(counter, step);
    counter->addIncoming(next, GetInsertBlock());
    return CreateICmpSLT(next, to);
  });
}

Variable FlowBuilder::variable(llvm::Type *type) {
  llvm::BasicBlock &entry = GetInsertBlock()->getParent()->getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

Variable FlowBuilder::variable(Ir first) {
  Variable made = variable(first->getType());
  CreateStore(first, made);
  return made;
}

void promoteVariables(llvm::Function &function, ArrayRef<Variable> kept) {
  llvm::EliminateUnreachableBlocks(function);
  SmallVector<Variable> variables;
  for (llvm::Instruction &instruction : function.getEntryBlock())
    if (auto *variable = dyn_cast<llvm::AllocaInst>(&instruction);
        variable && !llvm::is_contained(kept, variable) &&
        llvm::isAllocaPromotable(variable))
      variables.push_back(variable);
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables, dominators);
}

} // namespace mlir::jtg::cpu
