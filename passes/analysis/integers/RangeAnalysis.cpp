// Queries, conditions and proofs. RangeRules.cpp has the rule for each op.

#include "passes/analysis/integers/RangeAnalysis.h"

#include "dialects/utils/ValueFlow.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg {

/// Past this many definitions from the query, a value counts as unknown.
static constexpr unsigned maxDepth = 128;

void addAssumptions(Assumptions &to, ArrayRef<ExprAttr> more) {
  for (ExprAttr condition : more)
    if (!llvm::is_contained(to, condition))
      to.push_back(condition);
}

bool RangeAnalysis::assume(ExprAttr condition, Assumptions &assumptions) {
  if (LaunchAlgebra::constantOf(condition) == 1)
    return true;
  if (!mayAssume || !algebra.isPlausible(condition))
    return false;
  addAssumptions(assumptions, condition);
  return true;
}

Range RangeAnalysis::constant(int64_t low, int64_t high) {
  return {algebra.constant(low), algebra.constant(high), {}};
}

Range RangeAnalysis::unite(const Range &a, const Range &b) {
  Range result{algebra.min(a.low, b.low), algebra.max(a.high, b.high),
               a.assumptions};
  addAssumptions(result.assumptions, b.assumptions);
  return result;
}

Range RangeAnalysis::rangeOf(Value value, Block *where) {
  if (!value.getType().isInteger(32) || depth == maxDepth)
    return {};
  // The entry stands as "unknown" while it is worked out, which ends cycles.
  if (auto [entry, isNew] = ranges.try_emplace({value, where}); !isNew)
    return entry->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Range range = fromDefinition(value, where);
  if (!range.low && !range.high)
    range.assumptions.clear();
  ranges[{value, where}] = range;
  range = refine(range, value, factsAbout(value, where), where);
  return ranges[{value, where}] = range;
}

SmallVector<Fact> RangeAnalysis::factsAbout(Value value, Block *where) {
  SmallVector<Fact> relevant;
  for (Block *block = where; block->getParentOp() != kernel;
       block = block->getParentOp()->getBlock()) {
    auto [entry, isNew] = entryFacts.try_emplace(block);
    if (isNew)
      entry->second = factsOnEntry(block);
    llvm::copy_if(entry->second, std::back_inserter(relevant),
                  [&](const Fact &fact) {
                    return fact.lhs == value || fact.rhs == value;
                  });
  }
  return relevant;
}

Range RangeAnalysis::refine(Range range, Value value, ArrayRef<Fact> facts,
                            Block *where) {
  // With a guard, the exact value says more than any bound on it.
  if (range.isPoint() && (mayAssume || LaunchAlgebra::constantOf(range.low)))
    return range;

  using enum arith::CmpIPredicate;
  SmallVector<Fact> ordered;
  // `!=` trims an end, so it has most effect once the ends are known.
  for (bool trims : {false, true})
    for (const Fact &fact : facts)
      if ((fact.lhs == value || fact.rhs == value) &&
          (fact.predicate == ne) == trims)
        ordered.push_back(fact.lhs == value ? fact : fact.mirrored());

  auto tighten = [](ExprAttr &end, ExprAttr tighter) {
    end = tighter ? tighter : end;
  };
  auto atLeast = [&](ExprAttr low) {
    tighten(range.low, range.low ? algebra.max(range.low, low) : low);
  };
  auto atMost = [&](ExprAttr high) {
    tighten(range.high, range.high ? algebra.min(range.high, high) : high);
  };
  for (const Fact &fact : ordered) {
    Range other = rangeOf(fact.rhs, where);
    arith::CmpIPredicate is = fact.predicate;
    std::pair before(range.low, range.high);
    bool unsignedBelow =
        (is == ult || is == ule) && algebra.neverNegative(other.low);
    if (unsignedBelow)
      atLeast(algebra.constant(0));
    if (unsignedBelow || is == slt || is == sle || is == eq)
      atMost(algebra.add(other.high, is == slt || is == ult ? -1 : 0));
    if (is == sgt || is == sge || is == eq)
      atLeast(algebra.add(other.low, is == sgt ? 1 : 0));
    if (is == ne && other.isPoint()) {
      // Once the low end has left a constant, its exact value is rarely needed.
      ExprAttr atLow = algebra.equal(range.low, other.low);
      if (LaunchAlgebra::constantOf(atLow))
        tighten(range.low, algebra.add(range.low, atLow));
      if (!LaunchAlgebra::constantOf(other.low) ||
          LaunchAlgebra::constantOf(range.high))
        tighten(range.high,
                algebra.sub(range.high, algebra.equal(range.high, other.low)));
    }
    if (before != std::pair(range.low, range.high))
      addAssumptions(range.assumptions, other.assumptions);
  }
  return range;
}

Range RangeAnalysis::unlessRuledOut(Range range, ArrayRef<Fact> facts,
                                    Block *where) {
  using enum arith::CmpIPredicate;
  constexpr int64_t beyondAnyInt = int64_t{1} << 33;
  for (Fact fact : facts) {
    fact =
        fact.predicate == sgt || fact.predicate == sge ? fact.mirrored() : fact;
    arith::CmpIPredicate is = fact.predicate;
    if (is != slt && is != sle && is != eq)
      continue;
    Range a = rangeOf(fact.lhs, where);
    Range b = rangeOf(fact.rhs, where);
    ExprAttr isFalse =
        algebra.lessEqual(algebra.add(b.high, is == slt ? 0 : 1), a.low);
    if (is == eq)
      isFalse = algebra.max(isFalse,
                            algebra.lessEqual(algebra.add(a.high, 1), b.low));
    ExprAttr shift = algebra.mul(isFalse, algebra.constant(beyondAnyInt));
    Range emptied{algebra.add(range.low, shift), algebra.sub(range.high, shift),
                  range.assumptions};
    if (!emptied.low || !emptied.high || LaunchAlgebra::constantOf(isFalse))
      continue;
    addAssumptions(emptied.assumptions, a.assumptions);
    addAssumptions(emptied.assumptions, b.assumptions);
    range = std::move(emptied);
  }
  return range;
}

std::optional<Assumptions>
RangeAnalysis::proveInBounds(AccessOpInterface access) {
  Block *where = access->getBlock();
  Value index = access.getIndex();
  // A table is rarely as long as every `char` would need.
  if (auto widened = index.getDefiningOp<arith::ExtUIOp>();
      widened && widened.getIn().getType().isInteger(16) &&
      factsAbout(index, where).empty() &&
      asParameter(withoutMembers(access.getMemory())))
    return std::nullopt;
  Range range = rangeOf(index, where);
  if (!assume(algebra.lessEqual(algebra.constant(0), range.low),
              range.assumptions))
    return std::nullopt;

  // `i < a.length` settles it even where nothing is known of that length.
  for (Fact fact : factsAbout(index, where)) {
    fact = fact.lhs == index ? fact : fact.mirrored();
    auto length = fact.rhs.getDefiningOp<LengthOp>();
    if (fact.predicate == arith::CmpIPredicate::slt && length &&
        length.getArray() == withoutMembers(access.getMemory()))
      return range.assumptions;
  }

  Range length = ofLength(access.getMemory(), where);
  addAssumptions(range.assumptions, length.assumptions);
  if (!assume(algebra.lessEqual(algebra.add(range.high, 1), length.low),
              range.assumptions))
    return std::nullopt;
  return range.assumptions;
}

std::optional<Assumptions> RangeAnalysis::proveBelow(Value index, Value length,
                                                     Block *where) {
  Range range = rangeOf(index, where);
  if (!assume(algebra.lessEqual(algebra.constant(0), range.low),
              range.assumptions))
    return std::nullopt;
  for (Fact fact : factsAbout(index, where)) {
    fact = fact.lhs == index ? fact : fact.mirrored();
    if (fact.predicate == arith::CmpIPredicate::slt && fact.rhs == length)
      return range.assumptions;
  }
  Range limit = rangeOf(length, where);
  addAssumptions(range.assumptions, limit.assumptions);
  if (!assume(algebra.lessEqual(algebra.add(range.high, 1), limit.low),
              range.assumptions))
    return std::nullopt;
  return range.assumptions;
}

std::optional<Assumptions> RangeAnalysis::provePositive(Value value,
                                                        Block *where) {
  Range range = rangeOf(value, where);
  if (!assume(algebra.lessEqual(algebra.constant(1), range.low),
              range.assumptions))
    return std::nullopt;
  return range.assumptions;
}

std::optional<Assumptions> RangeAnalysis::proveNoWrap(Operation *op) {
  Range range = ofArithmetic(op, op->getBlock());
  if (!range.low || !range.high)
    return std::nullopt;
  return range.assumptions;
}

} // namespace mlir::jtg
