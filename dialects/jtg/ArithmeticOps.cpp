#include "dialects/jtg/Dialect.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/APSInt.h"

using namespace mlir;
using namespace mlir::jtg;

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

static void addDivisionEffects(bool unchecked, Effects &effects) {
  if (!unchecked)
    effects.emplace_back(MemoryEffects::Write::get(), FaultResource::get());
}

void DivOp::getEffects(Effects &effects) {
  addDivisionEffects(getUnchecked(), effects);
}

void RemOp::getEffects(Effects &effects) {
  addDivisionEffects(getUnchecked(), effects);
}

/// Folds constants with `apply`; a constant divisor alone settles the check.
template <typename Op>
static OpFoldResult foldDivision(Op op, typename Op::FoldAdaptor constants,
                                 APInt (APInt::*apply)(const APInt &) const) {
  APInt lhs;
  APInt rhs;
  if (!matchPattern(constants.getRhs(), m_ConstantInt(&rhs)) || rhs.isZero())
    return {};
  if (matchPattern(constants.getLhs(), m_ConstantInt(&lhs)))
    return IntegerAttr::get(op.getType(), (lhs.*apply)(rhs));
  if (op.getUnchecked())
    return {};
  op.setUnchecked(true);
  return op.getResult();
}

OpFoldResult DivOp::fold(FoldAdaptor constants) {
  return foldDivision(*this, constants, &APInt::sdiv);
}

OpFoldResult RemOp::fold(FoldAdaptor constants) {
  return foldDivision(*this, constants, &APInt::srem);
}

OpFoldResult SaturateOp::fold(FoldAdaptor constants) {
  auto source = dyn_cast_if_present<FloatAttr>(constants.getSource());
  if (!source)
    return {};
  // APFloat clamps, and gives 0 for NaN, just as Java does.
  llvm::APSInt result(getType().getIntOrFloatBitWidth(), /*isUnsigned=*/false);
  bool exact = false;
  source.getValue().convertToInteger(result, APFloat::rmTowardZero, &exact);
  return IntegerAttr::get(getType(), result);
}
