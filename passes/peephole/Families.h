// The families of rewrites that `@GPUOptimize` can name.

#ifndef JTG_PASSES_PEEPHOLE_FAMILIES_H
#define JTG_PASSES_PEEPHOLE_FAMILIES_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

struct Family {
  StringRef name;
  /// Adds its rules. Null where it is a pass of its own, which asks `allows`.
  void (*populate)(RewritePatternSet &);
  /// Whether none of its rules is exact.
  bool needsFastMath;
};

/// In the order in which they run.
ArrayRef<Family> allFamilies();
/// Null if there is none of that name.
const Family *findFamily(StringRef name);

/// Whether the options of `kernel` let the family run.
bool allows(KernelOp kernel, StringRef family);

/// Adds a rule. `effect` is what the report says when it fires.
template <typename Op>
void addRule(RewritePatternSet &rules,
             LogicalResult (*rule)(Op, PatternRewriter &), StringRef effect) {
  rules.add(rule).getNativePatterns().back()->setDebugName(effect);
}

} // namespace mlir::jtg

#endif // JTG_PASSES_PEEPHOLE_FAMILIES_H
