// Polynomials with integer coefficients, over numbered symbols.

#ifndef JTG_PASSES_ANALYSIS_INTEGERS_POLYNOMIAL_H
#define JTG_PASSES_ANALYSIS_INTEGERS_POLYNOMIAL_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <vector>

namespace mlir::jtg {

using SymbolId = unsigned;

/// A product of symbols, in ascending order. The empty one is 1.
using Monomial = SmallVector<SymbolId, 3>;

class Polynomial {
public:
  struct Term {
    Monomial symbols;
    int64_t factor;
    bool operator==(const Term &) const = default;
  };

  Polynomial(int64_t constant = 0) : Polynomial({}, constant) {}
  Polynomial(Monomial symbols, int64_t factor);
  static Polynomial symbol(SymbolId id) { return {{id}, 1}; }

  /// By falling degree. No factor is zero.
  ArrayRef<Term> terms() const { return sum; }
  std::optional<int64_t> asConstant() const;
  bool allSymbols(function_ref<bool(SymbolId)> test) const;
  /// The largest number that divides every factor; 0 for zero.
  int64_t content() const;
  /// Whether it is short, of low degree, and has no factor that suggests
  /// arithmetic that wraps. A product of such polynomials cannot overflow.
  bool isModest() const;

  friend Polynomial operator+(const Polynomial &a, const Polynomial &b);
  friend Polynomial operator*(const Polynomial &a, const Polynomial &b);
  friend Polynomial operator-(const Polynomial &a, const Polynomial &b) {
    return a + b * -1;
  }
  bool operator==(const Polynomial &) const = default;
  /// Any strict order, for maps.
  bool operator<(const Polynomial &other) const;

  /// The quotient and the remainder. A term goes into the quotient if the
  /// divisor's first term divides it: `(y * w + x + 1) / w` is `y` and `x + 1`.
  std::pair<Polynomial, Polynomial> divide(const Polynomial &divisor) const;

  Polynomial substitute(function_ref<Polynomial(SymbolId)> replacement) const;

  /// Groups the terms by their product of the symbols that are `chosen`, and
  /// gives the coefficient of each product.
  std::vector<std::pair<Monomial, Polynomial>>
  collect(function_ref<bool(SymbolId)> chosen) const;

private:
  void add(Term term);

  SmallVector<Term, 2> sum;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_INTEGERS_POLYNOMIAL_H
