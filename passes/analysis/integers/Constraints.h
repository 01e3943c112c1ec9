// Inequalities between polynomials, and what follows from them.
//
// Each product of symbols counts as a variable of its own, which leaves a
// linear system for MLIR's simplex solver.

#ifndef JTG_PASSES_ANALYSIS_INTEGERS_CONSTRAINTS_H
#define JTG_PASSES_ANALYSIS_INTEGERS_CONSTRAINTS_H

#include "passes/analysis/integers/Polynomial.h"

#include "mlir/Analysis/Presburger/Simplex.h"

#include <map>

namespace mlir::jtg {

class Constraints {
public:
  explicit Constraints(std::function<bool(SymbolId)> neverNegative)
      : neverNegative(std::move(neverNegative)) {}

  void addNotNegative(const Polynomial &form);
  /// `upperBounds` does not use these.
  void addZero(const Polynomial &form);
  bool isContradictory() const { return simplex.isEmpty(); }

  bool provesNotNegative(const Polynomial &form);
  bool provesZero(const Polynomial &form) {
    return provesNotNegative(form) && provesNotNegative(0 - form);
  }

  /// Upper bounds of `form` that hold only symbols that are `kept`. Each is
  /// valid if its `provisos` are not negative.
  struct Bound {
    Polynomial value;
    SmallVector<Polynomial, 1> provisos;
  };
  SmallVector<Bound> upperBounds(const Polynomial &form,
                                 function_ref<bool(SymbolId)> kept);

private:
  SmallVector<llvm::DynamicAPInt> rowOf(const Polynomial &form);

  std::function<bool(SymbolId)> neverNegative;
  presburger::Simplex simplex{0};
  std::map<Monomial, unsigned> columns;
  SmallVector<Polynomial> facts;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INTEGERS_CONSTRAINTS_H
