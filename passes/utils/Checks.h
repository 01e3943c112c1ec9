// Turns the check of an op into a branch.

#ifndef JTG_PASSES_UTILS_CHECKS_H
#define JTG_PASSES_UTILS_CHECKS_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// A check, taken out of its op.
struct Check {
  Value fails;
  FaultKind kind;
  StringAttr detail;
  Value index;
  Value length;

  void report(CodeBuilder &b, ValueRange item = {}) const {
    ReportOp::create(b, kind, detail, index, length, item);
  }
};

/// Leaves `op` unchecked; an assertion is left for the caller to erase.
Check extractCheck(CodeBuilder &b, Operation *op);

/// Where a check within `root` fails, the thread runs what `onFailure` builds,
/// and ends.
void exitOnFailedChecks(
    Operation *root,
    function_ref<void(CodeBuilder &, const Check &)> onFailure);

} // namespace mlir::jtg

#endif // JTG_PASSES_UTILS_CHECKS_H
