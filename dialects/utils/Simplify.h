// Upstream's canonicalization, without the patterns that are wrong for Java.

#ifndef JTG_DIALECTS_UTILS_SIMPLIFY_H
#define JTG_DIALECTS_UTILS_SIMPLIFY_H

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::jtg {

/// The canonicalization patterns that are safe, added to `extra`.
FrozenRewritePatternSet withExactCanonicalization(RewritePatternSet extra);

/// Applies `patterns` and shares subexpressions until nothing changes. Every
/// region under `root` must be structured.
void simplify(Operation *root, const FrozenRewritePatternSet &patterns);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_SIMPLIFY_H
