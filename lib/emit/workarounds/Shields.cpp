// Hides from drivers the values that they are known to optimize wrongly, by an
// exclusive or with a zero that only the host knows of.

#include "lib/emit/workarounds/Shields.h"
#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::jtg;

namespace {

/// Mesa 22.3's rules take -0.0 and 0.0 for the same constant, whatever its
/// type, and so rewrite `c ? -1.0 : 0.0` and `c ? 1.0 : -0.0` with the wrong
/// zero.
bool misleadsMesa(OpOperand &use) {
  if (isa<VectorType>(use.get().getType()))
    return false;
  APInt bits;
  APFloat real(0.0);
  if (matchPattern(use.get(), m_ConstantFloat(&real)))
    bits = real.bitcastToAPInt();
  else if (!matchPattern(use.get(), m_ConstantInt(&bits)) ||
           bits.getBitWidth() < 32)
    return false;
  APInt minusOne = bits.getBitWidth() == 32 ? APInt::floatToBits(-1)
                                            : APInt::doubleToBits(-1);
  Operation *user = use.getOwner();
  return (bits.isSignMask() || bits == minusOne) &&
         (isa<arith::SelectOp, func::CallOp, StoreOp, LoopLikeOpInterface>(
              user) ||
          user->hasTrait<OpTrait::IsTerminator>());
}

/// Lavapipe 22.3 takes `x + 0` for `x`, and `x * 0` and `x - x` for 0. Once it
/// has unrolled a loop, a counter or a table's element may be such a zero too.
bool mayFoldAsZero(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<arith::SIToFPOp, arith::UIToFPOp>(user))
    return true;
  if (!isa<FloatType>(use.get().getType()) || isa<arith::CmpFOp>(user))
    return false;
  if (isa<arith::SubFOp>(user) && user->getOperand(0) == user->getOperand(1))
    return use.getOperandNumber() == 0;
  auto load = use.get().getDefiningOp<LoadOp>();
  return matchPattern(use.get(), m_AnyZeroFloat()) ||
         (load && spaceOf(load.getMemory().getType()) == Space::Constant);
}

/// Mesa 22.3 narrows the comparison of a widened `int` with a constant, and
/// gets the least `int` wrong in doing so. A product keeps its cheaper,
/// widening form, and is hidden instead, as its other factor may turn out to
/// be 1.
bool widensToLong(OpOperand &use) {
  Operation *source = use.get().getDefiningOp();
  if (!use.get().getType().isInteger(64) || isa<arith::MulIOp>(use.getOwner()))
    return false;
  if (isa_and_present<arith::ExtSIOp>(source))
    return source->getOperand(0).getType().isInteger(32);
  return isa_and_present<arith::MulIOp>(source) &&
         llvm::any_of(source->getOperands(), [](Value factor) {
           return isa_and_present<arith::ExtSIOp, arith::MulIOp>(
               factor.getDefiningOp());
         });
}

/// Mesa 22.3 turns `(float) (double) n` into `(float) n`, which rounds once.
/// Its optimizer may bring the two casts together from afar, so the first is
/// hidden from every use.
bool readsRoundedLong(OpOperand &use) {
  Operation *source = use.get().getDefiningOp();
  return isa_and_present<arith::SIToFPOp, arith::UIToFPOp>(source) &&
         source->getOperand(0).getType().isInteger(64) &&
         use.get().getType().isF64();
}

/// NVIDIA's Vulkan compiler (driver 580) fuses a narrow negation with the
/// widening after it, and so gives 32768 for `(short) 32768`.
bool widensArithmetic(OpOperand &use) {
  Operation *source = use.get().getDefiningOp();
  return isa<arith::ExtSIOp>(use.getOwner()) &&
         use.get().getType().getIntOrFloatBitWidth() < 32 && source &&
         source->getDialect() == use.getOwner()->getDialect();
}

/// Mesa 22.3 also turns masks on a float's bits into float instructions, which
/// keep the sign of a NaN and flush subnormals.
bool readsFloatBits(OpOperand &use) {
  return isa<IntegerType>(use.get().getType()) &&
         use.get().getDefiningOp<arith::BitcastOp>();
}

/// And it fails on a three-way comparison, as in `Long.compare`. Hiding the
/// side that each half asks to be the smaller one keeps the halves apart.
bool comparesThreeWays(OpOperand &use) {
  using enum arith::CmpIPredicate;
  auto half = dyn_cast<arith::CmpIOp>(use.getOwner());
  if (!half || llvm::is_contained({eq, ne}, half.getPredicate()))
    return false;
  bool asksLeft = llvm::is_contained({slt, ult, sge, uge}, half.getPredicate());
  if (asksLeft != (use.getOperandNumber() == 0))
    return false;
  return llvm::any_of(use.get().getUsers(), [&](Operation *other) {
    return other != half && isa<arith::CmpIOp>(other) &&
           llvm::is_contained(other->getOperands(), half.getLhs()) &&
           llvm::is_contained(other->getOperands(), half.getRhs());
  });
}

/// Where a loop is left if `i + 1 == 0`, Mesa 22.3 tests `i` itself to tell
/// whether the first iteration leaves.
bool limitsNextCounter(OpOperand &use) {
  auto test = dyn_cast<arith::CmpIOp>(use.getOwner());
  if (!test || !matchPattern(use.get(), m_Constant()))
    return false;
  Operation *next =
      test->getOperand(1 - use.getOperandNumber()).getDefiningOp();
  return isa_and_present<arith::AddIOp, arith::SubIOp>(next) &&
         llvm::any_of(next->getOperands(), [](Value operand) {
           auto carried = dyn_cast<BlockArgument>(operand);
           Operation *loop =
               carried ? carried.getOwner()->getParentOp() : nullptr;
           return isa_and_present<LoopLikeOpInterface>(loop) &&
                  contains<ExitOp>(loop);
         });
}

/// Mesa 22.3 narrows a choice between a widened byte and a constant, and then
/// takes the constant for a 16-bit one, or crashes. Its OpenCL compiler finds
/// such choices from afar.
bool carriesWidenedByte(OpOperand &use, Frontend frontend) {
  Operation *source = use.get().getDefiningOp();
  return isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(source) &&
         source->getOperand(0).getType().isInteger(8) &&
         (frontend == Frontend::OpenCl ||
          use.getOwner()->hasTrait<OpTrait::IsTerminator>() ||
          isa<LoopLikeOpInterface>(use.getOwner()));
}

Value hide(ImplicitLocOpBuilder &builder, Value value, Value zero) {
  Type type = value.getType();
  Type bits = builder.getIntegerType(type.getIntOrFloatBitWidth());
  if (bits.isInteger(64)) {
    // Both halves are unknown, and yet it is no widened `int`.
    Value low = arith::ExtUIOp::create(builder, bits, zero);
    Value count = arith::ConstantIntOp::create(builder, bits, 32);
    zero = arith::OrIOp::create(builder, low,
                                arith::ShLIOp::create(builder, low, count));
  } else if (bits != zero.getType()) {
    zero = arith::TruncIOp::create(builder, bits, zero);
  }
  if (type == bits)
    return arith::XOrIOp::create(builder, value, zero);
  value = arith::BitcastOp::create(builder, bits, value);
  return arith::BitcastOp::create(builder, type,
                                  arith::XOrIOp::create(builder, value, zero));
}

} // namespace

void mlir::jtg::shieldFromDrivers(gpu::GPUModuleOp module, Frontend frontend) {
  Builder types(module);
  SymbolTable symbols(module);
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (function.isExternal())
      continue;
    std::ignore = function.insertArgument(
        function.getNumArguments(), types.getI32Type(), {}, function.getLoc());
    Value zero = function.getArguments().back();
    function.walk([&](func::CallOp call) {
      if (!symbols.lookup<func::FuncOp>(call.getCallee()).isExternal())
        call.getOperandsMutable().append(zero);
    });
    // The support functions are hot, and safe as they are.
    if (function.getName().starts_with("jtg."))
      continue;

    SmallVector<OpOperand *> exposed;
    function.walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        if (misleadsMesa(use) || mayFoldAsZero(use) || comparesThreeWays(use) ||
            widensToLong(use) || widensArithmetic(use) || readsFloatBits(use) ||
            readsRoundedLong(use) || limitsNextCounter(use) ||
            carriesWidenedByte(use, frontend))
          exposed.push_back(&use);
    });
    for (OpOperand *use : exposed) {
      ImplicitLocOpBuilder builder(use->getOwner()->getLoc(), use->getOwner());
      use->set(hide(builder, use->get(), zero));
    }
  }
}
