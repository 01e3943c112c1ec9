#include "passes/tiles/Tiles.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/FoldUtils.h"

namespace mlir::jtg {

bool isOwned(Value memory) {
  BlockArgument array = asParameter(memory);
  auto owned =
      array ? array.getOwner()->getParentOp()->getAttrOfType<DenseI32ArrayAttr>(
                  ownedAttribute)
            : nullptr;
  return owned &&
         llvm::is_contained(owned.asArrayRef(),
                            static_cast<int32_t>(array.getArgNumber()));
}

Value combine(CodeBuilder &b, AtomicKind kind, Value first, Value second) {
  bool isFloat = isa<FloatType>(first.getType());
  switch (kind) {
  case AtomicKind::Add:
    return isFloat ? b.createOrFold<arith::AddFOp>(first, second)
                   : b.add(first, second);
  case AtomicKind::Min:
    return isFloat ? b.createOrFold<arith::MinimumFOp>(first, second)
                   : b.min(first, second);
  case AtomicKind::Max:
    return isFloat ? b.createOrFold<arith::MaximumFOp>(first, second)
                   : b.max(first, second);
  case AtomicKind::And:
    return b.both(first, second);
  case AtomicKind::Or:
    return b.either(first, second);
  default:
    return b.createOrFold<arith::XOrIOp>(first, second);
  }
}

Value identityOf(CodeBuilder &b, AtomicKind kind, Type type) {
  if (auto real = dyn_cast<FloatType>(type))
    return arith::ConstantOp::create(
        b, b.getFloatAttr(real, kind == AtomicKind::Min   ? HUGE_VAL
                                : kind == AtomicKind::Max ? -HUGE_VAL
                                                          : -0.0));
  unsigned bits = type.getIntOrFloatBitWidth();
  return arith::ConstantOp::create(
      b, b.getIntegerAttr(
             type, kind == AtomicKind::Min   ? APInt::getSignedMaxValue(bits)
                   : kind == AtomicKind::Max ? APInt::getSignedMinValue(bits)
                   : kind == AtomicKind::And ? APInt::getAllOnes(bits)
                                             : APInt::getZero(bits)));
}

Type wordOf(Type type) {
  return byteSizeOf(type) < 4 ? IntegerType::get(type.getContext(), 32) : type;
}

Value allocateAtTop(CodeBuilder &b, Type element, Space space, int64_t length) {
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(
      &b.getBlock()->getParent()->getParentOfType<KernelOp>().front());
  return AllocOp::create(b, PointerType::get(wordOf(element), space), length);
}

void storeWord(CodeBuilder &b, Value value, Value memory, Value index) {
  Type word = elementTypeOf(memory.getType());
  if (value.getType() != word)
    value = byteSizeOf(word) < 4 ? b.createOrFold<arith::TruncIOp>(word, value)
                                 : b.createOrFold<arith::ExtUIOp>(word, value);
  b.store(value, memory, index);
}

Value loadWord(CodeBuilder &b, Type type, Value memory, Value index) {
  Value word = b.load(memory, index);
  if (type.isInteger(1))
    return b.compare(word, Predicate::ne, b.i32(0));
  return word.getType() == type ? word : arith::TruncIOp::create(b, type, word);
}

void shareAndFold(KernelOp entry) {
  OperationFolder folder(entry.getContext());
  entry.walk([&](Operation *op) {
    if (op->getNumRegions() == 0)
      (void)folder.tryToFold(op);
  });
  IRRewriter rewriter(entry.getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, entry);
  entry.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}

} // namespace mlir::jtg
