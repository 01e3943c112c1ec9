// The pure ops. None may become a call of the C library.

#include "lib/emit/cpu/lanes/Body.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg::cpu {

namespace Intrinsic = llvm::Intrinsic;
using Test = llvm::CmpInst::Predicate;

llvm::CmpInst::Predicate convertPredicate(arith::CmpIPredicate predicate) {
  constexpr std::array tests{Test::ICMP_EQ,  Test::ICMP_NE,  Test::ICMP_SLT,
                             Test::ICMP_SLE, Test::ICMP_SGT, Test::ICMP_SGE,
                             Test::ICMP_ULT, Test::ICMP_ULE, Test::ICMP_UGT,
                             Test::ICMP_UGE};
  return tests[static_cast<size_t>(predicate)];
}

static Test convertPredicate(arith::CmpFPredicate predicate) {
  constexpr std::array tests{
      Test::FCMP_FALSE, Test::FCMP_OEQ, Test::FCMP_OGT, Test::FCMP_OGE,
      Test::FCMP_OLT,   Test::FCMP_OLE, Test::FCMP_ONE, Test::FCMP_ORD,
      Test::FCMP_UEQ,   Test::FCMP_UGT, Test::FCMP_UGE, Test::FCMP_ULT,
      Test::FCMP_ULE,   Test::FCMP_UNE, Test::FCMP_UNO, Test::FCMP_TRUE};
  return tests[static_cast<size_t>(predicate)];
}

/// LLVM's own `fptosi.sat` takes the lanes one by one.
static Ir saturate(LaneBuilder &b, Ir x, llvm::Type *type) {
  unsigned bits = type->getScalarSizeInBits();
  double limit = std::ldexp(1.0, static_cast<int>(bits) - 1);
  auto real = [&](double value) {
    return llvm::ConstantFP::get(x->getType(), value);
  };
  Ir result = b.CreateSelect(
      b.CreateFCmpOGE(x, real(limit)),
      llvm::ConstantInt::get(type, APInt::getSignedMaxValue(bits)),
      b.CreateFPToSI(
          b.CreateSelect(b.CreateFCmpOGT(x, real(-limit)), x, real(-limit)),
          type));
  return b.CreateSelect(b.CreateFCmpUNO(x, x),
                        llvm::Constant::getNullValue(type), result);
}

/// The baseline has no instruction for it. A product mends the exponent.
static Ir widenIeeeHalf(LaneBuilder &b, Ir bits, llvm::Type *type) {
  if (b.set != InstructionSet::Baseline)
    return b.CreateFPExt(
        b.CreateBitCast(bits, type->getWithNewType(b.getHalfTy())), type);
  llvm::Type *words = type->getWithNewType(b.getInt32Ty());
  auto word = [&](uint32_t value) {
    return llvm::ConstantInt::get(words, value);
  };
  Ir moved =
      b.CreateAnd(b.CreateShl(b.CreateSExt(bits, words), 13), word(0x8FFFE000));
  return b.CreateSelect(
      b.CreateICmpEQ(b.CreateAnd(moved, word(31 << 23)), word(31 << 23)),
      b.CreateBitCast(b.CreateOr(moved, word(255 << 23)), type),
      b.CreateFMul(b.CreateBitCast(moved, type),
                   llvm::ConstantFP::get(type, 0x1p112)));
}

/// The baseline has no instruction for these. Adding a large number rounds.
static Ir roundToWhole(LaneBuilder &b, Intrinsic::ID way, Ir x) {
  if (b.set != InstructionSet::Baseline)
    return b.CreateUnaryIntrinsic(way, x);
  llvm::Type *type = x->getType();
  Ir large = llvm::ConstantFP::get(
      type, type->getScalarType()->isFloatTy() ? 0x1p23 : 0x1p52);
  Ir one = llvm::ConstantFP::get(type, 1);
  Ir magnitude = b.CreateUnaryIntrinsic(Intrinsic::fabs, x);
  Ir whole = b.CreateFSub(b.CreateFAdd(magnitude, large), large);
  Ir exact = magnitude;
  if (way == Intrinsic::floor || way == Intrinsic::ceil) {
    whole = b.CreateCopySign(whole, x);
    exact = x;
  }
  if (way == Intrinsic::ceil)
    whole = b.CreateSelect(b.CreateFCmpOLT(whole, exact),
                           b.CreateFAdd(whole, one), whole);
  else if (way != Intrinsic::roundeven)
    whole = b.CreateSelect(b.CreateFCmpOGT(whole, exact),
                           b.CreateFSub(whole, one), whole);
  return b.CreateSelect(b.CreateFCmpOLT(magnitude, large),
                        b.CreateCopySign(whole, x), x);
}

Ir Body::emitDivision(Operation *op, Ir dividend, Ir divisor) {
  bool isSigned = isa<arith::DivSIOp, arith::RemSIOp>(op);
  bool isRemainder = isa<arith::RemSIOp, arith::RemUIOp>(op);
  llvm::Type *type = dividend->getType();
  int64_t constant = getConstantIntValue(op->getOperand(1)).value_or(0);
  bool mayTrap = type->isVectorTy() && (constant == 0 || constant == -1);
  if (!mayTrap || !type->isIntOrIntVectorTy(32)) {
    if (mayTrap)
      divisor = b.blend(divisor, llvm::ConstantInt::get(type, 1));
    if (isRemainder)
      return isSigned ? b.CreateSRem(dividend, divisor)
                      : b.CreateURem(dividend, divisor);
    return isSigned ? b.CreateSDiv(dividend, divisor)
                    : b.CreateUDiv(dividend, divisor);
  }

  // x86 divides no vectors of integers, but doubles hold these exactly. A
  // quotient that is not whole is at least 2^-32 of itself from one that is, so
  // a reciprocal that is a little too large does as well as a division.
  auto widen = [&](Ir value) {
    llvm::Type *wide = value->getType()->getWithNewType(b.getDoubleTy());
    return isSigned ? b.CreateSIToFP(value, wide) : b.CreateUIToFP(value, wide);
  };
  Value by = op->getOperand(1);
  Ir real =
      shapes.isUniform(by)
          ? b.CreateFMul(widen(dividend),
                         b.splat(b.CreateFDiv(llvm::ConstantFP::get(
                                                  b.getDoubleTy(), 1 + 0x1p-50),
                                              widen(scalar(by)))))
          : b.CreateFDiv(widen(dividend), widen(divisor));
  Ir quotient = b.CreateFreeze(isSigned ? b.CreateFPToSI(real, type)
                                        : b.CreateFPToUI(real, type));
  return isRemainder ? b.CreateSub(dividend, b.CreateMul(quotient, divisor))
                     : quotient;
}

Ir Body::emitArithmetic(Operation *op) {
  Value result = op->getResult(0);
  bool isScalar = shapes.strideOf(result).has_value();
  auto x = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return isScalar ? scalar(operand) : vector(operand);
  });
  llvm::Type *type = typeOf(result);

  // What holds for the active lanes need not hold for the first one.
  auto exact = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  bool nsw = exact && exact.hasNoSignedWrap() && isScalar &&
             (!b.mask || shapes.isUniform(result));
  llvm::IRBuilderBase::FastMathFlagGuard guard(b);
  if (auto loose = dyn_cast<arith::ArithFastMathInterface>(op))
    b.getFastMathFlags().setAllowContract(
        loose.getFastMathFlagsAttr() &&
        bitEnumContainsAny(loose.getFastMathFlagsAttr().getValue(),
                           arith::FastMathFlags::contract));
  auto call = [&](Intrinsic::ID intrinsic) -> Ir {
    return b.CreateIntrinsic(intrinsic, type, x);
  };
  auto callDefined = [&](Intrinsic::ID intrinsic) {
    return b.CreateBinaryIntrinsic(intrinsic, x[0], b.getFalse());
  };
  auto round = [&](Intrinsic::ID way) { return roundToWhole(b, way, x[0]); };

  // clang-format off
  return TypeSwitch<Operation *, Ir>(op)
      .Case([&](arith::ConstantOp constant) -> Ir {
        if (auto real = dyn_cast<FloatAttr>(constant.getValue()))
          return llvm::ConstantFP::get(type, real.getValue());
        APInt bits = cast<IntegerAttr>(constant.getValue()).getValue();
        return b.getInt(bits.sextOrTrunc(type->getIntegerBitWidth()));
      })
      .Case([&](ub::PoisonOp) { return llvm::Constant::getNullValue(type); })
      .Case([&](arith::AddIOp) { return b.CreateAdd(x[0], x[1], "", false, nsw); })
      .Case([&](arith::SubIOp) { return b.CreateSub(x[0], x[1], "", false, nsw); })
      .Case([&](arith::MulIOp) { return b.CreateMul(x[0], x[1], "", false, nsw); })
      .Case<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(
          [&](auto) { return emitDivision(op, x[0], x[1]); })
      .Case([&](arith::AndIOp) { return b.CreateAnd(x[0], x[1]); })
      .Case([&](arith::OrIOp) { return b.CreateOr(x[0], x[1]); })
      .Case([&](arith::XOrIOp) { return b.CreateXor(x[0], x[1]); })
      .Case([&](arith::ShLIOp) { return b.CreateShl(x[0], x[1]); })
      .Case([&](arith::ShRSIOp) { return b.CreateAShr(x[0], x[1]); })
      .Case([&](arith::ShRUIOp) { return b.CreateLShr(x[0], x[1]); })
      .Case([&](arith::MinSIOp) { return call(Intrinsic::smin); })
      .Case([&](arith::MaxSIOp) { return call(Intrinsic::smax); })
      .Case([&](arith::MinUIOp) { return call(Intrinsic::umin); })
      .Case([&](arith::MaxUIOp) { return call(Intrinsic::umax); })
      .Case([&](math::AbsIOp) { return callDefined(Intrinsic::abs); })
      .Case([&](math::CountLeadingZerosOp) { return callDefined(Intrinsic::ctlz); })
      .Case([&](math::CountTrailingZerosOp) { return callDefined(Intrinsic::cttz); })
      .Case([&](math::CtPopOp) { return call(Intrinsic::ctpop); })
      .Case([&](arith::CmpIOp test) { return b.CreateICmp(convertPredicate(test.getPredicate()), x[0], x[1]); })
      .Case([&](arith::CmpFOp test) { return b.CreateFCmp(convertPredicate(test.getPredicate()), x[0], x[1]); })
      .Case([&](arith::SelectOp) { return b.CreateSelect(x[0], x[1], x[2]); })
      .Case<arith::ExtSIOp, arith::TruncIOp, arith::IndexCastOp>(
          [&](auto) { return b.CreateSExtOrTrunc(x[0], type); })
      .Case([&](arith::ExtUIOp) { return b.CreateZExt(x[0], type); })
      .Case([&](arith::BitcastOp) { return b.CreateBitCast(x[0], type); })
      .Case([&](arith::SIToFPOp) { return b.CreateSIToFP(x[0], type); })
      .Case([&](arith::UIToFPOp) { return b.CreateUIToFP(x[0], type); })
      .Case<arith::ExtFOp, arith::TruncFOp>([&](auto) { return b.CreateFPCast(x[0], type); })
      .Case([&](WidenOp) { return widenIeeeHalf(b, x[0], type); })
      .Case([&](SaturateOp) { return saturate(b, x[0], type); })
      .Case([&](arith::AddFOp) { return b.CreateFAdd(x[0], x[1]); })
      .Case([&](arith::SubFOp) { return b.CreateFSub(x[0], x[1]); })
      .Case([&](arith::MulFOp) { return b.CreateFMul(x[0], x[1]); })
      .Case([&](arith::DivFOp) { return b.CreateFDiv(x[0], x[1]); })
      .Case([&](arith::NegFOp) { return b.CreateFNeg(x[0]); })
      .Case([&](arith::MinimumFOp) { return call(Intrinsic::minimum); })
      .Case([&](arith::MaximumFOp) { return call(Intrinsic::maximum); })
      .Case([&](math::AbsFOp) { return call(Intrinsic::fabs); })
      .Case([&](math::CopySignOp) { return call(Intrinsic::copysign); })
      .Case([&](math::SqrtOp) { return call(Intrinsic::sqrt); })
      .Case([&](math::FmaOp) { return call(Intrinsic::fma); })
      .Case([&](math::FloorOp) { return round(Intrinsic::floor); })
      .Case([&](math::CeilOp) { return round(Intrinsic::ceil); })
      .Case([&](math::TruncOp) { return round(Intrinsic::trunc); })
      .Case([&](math::RoundEvenOp) { return round(Intrinsic::roundeven); })
      // clang-format on
      .Default([&](Operation *) {
        op->emitError() << "'" << op->getName()
                        << "' is not in the device form";
        return llvm::Constant::getNullValue(type);
      });
}

} // namespace mlir::jtg::cpu
