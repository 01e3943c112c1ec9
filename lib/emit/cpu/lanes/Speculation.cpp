// The tests behind the strides that `Shapes` only expects. A value with a
// stride that does not wrap lies between those of its first and last lanes, so
// testing these two is enough.

#include "lib/emit/cpu/lanes/Body.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg::cpu {

using Test = llvm::CmpInst::Predicate;

/// Also requires that no lane wraps on the way.
Ir Body::lastLaneOf(Value value, bool isSigned) {
  Ir first = scalar(value);
  int32_t span = *shapes.strideOf(value) * static_cast<int32_t>(b.lanes - 1);
  if (span == 0)
    return first;
  uint32_t least = isSigned ? INT32_MIN : 0;
  Test test = span > 0 ? Test::ICMP_ULE : Test::ICMP_UGE;
  b.require(
      b.CreateICmp(isSigned ? llvm::ICmpInst::getSignedPredicate(test) : test,
                   first, b.getInt32(least - (span > 0) - span)),
      place.restart);
  return b.CreateAdd(first, b.getInt32(span));
}

Ir Body::speculateOnDivision(Operation *op) {
  Value dividend = op->getOperand(0);
  std::optional<int64_t> constant = constantDivisorOf(op);
  Ir divisor = constant ? b.getInt32(*constant) : scalar(op->getOperand(1));
  Ir first = scalar(dividend);
  Ir span = b.getInt32(*shapes.strideOf(dividend) * (b.lanes - 1));
  // For operands in these ranges, signed and unsigned ops agree.
  b.require(b.CreateICmpULE(first, b.CreateSub(b.getInt32(INT32_MAX), span)),
            place.restart);
  b.require(b.CreateICmpSGT(divisor, span), place.restart);
  Ir remainder = b.CreateURem(first, divisor);
  b.require(b.CreateICmpULT(remainder, b.CreateSub(divisor, span)),
            place.restart);
  return isa<arith::RemSIOp, arith::RemUIOp, arith::AndIOp>(op)
             ? remainder
             : b.CreateUDiv(first, divisor);
}

Ir Body::emitSpeculative(Operation *op) {
  auto atBothEnds = [&](Test test, Value lhs, Value rhs) {
    bool isSigned = llvm::ICmpInst::isSigned(test);
    Ir lastLhs = lastLaneOf(lhs, isSigned);
    Ir lastRhs = lastLaneOf(rhs, isSigned);
    return std::pair(b.CreateICmp(test, scalar(lhs), scalar(rhs)),
                     b.CreateICmp(test, lastLhs, lastRhs));
  };
  auto compare = [&](Test test, Value lhs, Value rhs) {
    auto [first, last] = atBothEnds(test, lhs, rhs);
    b.require(b.CreateICmpEQ(first, last), place.restart);
    return first;
  };
  auto extremum = [&](Test wins) {
    Value winner = shapes.expectedChoice(op->getOperand(0), op->getOperand(1));
    auto [first, last] =
        atBothEnds(wins, winner, op->getOperand(winner == op->getOperand(0)));
    b.require(b.CreateAnd(first, last), place.restart);
    return scalar(winner);
  };
  return TypeSwitch<Operation *, Ir>(op)
      .Case([&](arith::CmpIOp comparison) -> Ir {
        Value lhs = comparison.getLhs();
        Value rhs = comparison.getRhs();
        Test test = convertPredicate(comparison.getPredicate());
        if (!llvm::ICmpInst::isEquality(test))
          return compare(test, lhs, rhs);
        // No lane is equal if zero is outside the range of the differences.
        int32_t span = (*shapes.strideOf(lhs) - *shapes.strideOf(rhs)) *
                       static_cast<int32_t>(b.lanes - 1);
        Ir highest = b.CreateAdd(b.CreateSub(scalar(lhs), scalar(rhs)),
                                 b.getInt32(std::max(span, 0)));
        if (span == 0)
          return b.CreateICmp(test, highest, b.getInt32(0));
        b.require(b.CreateICmpUGT(highest, b.getInt32(std::abs(span))),
                  place.restart);
        return b.getInt1(test == Test::ICMP_NE);
      })
      .Case([&](arith::MinSIOp) { return extremum(Test::ICMP_SLE); })
      .Case([&](arith::MaxSIOp) { return extremum(Test::ICMP_SGE); })
      .Case([&](arith::MinUIOp) { return extremum(Test::ICMP_ULE); })
      .Case([&](arith::MaxUIOp) { return extremum(Test::ICMP_UGE); })
      .Case([&](arith::SelectOp select) {
        Value expected = shapes.expectedChoice(select.getTrueValue(),
                                               select.getFalseValue());
        Ir condition = scalar(select.getCondition());
        b.require(expected == select.getTrueValue() ? condition
                                                    : b.CreateNot(condition),
                  place.restart);
        return scalar(expected);
      })
      .Default([&](Operation *) { return speculateOnDivision(op); });
}

} // namespace mlir::jtg::cpu
