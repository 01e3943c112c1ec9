#include "passes/analysis/integers/Constraints.h"

#include <numeric>

namespace mlir::jtg {

/// Makes the variables that `form` needs. Rounding the constant down says that
/// they are integers.
SmallVector<llvm::DynamicAPInt> Constraints::rowOf(const Polynomial &form) {
  int64_t divisor = 0;
  for (const auto &[symbols, factor] : form.terms()) {
    if (symbols.empty())
      continue;
    divisor = std::gcd(divisor, factor);
    if (!columns.try_emplace(symbols, columns.size()).second)
      continue;
    simplex.appendVariable();
    if (llvm::all_of(symbols, neverNegative))
      addNotNegative({symbols, 1});
  }
  SmallVector<llvm::DynamicAPInt> row(columns.size() + 1);
  for (const auto &[symbols, factor] : form.terms())
    (symbols.empty() ? row.back() : row[columns.at(symbols)]) =
        llvm::divideFloorSigned(factor, std::max<int64_t>(divisor, 1));
  return row;
}

void Constraints::addNotNegative(const Polynomial &form) {
  if (isContradictory() || form.asConstant().value_or(-1) >= 0 ||
      llvm::is_contained(facts, form))
    return;
  facts.push_back(form);
  simplex.addInequality(rowOf(form));
}

void Constraints::addZero(const Polynomial &form) {
  for (const Polynomial &side : {form, 0 - form})
    if (!isContradictory())
      simplex.addInequality(rowOf(side));
}

bool Constraints::provesNotNegative(const Polynomial &form) {
  if (isContradictory())
    return true;
  if (std::optional<int64_t> number = form.asConstant())
    return *number >= 0;
  SmallVector<llvm::DynamicAPInt> opposite = rowOf(-1 - form);
  presburger::SimplexRollbackScopeExit restore(simplex);
  simplex.addInequality(opposite);
  return simplex.isEmpty();
}

/// Adding a multiple of a fact raises a form. This searches, breadth first, for
/// multiples that cancel the unwanted terms one by one.
SmallVector<Constraints::Bound>
Constraints::upperBounds(const Polynomial &form,
                         function_ref<bool(SymbolId)> kept) {
  constexpr size_t maxSteps = 200;
  constexpr size_t maxBounds = 3;
  auto unwanted = [&](SymbolId id) { return !kept(id); };
  SmallVector<Bound> found;
  SmallVector<Bound> reached{{form, {}}};
  for (size_t next = 0; next < std::min(reached.size(), maxSteps); ++next) {
    Bound bound = reached[next];
    auto groups = bound.value.collect(unwanted);
    auto target = llvm::find_if(
        groups, [](const auto &group) { return !group.first.empty(); });
    if (target == groups.end()) {
      found.push_back(bound);
      if (found.size() == maxBounds)
        break;
      continue;
    }
    // A copy, as a proof may add facts.
    for (const Polynomial &fact : SmallVector<Polynomial>(facts))
      for (const auto &[symbols, coefficient] : fact.collect(unwanted)) {
        if (symbols != target->first)
          continue;
        auto [multiple, rest] = (0 - target->second).divide(coefficient);
        if (rest != 0 || multiple.terms().front().factor < 0)
          continue;
        Bound raised{bound.value + multiple * fact, bound.provisos};
        if (!raised.value.isModest() ||
            llvm::any_of(reached, [&](const Bound &earlier) {
              return earlier.value == raised.value;
            }))
          continue;
        if (!provesNotNegative(multiple))
          raised.provisos.push_back(multiple);
        reached.push_back(std::move(raised));
      }
  }
  return found;
}

} // namespace mlir::jtg
