#include "lib/emit/cpu/builders/ThreadState.h"

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg::cpu {

using ::jtg::backend::cpu::cacheLine;
using ::jtg::backend::cpu::Thread;

/// The value of a pointer is its slot, so that no register holds on to an
/// address.
llvm::Type *convertType(llvm::LLVMContext &context, Type type) {
  if (type.isF32())
    return llvm::Type::getFloatTy(context);
  if (type.isF64())
    return llvm::Type::getDoubleTy(context);
  return llvm::IntegerType::get(
      context, type.isInteger() ? type.getIntOrFloatBitWidth() : 32);
}

ThreadState::ThreadState(FlowBuilder &b, gpu::GPUFuncOp kernel,
                         FunctionRecord &record)
    : record(record), thread(b.GetInsertBlock()->getParent()->getArg(0)),
      stop(b.newBlock("stop")) {
  FlowBuilder(stop).CreateRetVoid();
  words = field(b, b.getPtrTy(), offsetof(Thread, arguments));
  scratch = field(b, b.getPtrTy(), offsetof(Thread, scratch));
  budget = b.variable(field(b, b.getInt64Ty(), offsetof(Thread, budget)));
  variables.push_back(budget);
  for (size_t axis = 0; axis < 3; ++axis) {
    size_t offset = axis * sizeof(uint32_t);
    groupSize[axis] =
        field(b, b.getInt32Ty(), offsetof(Thread, groupSize) + offset);
    groupId[axis] =
        field(b, b.getInt32Ty(), offsetof(Thread, groupId) + offset);
  }

  for (BlockArgument argument : kernel.getArguments()) {
    Type type = argument.getType();
    Ir slot = b.getInt32(argument.getArgNumber());
    if (!isa<PointerType>(type))
      arguments.push_back(loadSlot(b, convertType(b.getContext(), type), slot));
    else if (spaceOf(type) == Space::Local)
      arguments.push_back(
          b.CreatePtrAdd(scratch, loadSlot(b, b.getInt64Ty(), slot)));
    else
      arguments.push_back(variables.emplace_back(b.variable(arrayAt(b, slot))));
  }

  for (size_t i = 0; i < record.totalsCount; ++i) {
    size_t start = offsetof(Thread, totals) + i * sizeof(Thread::Totals);
    totals.push_back(
        {record.totals[i],
         field(b, b.getPtrTy(), start + offsetof(Thread::Totals, elements)),
         field(b, b.getInt32Ty(), start + offsetof(Thread::Totals, count))});
  }
}

Ir ThreadState::field(FlowBuilder &b, llvm::Type *type, size_t offset) const {
  return b.CreateLoad(type, b.byteOffset(thread, offset));
}

Ir ThreadState::loadSlot(FlowBuilder &b, llvm::Type *type, Ir slot) const {
  return b.CreateLoad(type, b.CreateGEP(b.getInt64Ty(), words, slot));
}

Ir ThreadState::arrayAt(FlowBuilder &b, Ir slot) const {
  return loadSlot(b, b.getPtrTy(), slot);
}

Ir ThreadState::argument(FlowBuilder &b, unsigned slot) const {
  auto *array = dyn_cast<llvm::AllocaInst>(arguments[slot]);
  return array ? b.read(array) : arguments[slot];
}

void ThreadState::spend(FlowBuilder &b, Ir instructions) {
  Ir left = b.CreateSub(b.read(budget), instructions);
  b.CreateStore(left, budget);
  auto attend = [&] {
    auto *type = llvm::FunctionType::get(b.getInt64Ty(), b.getPtrTy(), false);
    Ir renewed = b.CreateCall(
        type, field(b, b.getPtrTy(), offsetof(Thread, attend)), thread);
    b.require(b.CreateIsNotNull(renewed), stop);
    b.CreateStore(renewed, budget);
    for (auto [slot, argument] : llvm::enumerate(arguments))
      if (isa<llvm::AllocaInst>(argument))
        b.CreateStore(arrayAt(b, b.getInt32(slot)), argument);
  };
  b.when(b.CreateIsNeg(left), attend, Odds::Rare);
}

void ThreadState::finish(FlowBuilder &b, Ir instructions) {
  b.CreateStore(b.CreateSub(b.read(budget), instructions),
                b.byteOffset(thread, offsetof(Thread, budget)));
  b.CreateRetVoid();
}

static uint32_t reserve(uint32_t &used, uint32_t bytes, uint32_t alignment) {
  uint32_t start = llvm::alignTo(used, alignment);
  used = start + bytes;
  return start;
}

Ir ThreadState::allocateLocal(FlowBuilder &b, uint32_t bytes) {
  return b.byteOffset(
      scratch,
      reserve(record.localBytes, llvm::alignTo(bytes, cacheLine), cacheLine));
}

uint32_t ThreadState::reserveInFrame(uint32_t bytes, uint32_t alignment) {
  return reserve(record.frameBytes, bytes, alignment);
}

Ir ThreadState::allocateInFrame(FlowBuilder &b, uint32_t bytes) {
  return b.byteOffset(frame, reserveInFrame(bytes, cacheLine));
}

const ThreadState::Totals *ThreadState::totalsOf(Value array) const {
  auto argument = dyn_cast<BlockArgument>(array);
  const auto *found = llvm::find_if(totals, [&](const Totals &each) {
    return argument && each.record.slot == argument.getArgNumber();
  });
  return found == totals.end() ? nullptr : found;
}

} // namespace mlir::jtg::cpu
