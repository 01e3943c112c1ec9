#include "passes/Passes.h"
#include "passes/utils/UnitAccess.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_EXPANDFLOATATOMICSPASS
#include "passes/Passes.h.inc"

static Value addInLoop(CodeBuilder &b, AtomicOp op) {
  Type type = op.getType().isInteger(32) ? b.getF32Type() : b.getF64Type();
  return updateFloatInLoop(
      b, AtomicKind::FloatAdd,
      b.createOrFold<arith::BitcastOp>(type, op.getValue()), op.getMemory(),
      op.getIndex(), !op->use_empty());
}

/// NVIDIA's add of `float` in global memory flushes subnormal operands and
/// results. Neither matters if the addend is at least 2^-100: a subnormal is
/// less than half its last place, and a sum is 0 or at least 2^-124.
static void addNativelyIfExact(CodeBuilder &b, AtomicOp op) {
  constexpr int32_t exponentBits = 0xFF << 23;
  constexpr int32_t leastExactExponent = (127 - 100) << 23;
  Value isExact = b.compare(b.both(op.getValue(), b.i32(exponentBits)),
                            Predicate::uge, b.i32(leastExactExponent));
  size_t used = op->use_empty() ? 0 : 1;
  scf::IfOp choice = b.choose(
      SmallVector<Type>(used, op.getType()), isExact,
      [&] { return SmallVector<Value>(used, b.clone(*op)->getResult(0)); },
      [&] { return SmallVector<Value>(used, addInLoop(b, op)); });
  if (used)
    op.replaceAllUsesWith(choice);
}

namespace {

struct ExpandFloatAtomics
    : impl::ExpandFloatAtomicsPassBase<ExpandFloatAtomics> {
  using Base::Base;

  void runOnOperation() override {
    getOperation()->walk([&](AtomicOp op) {
      bool flushes = op.getType().isInteger(32) &&
                     spaceOf(op.getMemory().getType()) == Space::Global;
      if (op.getKind() != AtomicKind::FloatAdd || (native && !flushes))
        return;
      CodeBuilder b(op);
      if (native)
        addNativelyIfExact(b, op);
      else
        op.replaceAllUsesWith(addInLoop(b, op));
      op.erase();
    });
  }
};

} // namespace
} // namespace mlir::jtg
