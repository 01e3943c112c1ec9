// Symbols, facts and queries. IndexRules.cpp has the rule for each op.

#include "passes/analysis/integers/IndexAnalysis.h"

#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/integers/Conditions.h"

#include "mlir/IR/AsmState.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg {

/// Past this many definitions from the query, a value counts as opaque.
static constexpr unsigned maxIndexDepth = 64;

IndexAnalysis::IndexAnalysis(KernelOp kernel, Wrapping wrapping)
    : kernel(kernel), observesGroup(kernel.observesGroup()),
      mayWrap(wrapping == Wrapping::Possible), algebra(kernel.getContext()),
      numbering(kernel) {}

SymbolId IndexAnalysis::add(Symbol symbol) {
  symbols.push_back(std::move(symbol));
  return symbols.size() - 1;
}

Polynomial IndexAnalysis::opaque(Value value) {
  return Polynomial::symbol(add({.kind = Symbol::Opaque, .value = value}));
}

Polynomial IndexAnalysis::formOf(Value value) {
  value = numbering.representativeOf(value);
  if (auto known = forms.find(value); known != forms.end())
    return known->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  std::optional<Polynomial> form;
  if (depth < maxIndexDepth && value.getType().isInteger(32))
    form = fromDefinition(value);
  else if (depth < maxIndexDepth && value.getType().isInteger(64))
    form = ofLong(value);
  if (!form || !form->isModest())
    form = opaque(value);
  return forms[value] = *form;
}

const BlockFacts &IndexAnalysis::factsOf(Block *block) {
  auto [entry, isNew] = facts.try_emplace(block);
  BlockFacts &known = entry->second;
  if (!isNew || block->getParentOp() == kernel)
    return known;
  known = factsOf(block->getParentOp()->getBlock());
  using enum arith::CmpIPredicate;
  for (Fact fact : factsOnEntry(block)) {
    if (!fact.lhs.getType().isInteger(32))
      continue;
    if (llvm::is_contained({sgt, sge, ugt, uge}, fact.predicate))
      fact = fact.mirrored();
    Polynomial low = formOf(fact.lhs);
    Polynomial high = formOf(fact.rhs);
    if (fact.predicate == ne) {
      known.notZero.push_back(high - low);
      continue;
    }
    if (fact.predicate == ult || fact.predicate == ule) {
      if (!isNeverNegative(high))
        continue;
      known.notNegative.push_back(low);
    }
    bool isStrict = fact.predicate == slt || fact.predicate == ult;
    known.notNegative.push_back(high - low - (isStrict ? 1 : 0));
    if (fact.predicate == eq)
      known.notNegative.push_back(low - high);
  }
  return known;
}

SymbolId IndexAnalysis::idSymbol(Symbol::Kind kind, unsigned dimension) {
  if (auto known = ids.find({kind, dimension}); known != ids.end())
    return known->second;
  SymbolId id =
      add({.kind = kind, .dimension = dimension, .neverNegative = true});
  Polynomial room = extentOf(id) - 1 - Polynomial::symbol(id);
  symbols[id].bounds.push_back(room);
  // A linear solver cannot multiply by the group's size for itself.
  if (kind == Symbol::GroupId)
    symbols[id].bounds.push_back(
        room * extentOf(idSymbol(Symbol::LocalId, dimension)));
  return ids[{kind, dimension}] = id;
}

SmallVector<SymbolId, 2> IndexAnalysis::idsOf(unsigned dimension) {
  if (!observesGroup)
    return {idSymbol(Symbol::GlobalId, dimension)};
  return {idSymbol(Symbol::GroupId, dimension),
          idSymbol(Symbol::LocalId, dimension)};
}

Polynomial IndexAnalysis::extentOf(SymbolId id) {
  unsigned dimension = symbols[id].dimension;
  ExprAttr grid = kernel.getThreads() && symbols[id].kind == Symbol::GroupId
                      ? cast<ExprAttr>(kernel.getThreadsAttr()[dimension])
                      : algebra.leaf(ExprKind::GlobalSize, dimension);
  ExprAttr group = kernel.getLocalSize()
                       ? algebra.constant((*kernel.getLocalSize())[dimension])
                       : algebra.leaf(ExprKind::LocalSize, dimension);
  if (symbols[id].kind == Symbol::GlobalId)
    return fromLaunchExpr(grid);
  return fromLaunchExpr(symbols[id].kind == Symbol::LocalId
                            ? group
                            : algebra.floorDiv(grid, group));
}

SymbolId IndexAnalysis::iterationOf(Operation *loop) {
  auto [entry, isNew] = iterations.try_emplace(loop);
  if (isNew)
    entry->second =
        add({.kind = Symbol::Iteration, .loop = loop, .neverNegative = true});
  return entry->second;
}

std::optional<Polynomial>
IndexAnalysis::strideAlong(const Polynomial &form, SymbolId axis,
                           function_ref<bool(Value)> varies) {
  auto isFixed = [&](auto &self, SymbolId id) -> bool {
    const Symbol &symbol = symbols[id];
    return id != axis && !(symbol.value && varies(symbol.value)) &&
           llvm::all_of(symbol.operands, [&](const Polynomial &operand) {
             return operand.allSymbols(
                 [&](SymbolId inner) { return self(self, inner); });
           });
  };
  auto staysFixed = [&](SymbolId id) { return isFixed(isFixed, id); };
  auto [stride, rest] = form.divide(Polynomial::symbol(axis));
  if (!stride.allSymbols(staysFixed) || !rest.allSymbols(staysFixed))
    return std::nullopt;
  return stride;
}

std::optional<Polynomial> IndexAnalysis::strideAlong(const Polynomial &form,
                                                     unsigned dimension) {
  return strideAlong(form, idsOf(dimension).back(), [&](Value value) {
    return dependsOn(value, [&](Operation *op) {
      return isa<GlobalIdOp, LocalIdOp, ThreadIdOp>(op) &&
             dimensionOf(op) == dimension;
    });
  });
}

std::optional<Polynomial> IndexAnalysis::strideAlong(const Polynomial &form,
                                                     Operation *loop) {
  return strideAlong(form, iterationOf(loop), [&](Value value) {
    return loop->isAncestor(value.getParentBlock()->getParentOp());
  });
}

bool IndexAnalysis::isNeverNegative(const Polynomial &form) const {
  return form.allSymbols([&](SymbolId id) {
    return symbols[id].neverNegative;
  }) && llvm::all_of(form.terms(), [](const Polynomial::Term &term) {
           return term.factor > 0;
         });
}

bool IndexAnalysis::isFixedAtLaunch(const Polynomial &form) const {
  return form.allSymbols(
      [&](SymbolId id) { return symbols[id].launch != nullptr; });
}

ExprAttr IndexAnalysis::toLaunchExpr(const Polynomial &form) {
  ExprAttr added = algebra.constant(0);
  ExprAttr subtracted = added;
  for (const Polynomial::Term &term : form.terms()) {
    ExprAttr product = algebra.constant(1);
    for (SymbolId id : term.symbols)
      product = algebra.mul(product, symbols[id].launch);
    ExprAttr &side = term.factor > 0 ? added : subtracted;
    side = algebra.add(
        side, algebra.mul(product, algebra.constant(std::abs(term.factor))));
  }
  return algebra.sub(added, subtracted);
}

Polynomial IndexAnalysis::fromLaunchExpr(ExprAttr expr) {
  if (std::optional<int64_t> number = LaunchAlgebra::constantOf(expr))
    return *number;
  if (expr.getKind() == ExprKind::Mul && mayWrap)
    if (Polynomial product =
            fromLaunchExpr(expr.getLhs()) * fromLaunchExpr(expr.getRhs());
        product.isModest())
      return product;
  if (auto known = launchSymbols.find(expr); known != launchSymbols.end())
    return Polynomial::symbol(known->second);
  return Polynomial::symbol(
      launchSymbols[expr] =
          add({.kind = Symbol::Launch,
               .launch = expr,
               .neverNegative = algebra.neverNegative(expr)}));
}

ExprAttr IndexAnalysis::truncatedQuotient(ExprAttr dividend, ExprAttr divisor) {
  ExprAttr zero = algebra.constant(0);
  divisor = algebra.max(divisor, zero);
  if (algebra.neverNegative(dividend))
    return algebra.floorDiv(dividend, divisor);
  return algebra.sub(
      algebra.floorDiv(algebra.max(dividend, zero), divisor),
      algebra.floorDiv(algebra.max(algebra.sub(zero, dividend), zero),
                       divisor));
}

void IndexAnalysis::print(raw_ostream &stream, SymbolId id) {
  static constexpr StringLiteral names[] = {
      "", "id", "local", "group", "t", "quot", "rem", "min", "max", ""};
  const Symbol &symbol = symbols[id];
  stream << names[symbol.kind];
  if (symbol.isId()) {
    stream << symbol.dimension;
  } else if (symbol.loop) {
    unsigned nesting = 0;
    for (Operation *op = symbol.loop->getParentOp(); op != kernel;
         op = op->getParentOp())
      nesting += isa<LoopLikeOpInterface>(op);
    stream << nesting;
  } else if (!symbol.operands.empty()) {
    print(stream << '(', symbol.operands[0]);
    print(stream << ", ", symbol.operands[1]);
    stream << ')';
  } else if (symbol.launch) {
    stream << describe(symbol.launch, kernel);
  } else {
    symbol.value.printAsOperand(stream, OpPrintingFlags().useLocalScope());
  }
}

void IndexAnalysis::print(raw_ostream &stream, const Polynomial &form) {
  auto printSum = [&](const Polynomial &sum) {
    llvm::ListSeparator plus(" + ");
    for (const Polynomial::Term &term : sum.terms()) {
      llvm::ListSeparator times(" * ");
      stream << plus;
      if (term.factor != 1 || term.symbols.empty())
        stream << times << term.factor;
      for (SymbolId id : term.symbols)
        print(stream << times, id);
    }
  };
  if (form == 0)
    stream << 0;
  auto groups = form.collect([&](SymbolId id) { return !symbols[id].launch; });
  llvm::stable_sort(groups, [](const auto &a, const auto &b) {
    return a.first.empty() < b.first.empty();
  });
  llvm::ListSeparator plus(" + ");
  for (auto &[axes, coefficient] : groups) {
    stream << plus;
    if (coefficient.asConstant() || isFixedAtLaunch(form)) {
      printSum(coefficient * Polynomial(axes, 1));
      continue;
    }
    stream << '(';
    printSum(coefficient);
    stream << ')';
    for (SymbolId id : axes)
      print(stream << " * ", id);
  }
}

} // namespace mlir::jtg
