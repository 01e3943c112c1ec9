// The rules of each family, and what they share.

#ifndef JTG_PASSES_PEEPHOLE_RULES_H
#define JTG_PASSES_PEEPHOLE_RULES_H

#include "passes/peephole/Families.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

namespace mlir::jtg {

void populateCastRules(RewritePatternSet &rules);
void populateClampRules(RewritePatternSet &rules);
void populateConstantRules(RewritePatternSet &rules);
void populateDeadCodeRules(RewritePatternSet &rules);
void populateDotRules(RewritePatternSet &rules);
void populateFusionRules(RewritePatternSet &rules);
void populateMinMaxRules(RewritePatternSet &rules);
void populateMixRules(RewritePatternSet &rules);
void populateNarrowingRules(RewritePatternSet &rules);
void populateSharingRules(RewritePatternSet &rules);
void populateStepRules(RewritePatternSet &rules);

inline std::optional<APFloat> floatConstantOf(Value value) {
  FloatAttr constant;
  return matchPattern(value, m_Constant(&constant))
             ? std::optional(constant.getValue())
             : std::nullopt;
}

/// The only operand of `op` that is not a constant, or null.
Value soleVariableOf(Operation *op);

/// What such an `op` gives when that operand is `input`; null if it cannot say.
TypedAttr evaluate(Operation *op, TypedAttr input);

} // namespace mlir::jtg

#endif // JTG_PASSES_PEEPHOLE_RULES_H
