#include "lib/import/state/Equalities.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg::importer {

static constexpr unsigned deepestOperand = 8;

bool areAlike(Value lhs, Value rhs, unsigned depth) {
  Operation *left = lhs ? lhs.getDefiningOp() : nullptr;
  Operation *right = rhs ? rhs.getDefiningOp() : nullptr;
  if (lhs == rhs || !left || !right || depth == deepestOperand)
    return lhs == rhs;
  return isPure(left) && !isa<UnrealizedConversionCastOp>(left) &&
         OperationEquivalence::isEquivalentTo(
             left, right,
             [&](Value first, Value second) {
               return success(areAlike(first, second, depth + 1));
             },
             nullptr, OperationEquivalence::IgnoreLocations);
}

namespace {

/// Its arithmetic wraps, as Java's does.
struct Sum {
  uint32_t constant = 0;
  SmallVector<std::pair<Value, uint32_t>> terms;

  void add(Value value, uint32_t factor, unsigned depth) {
    if (std::optional<int64_t> number = getConstantIntValue(value)) {
      constant += factor * uint32_t(*number);
      return;
    }
    Operation *op = depth < deepestOperand ? value.getDefiningOp() : nullptr;
    if (isa_and_present<arith::AddIOp, arith::SubIOp>(op)) {
      add(op->getOperand(0), factor, depth + 1);
      return add(op->getOperand(1), isa<arith::SubIOp>(op) ? -factor : factor,
                 depth + 1);
    }
    if (isa_and_present<arith::MulIOp, arith::ShLIOp>(op))
      for (unsigned side = isa<arith::ShLIOp>(op); side < 2; ++side)
        if (std::optional<int64_t> by =
                getConstantIntValue(op->getOperand(side)))
          return add(op->getOperand(1 - side),
                     isa<arith::ShLIOp>(op) ? factor << *by
                                            : factor * uint32_t(*by),
                     depth + 1);
    for (auto &[term, coefficient] : terms)
      if (areAlike(term, value)) {
        coefficient += factor;
        return;
      }
    terms.emplace_back(value, factor);
  }
};

} // namespace

Scalar cancelTerms(Scalar sum) {
  if (!sum.value)
    return sum;
  Sum expanded;
  expanded.add(sum.value, 1, 0);
  bool cancels = llvm::all_of(llvm::make_second_range(expanded.terms),
                              [](uint32_t factor) { return factor == 0; });
  return cancels ? Scalar::of(int32_t(expanded.constant)) : sum;
}

} // namespace mlir::jtg::importer
