// Builds launch expressions in a simple form, and proves what it can of them
// before any launch is known.

#ifndef JTG_PASSES_ANALYSIS_INTEGERS_LAUNCHALGEBRA_H
#define JTG_PASSES_ANALYSIS_INTEGERS_LAUNCHALGEBRA_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// A null expression means "unknown". Every operation passes it on, and gives
/// it for a result that grows too large to be worth a guard.
class LaunchAlgebra {
public:
  explicit LaunchAlgebra(MLIRContext *context) : context(context) {}

  ExprAttr constant(int64_t value) { return leaf(ExprKind::Constant, value); }
  ExprAttr leaf(ExprKind kind, int64_t first, int64_t second = 0) {
    return ExprAttr::get(context, kind, first, second);
  }
  ExprAttr isGpu() { return leaf(ExprKind::Device, 1); }

  ExprAttr add(ExprAttr a, int64_t offset);
  ExprAttr add(ExprAttr a, ExprAttr b);
  ExprAttr sub(ExprAttr a, ExprAttr b);
  ExprAttr mul(ExprAttr a, ExprAttr b);
  /// These two are for positive divisors.
  ExprAttr floorDiv(ExprAttr a, ExprAttr b);
  ExprAttr floorMod(ExprAttr a, ExprAttr b);
  ExprAttr min(ExprAttr a, ExprAttr b);
  ExprAttr max(ExprAttr a, ExprAttr b);
  ExprAttr equal(ExprAttr a, ExprAttr b);
  ExprAttr lessEqual(ExprAttr a, ExprAttr b);

  /// Whether `a <= b` in every launch.
  bool alwaysLessEqual(ExprAttr a, ExprAttr b);
  bool neverNegative(ExprAttr a) { return alwaysLessEqual(constant(0), a); }
  /// Whether `premise` being true makes `conclusion` true.
  bool implies(ExprAttr premise, ExprAttr conclusion);

  /// Whether a condition holds in any of a few ordinary launches. One that does
  /// not would probably keep its entry point from ever running.
  bool isPlausible(ExprAttr condition);

  static std::optional<int64_t> constantOf(ExprAttr expr);
  /// One operation on numbers, saturating.
  static int64_t apply(ExprKind kind, int64_t a, int64_t b);

private:
  struct Summary {
    int64_t lowest;
    int64_t highest;
    unsigned size;
  };
  Summary summarize(ExprAttr expr);
  Summary summarizeOperation(ExprAttr expr);
  ExprAttr combine(ExprKind kind, ExprAttr a, ExprAttr b);
  bool provesLessEqual(ExprAttr a, ExprAttr b, unsigned depth);

  MLIRContext *context;
  DenseMap<ExprAttr, Summary> summaries;
};

/// `expr` as text for the user, with the names of `kernel`'s parameters.
std::string describe(ExprAttr expr, KernelOp kernel);
std::string describe(ArrayRef<ExprAttr> conditions, KernelOp kernel);

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INTEGERS_LAUNCHALGEBRA_H
