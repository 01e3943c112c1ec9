// Rewrites between the forms of a loop.

#ifndef JTG_PASSES_STRUCTURE_LOOPPATTERNS_H
#define JTG_PASSES_STRUCTURE_LOOPPATTERNS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::jtg {

/// Patterns that take a lifted loop to a `while` that tests first, and from
/// there to a `for` where the counter cannot wrap.
void populateLoopPatterns(RewritePatternSet &patterns);

/// The parts of `for (counter = ...; counter < bound; counter += step)`.
struct CountedLoop {
  BlockArgument counter;
  Value bound;
  /// Whether the test is `<=`.
  bool inclusive;
  Value step;
  /// The largest bound at which the counter cannot wrap. Nothing unless the
  /// step is a positive constant.
  std::optional<int64_t> safeBound() const;
};
std::optional<CountedLoop> matchCountedLoop(scf::WhileOp loop);

/// The caller must know that the bound is safe.
void convertToFor(scf::WhileOp loop, const CountedLoop &counted,
                  RewriterBase &rewriter);

/// Replaces `loop` by the `while` that Java would run: its counter may wrap.
scf::WhileOp convertToWhile(scf::ForOp loop);

} // namespace mlir::jtg

#endif // JTG_PASSES_STRUCTURE_LOOPPATTERNS_H
