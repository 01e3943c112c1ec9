#include "dialects/utils/Builder.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_EXPANDHALVESPASS
#include "passes/Passes.h.inc"

namespace {

/// No step has a subnormal `float`, which some devices would flush.
class HalfBuilder : CodeBuilder {
public:
  using CodeBuilder::CodeBuilder;

  Value expand(WidenOp op) {
    Value bits = arith::ExtUIOp::create(*this, getI32Type(), op.getBits());
    if (op.getFormat() == HalfFormat::BF16)
      return asFloat(left(bits, 16));
    Value shifted = left(both(bits, i32(0x7FFF)), extraDigits);
    // A subnormal is given the least exponent's leading 1, and loses it again.
    Value subnormal = asBits(
        arith::SubFOp::create(*this, asFloat(add(shifted, i32(leastNormal))),
                              asFloat(i32(leastNormal))));
    Value normal =
        add(shifted, select(isBelow(shifted, exponent(31)), i32(biasDifference),
                            i32(exponent(255 - 31))));
    return asFloat(
        either(select(isBelow(shifted, exponent(1)), subnormal, normal),
               left(both(bits, i32(signBit)), 16)));
  }

  Value expand(NarrowOp op, bool isNative) {
    Value bits = asBits(op.getSource());
    Value sign = both(right(bits, 16), i32(signBit));
    Value magnitude = both(bits, i32(INT32_MAX));
    bool isIeee = op.getFormat() == HalfFormat::F16;
    Value number;
    if (isIeee && isNative)
      number =
          arith::ExtUIOp::create(*this, getI32Type(), clone(*op)->getResult(0));
    else
      number = either(isIeee ? toIeee(magnitude) : round(magnitude, 16), sign);
    Value nan = either(sign, i32(isIeee ? 0x7E00 : 0x7FC0));
    return arith::TruncIOp::create(
        *this, op.getType(),
        select(isBelow(magnitude, exponent(255) + 1), number, nan));
  }

private:
  static constexpr int32_t exponent(int32_t biased) { return biased << 23; }
  static constexpr int32_t signBit = 0x8000;
  static constexpr int32_t extraDigits = 13;
  static constexpr int32_t biasDifference = (127 - 15) << 23;
  static constexpr int32_t leastNormal = (127 - 14) << 23;

  Value toIeee(Value magnitude) {
    constexpr int32_t infinity = 0x7C00;
    // Beside 0.5, the last place of a float is the least subnormal half.
    Value half = i32(exponent(126));
    Value subnormal = sub(
        asBits(arith::AddFOp::create(*this, asFloat(magnitude), asFloat(half))),
        half);
    Value normal = min(round(sub(magnitude, i32(biasDifference)), extraDigits),
                       i32(infinity));
    return select(isBelow(magnitude, leastNormal), subnormal, normal);
  }

  /// Ties go to even, and a carry lands in the exponent.
  Value round(Value bits, int32_t dropped) {
    Value isOdd = both(right(bits, dropped), i32(1));
    return right(add(add(bits, i32((1 << (dropped - 1)) - 1)), isOdd), dropped);
  }

  Value isBelow(Value bits, int32_t limit) {
    return compare(bits, Predicate::ult, i32(limit));
  }
  Value left(Value bits, int32_t by) {
    return arith::ShLIOp::create(*this, bits, i32(by));
  }
  Value right(Value bits, int32_t by) {
    return arith::ShRUIOp::create(*this, bits, i32(by));
  }
  Value asFloat(Value bits) {
    return createOrFold<arith::BitcastOp>(getF32Type(), bits);
  }
  Value asBits(Value number) {
    return createOrFold<arith::BitcastOp>(getI32Type(), number);
  }
};

struct ExpandHalves : impl::ExpandHalvesPassBase<ExpandHalves> {
  using Base::Base;

  void runOnOperation() override {
    getOperation()->walk([&](Operation *op) {
      Value expanded;
      if (auto narrowing = dyn_cast<NarrowOp>(op))
        expanded = HalfBuilder(op).expand(narrowing, narrows);
      else if (auto widening = dyn_cast<WidenOp>(op);
               widening &&
               (!widens || widening.getFormat() == HalfFormat::BF16))
        expanded = HalfBuilder(op).expand(widening);
      if (!expanded)
        return;
      op->getResult(0).replaceAllUsesWith(expanded);
      op->erase();
    });
  }
};

} // namespace
} // namespace mlir::jtg
