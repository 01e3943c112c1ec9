// Atomics, which the lanes do one after another. One thread runs a whole group,
// so those in local memory are plain accesses, as are those on its own totals.

#include "lib/emit/cpu/lanes/Body.h"

#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace mlir::jtg::cpu {

using Update = llvm::AtomicRMWInst::BinOp;
static constexpr auto relaxed = llvm::AtomicOrdering::Monotonic;

static Update updateOf(AtomicKind kind) {
  constexpr std::array updates{Update::Add, Update::Sub, Update::Xchg,
                               Update::Min, Update::Max, Update::And,
                               Update::Or,  Update::Xor, Update::FAdd};
  return updates[static_cast<size_t>(kind)];
}

/// The operand of `update`, from its bits.
static Ir asOperand(LaneBuilder &b, Update update, Ir bits) {
  llvm::Type *type = bits->getType();
  if (update != Update::FAdd)
    return bits;
  return b.CreateBitCast(bits, type->getWithNewType(type->isIntOrIntVectorTy(32)
                                                        ? b.getFloatTy()
                                                        : b.getDoubleTy()));
}

/// Takes and gives bits.
static Ir apply(LaneBuilder &b, Update update, Ir address, Ir bits,
                bool isShared) {
  Ir operand = asOperand(b, update, bits);
  Ir old = nullptr;
  if (isShared) {
    old = b.CreateAtomicRMW(update, address, operand, std::nullopt, relaxed);
  } else {
    old = b.load(operand->getType(), address);
    b.store(llvm::buildAtomicRMWValue(update, b, old, operand), address);
  }
  return b.CreateBitCast(old, bits->getType());
}

/// Halves the vector until one lane is left.
static Ir combineLanes(LaneBuilder &b, Update update, Ir bits) {
  Ir values = asOperand(b, update, bits);
  for (int half = static_cast<int>(b.lanes) / 2; half > 0; half /= 2)
    values = llvm::buildAtomicRMWValue(
        update == Update::Sub ? Update::Add : update, b,
        b.CreateShuffleVector(values, llvm::to_vector(llvm::seq(half))),
        b.CreateShuffleVector(values,
                              llvm::to_vector(llvm::seq(half, 2 * half))));
  return b.CreateBitCast(values, bits->getType()->getScalarType());
}

static bool isShared(Value memory) {
  return spaceOf(memory.getType()) == Space::Global;
}

void Body::addToTotals(AtomicOp atomic, const ThreadState::Totals &totals) {
  Update update = updateOf(atomic.getKind());
  llvm::Type *element = scalarTypeOf(atomic);
  auto add = [&](Ir lane, Ir bits) {
    Ir index = laneOf(atomic.getIndex(), lane);
    b.choose(
        b.CreateICmpULT(index, totals.count),
        [&] {
          apply(b, update, b.addressOf(element, totals.elements, index), bits,
                /*isShared=*/false);
        },
        [&] {
          apply(b, update, addressAt(atomic, lane), bits, /*isShared=*/true);
        },
        Odds::Likely);
  };
  if (b.lanes == 1 || !shapes.isUniform(atomic.getIndex()))
    return b.forEachLane(
        [&](Ir lane) { add(lane, laneOf(atomic.getValue(), lane)); });
  Ir identity =
      llvm::ConstantInt::get(b.vectorOf(element), totals.record.identity());
  add(b.getInt32(0),
      combineLanes(b, update, b.blend(vector(atomic.getValue()), identity)));
}

Ir Body::emitAtomic(AtomicOp atomic) {
  if (const auto *totals = place.thread->totalsOf(atomic.getMemory())) {
    addToTotals(atomic, *totals);
    return nullptr;
  }
  return b.mapLanes(scalarTypeOf(atomic), [&](Ir lane) {
    return apply(b, updateOf(atomic.getKind()), addressAt(atomic, lane),
                 laneOf(atomic.getValue(), lane), isShared(atomic.getMemory()));
  });
}

Ir Body::emitCompareExchange(CompareExchangeOp exchange) {
  llvm::Type *element = scalarTypeOf(exchange);
  return b.mapLanes(element, [&](Ir lane) {
    Ir address = addressAt(exchange, lane);
    Ir expected = laneOf(exchange.getExpected(), lane);
    Ir value = laneOf(exchange.getValue(), lane);
    if (isShared(exchange.getMemory()))
      return b.CreateExtractValue(b.CreateAtomicCmpXchg(address, expected,
                                                        value, std::nullopt,
                                                        relaxed, relaxed),
                                  0);
    Ir old = b.load(element, address);
    b.store(b.CreateSelect(b.CreateICmpEQ(old, expected), value, old), address);
    return old;
  });
}

} // namespace mlir::jtg::cpu
