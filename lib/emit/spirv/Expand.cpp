// The ops that are short sequences on Vulkan.

#include "lib/emit/spirv/Prepare.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::jtg;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

namespace {

/// Each `expand` gives the op's replacement, or null to keep the op.
class Expander {
public:
  explicit Expander(Operation *op) : builder(op->getLoc(), op) {}

  // OpSRem is undefined for negative operands.
  Value expand(arith::RemSIOp op) {
    Value quotient = make<arith::DivSIOp>(op.getLhs(), op.getRhs());
    return make<arith::SubIOp>(op.getLhs(),
                               make<arith::MulIOp>(quotient, op.getRhs()));
  }

  Value expand(math::CtPopOp op) {
    if (op.getType().isInteger(32))
      return {};
    if (!op.getType().isInteger(64))
      return resize(make<math::CtPopOp>(word(op.getOperand())), op.getType());
    Value low = make<math::CtPopOp>(word(op.getOperand()));
    Value high = make<math::CtPopOp>(highWord(op.getOperand()));
    return resize(make<arith::AddIOp>(low, high), op.getType());
  }

  Value expand(math::CountLeadingZerosOp op) {
    Value x = op.getOperand();
    int width = op.getType().getIntOrFloatBitWidth();
    if (width == 32)
      return {};
    if (width == 64)
      return countZeros<math::CountLeadingZerosOp>(highWord(x), word(x));
    Value count = make<math::CountLeadingZerosOp>(word(x));
    return resize(make<arith::SubIOp>(count, integer(count, 32 - width)),
                  op.getType());
  }

  Value expand(math::CountTrailingZerosOp op) {
    Value x = op.getOperand();
    int width = op.getType().getIntOrFloatBitWidth();
    if (width == 32)
      return {};
    if (width == 64)
      return countZeros<math::CountTrailingZerosOp>(word(x), highWord(x));
    Value count = make<math::CountTrailingZerosOp>(word(x));
    return resize(make<arith::MinUIOp>(count, integer(count, width)),
                  op.getType());
  }

  Value expand(arith::MinimumFOp op) {
    return extremum<arith::OrIOp>(op.getLhs(), op.getRhs(), CmpFPredicate::OLT);
  }

  Value expand(arith::MaximumFOp op) {
    return extremum<arith::AndIOp>(op.getLhs(), op.getRhs(),
                                   CmpFPredicate::OGT);
  }

  Value expand(math::CopySignOp op) {
    return copySign(op.getLhs(), op.getRhs());
  }

  Value expand(math::TruncOp op) {
    Value x = op.getOperand();
    return copySign(make<math::FloorOp>(make<math::AbsFOp>(x)), x);
  }

  // Halves go away from zero; GLSL's `Round` may send them either way.
  Value expand(math::RoundOp op) {
    Value x = op.getOperand();
    Value magnitude = make<math::AbsFOp>(x);
    Value whole = make<math::FloorOp>(magnitude);
    Value roundsUp = compare(make<arith::SubFOp>(magnitude, whole),
                             CmpFPredicate::OGE, real(x, 0.5));
    Value next = make<arith::AddFOp>(whole, real(x, 1));
    return copySign(select(roundsUp, next, whole), x);
  }

  // Without AVX-512, lavapipe 22.3's `RoundEven` truncates doubles.
  Value expand(math::RoundEvenOp op) {
    Value x = op.getOperand();
    if (!x.getType().isF64())
      return {};
    Value half = real(x, 0.5);
    Value magnitude = make<math::AbsFOp>(x);
    Value whole = make<math::FloorOp>(magnitude);
    Value pairs = make<arith::MulFOp>(whole, half);
    Value isOdd =
        compare(make<math::FloorOp>(pairs), CmpFPredicate::OLT, pairs);
    Value fraction = make<arith::SubFOp>(magnitude, whole);
    Value roundsUp = select(isOdd, compare(fraction, CmpFPredicate::OGE, half),
                            compare(fraction, CmpFPredicate::OGT, half));
    Value next = make<arith::AddFOp>(whole, real(x, 1));
    return copySign(select(roundsUp, next, whole), x);
  }

  // OpConvertFToS is undefined outside the result's range.
  Value expand(SaturateOp op) {
    Value x = op.getSource();
    int width = op.getType().getIntOrFloatBitWidth();
    double limit = std::ldexp(1.0, width - 1);
    Value inRange =
        compare(make<math::AbsFOp>(x), CmpFPredicate::OLT, real(x, limit));
    Value result =
        make<arith::FPToSIOp>(op.getType(), select(inRange, x, real(x, 0)));
    result = select(compare(x, CmpFPredicate::OGE, real(x, limit)),
                    integer(result, llvm::maxIntN(width)), result);
    return select(compare(x, CmpFPredicate::OLE, real(x, -limit)),
                  integer(result, llvm::minIntN(width)), result);
  }

  // A SPIR-V boolean is no integer: it has no width, order or arithmetic.
  Value expand(arith::ExtUIOp op) { return fromBoolean(op, 1); }
  Value expand(arith::UIToFPOp op) { return fromBoolean(op, 1); }
  Value expand(arith::ExtSIOp op) { return fromBoolean(op, -1); }
  Value expand(arith::SIToFPOp op) { return fromBoolean(op, -1); }

  Value expand(arith::TruncIOp op) {
    if (!op.getType().isInteger(1))
      return {};
    Value bit = make<arith::AndIOp>(op.getIn(), integer(op.getIn(), 1));
    return make<arith::CmpIOp>(CmpIPredicate::ne, bit, integer(bit, 0));
  }

  Value expand(arith::CmpIOp op) {
    CmpIPredicate predicate = op.getPredicate();
    if (!op.getLhs().getType().isInteger(1) || predicate == CmpIPredicate::eq ||
        predicate == CmpIPredicate::ne)
      return {};
    // Extending the sign keeps both the signed and the unsigned order.
    Type i32 = builder.getI32Type();
    Value lhs = fromBoolean(op.getLhs(), i32, -1);
    return make<arith::CmpIOp>(predicate, lhs,
                               fromBoolean(op.getRhs(), i32, -1));
  }

private:
  template <typename Op, typename... Arguments>
  Value make(Arguments... arguments) {
    return Op::create(builder, arguments...);
  }

  Value number(Type type, int64_t value) {
    if (isa<FloatType>(type))
      return make<arith::ConstantOp>(builder.getFloatAttr(type, value));
    return make<arith::ConstantOp>(builder.getIntegerAttr(type, value));
  }
  Value integer(Value like, int64_t value) {
    return number(like.getType(), value);
  }
  Value real(Value like, double value) {
    return make<arith::ConstantOp>(builder.getFloatAttr(like.getType(), value));
  }
  Value select(Value condition, Value yes, Value no) {
    return make<arith::SelectOp>(condition, yes, no);
  }
  Value compare(Value lhs, CmpFPredicate predicate, Value rhs) {
    return make<arith::CmpFOp>(predicate, lhs, rhs);
  }
  Value bitsOf(Value x) {
    return make<arith::BitcastOp>(
        builder.getIntegerType(x.getType().getIntOrFloatBitWidth()), x);
  }
  Value resize(Value x, Type type) {
    if (x.getType().getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth())
      return make<arith::ExtUIOp>(type, x);
    return make<arith::TruncIOp>(type, x);
  }
  Value word(Value x) { return resize(x, builder.getI32Type()); }
  Value highWord(Value x) {
    return word(make<arith::ShRUIOp>(x, integer(x, 32)));
  }

  template <typename CountOp>
  Value countZeros(Value first, Value second) {
    Value empty =
        make<arith::CmpIOp>(CmpIPredicate::eq, first, integer(first, 0));
    Value count = make<CountOp>(select(empty, second, first));
    Value skipped = fromBoolean(empty, count.getType(), 32);
    return resize(make<arith::AddIOp>(count, skipped), builder.getI64Type());
  }

  /// Java's `min` or `max`: NaN wins, and `MergeOp` orders the two zeros.
  template <typename MergeOp>
  Value extremum(Value a, Value b, CmpFPredicate beats) {
    FloatAttr known;
    if (matchPattern(a, m_Constant(&known)))
      std::swap(a, b);
    if (matchPattern(b, m_Constant(&known)) && !known.getValue().isNaN()) {
      bool isMax = beats == CmpFPredicate::OGT;
      bool winsTies = known.getValue().isNegative() != isMax;
      CmpFPredicate reaches = isMax ? CmpFPredicate::OGE : CmpFPredicate::OLE;
      return select(compare(b, winsTies ? reaches : beats, a), b, a);
    }
    Value aBits = bitsOf(a);
    Value tie =
        make<arith::BitcastOp>(a.getType(), make<MergeOp>(aBits, bitsOf(b)));
    Value result = select(compare(a, beats, b), a, b);
    result = select(compare(a, CmpFPredicate::OEQ, b), tie, result);
    return select(compare(a, CmpFPredicate::UNE, a), a, result);
  }

  Value copySign(Value magnitude, Value sign) {
    Value bits = bitsOf(magnitude);
    int width = bits.getType().getIntOrFloatBitWidth();
    Value low = make<arith::AndIOp>(bits, integer(bits, llvm::maxIntN(width)));
    Value signBit = integer(bits, llvm::minIntN(width));
    Value high = make<arith::AndIOp>(bitsOf(sign), signBit);
    return make<arith::BitcastOp>(magnitude.getType(),
                                  make<arith::OrIOp>(low, high));
  }

  Value fromBoolean(Value flag, Type type, int64_t truth) {
    Value yes = number(type, truth);
    return select(flag, yes, number(type, 0));
  }
  Value fromBoolean(Operation *cast, int64_t truth) {
    if (!cast->getOperand(0).getType().isInteger(1))
      return {};
    return fromBoolean(cast->getOperand(0), cast->getResult(0).getType(),
                       truth);
  }

  ImplicitLocOpBuilder builder;
};

} // namespace

void mlir::jtg::expandOps(gpu::GPUModuleOp module) {
  module.getContext()->loadDialect<arith::ArithDialect, math::MathDialect>();
  module.walk([](Operation *op) {
    Value replacement =
        TypeSwitch<Operation *, Value>(op)
            .Case<arith::RemSIOp, math::CtPopOp, math::CountLeadingZerosOp,
                  math::CountTrailingZerosOp, arith::MinimumFOp,
                  arith::MaximumFOp, math::CopySignOp, math::TruncOp,
                  math::RoundOp, math::RoundEvenOp, SaturateOp, arith::ExtUIOp,
                  arith::ExtSIOp, arith::UIToFPOp, arith::SIToFPOp,
                  arith::TruncIOp, arith::CmpIOp>(
                [](auto typed) { return Expander(typed).expand(typed); })
            .Default(Value());
    if (!replacement)
      return;
    op->getResult(0).replaceAllUsesWith(replacement);
    op->erase();
  });
}
