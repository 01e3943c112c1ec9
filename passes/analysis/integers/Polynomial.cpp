#include "passes/analysis/integers/Polynomial.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace mlir::jtg {

/// The graded lexicographic order, which products keep. So long division ends.
static bool precedes(const Monomial &a, const Monomial &b) {
  return a.size() != b.size() ? a.size() > b.size() : a < b;
}

Polynomial::Polynomial(Monomial symbols, int64_t factor) {
  add({std::move(symbols), factor});
}

void Polynomial::add(Term term) {
  Term *place = llvm::partition_point(sum, [&](const Term &earlier) {
    return precedes(earlier.symbols, term.symbols);
  });
  if (place == sum.end() || place->symbols != term.symbols)
    place = sum.insert(place, std::move(term));
  else
    llvm::AddOverflow(place->factor, term.factor, place->factor);
  if (place->factor == 0)
    sum.erase(place);
}

std::optional<int64_t> Polynomial::asConstant() const {
  if (sum.empty())
    return 0;
  return sum.front().symbols.empty() ? std::optional(sum.front().factor)
                                     : std::nullopt;
}

bool Polynomial::allSymbols(function_ref<bool(SymbolId)> test) const {
  return llvm::all_of(
      sum, [&](const Term &term) { return llvm::all_of(term.symbols, test); });
}

int64_t Polynomial::content() const {
  int64_t divisor = 0;
  for (const Term &term : sum)
    divisor = std::gcd(divisor, term.factor);
  return divisor;
}

bool Polynomial::isModest() const {
  constexpr size_t maxTerms = 32;
  constexpr size_t maxDegree = 6;
  return sum.size() <= maxTerms && llvm::all_of(sum, [](const Term &term) {
           return term.symbols.empty() ? llvm::isInt<32>(term.factor)
                                       : llvm::isInt<26>(term.factor) &&
                                             term.symbols.size() <= maxDegree;
         });
}

Polynomial operator+(const Polynomial &a, const Polynomial &b) {
  Polynomial result = a;
  for (const Polynomial::Term &term : b.sum)
    result.add(term);
  return result;
}

Polynomial operator*(const Polynomial &a, const Polynomial &b) {
  Polynomial result;
  for (const Polynomial::Term &x : a.sum)
    for (const Polynomial::Term &y : b.sum) {
      Polynomial::Term product{};
      std::ranges::merge(x.symbols, y.symbols,
                         std::back_inserter(product.symbols));
      llvm::MulOverflow(x.factor, y.factor, product.factor);
      result.add(std::move(product));
    }
  return result;
}

bool Polynomial::operator<(const Polynomial &other) const {
  return std::ranges::lexicographical_compare(
      sum, other.sum, [](const Term &a, const Term &b) {
        return a.symbols != b.symbols ? a.symbols < b.symbols
                                      : a.factor < b.factor;
      });
}

std::pair<Polynomial, Polynomial>
Polynomial::divide(const Polynomial &divisor) const {
  if (divisor.sum.empty())
    return {0, *this};
  const Term &lead = divisor.sum.front();
  Polynomial quotient;
  Polynomial remainder;
  for (Polynomial rest = *this; !rest.sum.empty();) {
    Term next = rest.sum.front();
    // A constant is split, so that `4 * i + 5` is `4 * (i + 1) + 1`.
    bool goesIn = std::ranges::includes(next.symbols, lead.symbols) &&
                  next.factor / lead.factor != 0 &&
                  (next.symbols.empty() || next.factor % lead.factor == 0);
    if (!goesIn) {
      rest.sum.erase(rest.sum.begin());
      remainder.add(std::move(next));
      continue;
    }
    Monomial left;
    std::ranges::set_difference(next.symbols, lead.symbols,
                                std::back_inserter(left));
    Polynomial part(std::move(left), next.factor / lead.factor);
    quotient = quotient + part;
    rest = rest - part * divisor;
  }
  return {quotient, remainder};
}

Polynomial
Polynomial::substitute(function_ref<Polynomial(SymbolId)> replacement) const {
  Polynomial result;
  for (const Term &term : sum) {
    Polynomial product = term.factor;
    for (SymbolId id : term.symbols)
      product = product * replacement(id);
    result = result + product;
  }
  return result;
}

std::vector<std::pair<Monomial, Polynomial>>
Polynomial::collect(function_ref<bool(SymbolId)> chosen) const {
  std::vector<std::pair<Monomial, Polynomial>> groups;
  for (const Term &term : sum) {
    Monomial key;
    Monomial others;
    for (SymbolId id : term.symbols)
      (chosen(id) ? key : others).push_back(id);
    auto group = llvm::find_if(
        groups, [&](const auto &each) { return each.first == key; });
    if (group == groups.end())
      group = groups.emplace(group, key, 0);
    group->second.add({others, term.factor});
  }
  return groups;
}

} // namespace mlir::jtg
