#include "passes/schedule/source/Domain.h"

#include "dialects/utils/Simplify.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/analysis/values/Variation.h"
#include "passes/optimize/PromoteElements.h"
#include "passes/peephole/Families.h"
#include "passes/peephole/Rules.h"
#include "passes/schedule/source/SlidingLoops.h"
#include "passes/tiles/Masks.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

/// A shorter digit would leave most of a tile empty.
static constexpr int64_t minConstantDigit = 16;

Domain::Domain(KernelOp fast) : owner(fast.clone()) {
  LaunchAlgebra algebra(fast.getContext());
  SmallVector<GlobalIdOp> ids;
  kernel().walk([&](GlobalIdOp id) { ids.push_back(id); });
  for (unsigned axis = 0; axis < 3; ++axis) {
    unsigned dimension = fast.getDimensionOnAxis(axis);
    ExprAttr size = algebra.leaf(ExprKind::GlobalSize, dimension);
    if (llvm::is_contained(llvm::map_range(ids, dimensionOf), dimension)) {
      dimensions.push_back(dimension);
      extents.push_back(size);
    } else {
      kernel().addGuard(algebra.lessEqual(size, algebra.constant(1)));
    }
  }
  for (GlobalIdOp id : ids)
    id.setDimension(llvm::find(dimensions, id.getDimension()) -
                    dimensions.begin());
  kernel().removeAxesAttr();

  clampDivisors();
  if (countSlidingLoops(*this))
    simplify();
  // An element that a nest updates moves out of one loop at a time.
  for (bool changed = assumeThatLoopsRun(); changed;) {
    simplify();
    changed = promoteElements(kernel());
    changed |= assumeThatLoopsRun();
  }
}

std::array<Value, 3> Domain::callersIds(CodeBuilder &b) const {
  std::array ids{b.i32(0), b.i32(0), b.i32(0)};
  for (auto [axis, dimension] : llvm::enumerate(dimensions))
    ids[dimension] = GlobalIdOp::create(b, axis);
  return ids;
}

bool Domain::assume(ExprAttr condition) {
  if (!LaunchAlgebra(kernel().getContext()).isPlausible(condition))
    return false;
  if (!LaunchAlgebra::constantOf(condition))
    kernel().addGuard(condition);
  return true;
}

void Domain::simplify() {
  RewritePatternSet rules(kernel().getContext());
  if (allows(kernel(), "cse"))
    populateSharingRules(rules);
  if (allows(kernel(), "dead-code"))
    populateDeadCodeRules(rules);
  jtg::simplify(kernel(), withExactCanonicalization(std::move(rules)));
  clampDivisors();
}

void Domain::clampDivisors() {
  RangeAnalysis known = ranges();
  LaunchAlgebra &algebra = known.getAlgebra();
  auto isGuarded = [&](ExprAttr condition) {
    return LaunchAlgebra::constantOf(condition) == 1 ||
           (kernel().getGuard() &&
            llvm::is_contained(kernel().getGuardAttr(), condition));
  };
  kernel().walk([&](Operation *op) {
    if (!isa<arith::DivSIOp, arith::RemSIOp>(op) || !mayRunAnywhere(op))
      return;
    Value divisor = op->getOperand(1);
    auto clamp = divisor.getDefiningOp<arith::MaxSIOp>();
    if (matchPattern(divisor, m_Constant()) ||
        divisor.getDefiningOp<LaunchValueOp>() ||
        (clamp && getConstantIntValue(clamp.getRhs()) == 1))
      return;
    Range range = known.rangeOf(divisor, &body());
    if (llvm::all_of(range.assumptions, isGuarded) &&
        isGuarded(algebra.lessEqual(algebra.constant(1), range.low)))
      return;
    CodeBuilder b(op);
    op->setOperand(1, b.max(divisor, b.i32(1)));
  });
}

/// The launch expression that `value` equals, if the guard can say so.
static ExprAttr launchExprOf(Value value, Domain &domain) {
  Range range = domain.ranges().rangeOf(value, &domain.body());
  if (!isLaunchConstant(value) || !range.isPoint())
    return {};
  for (ExprAttr condition : range.assumptions)
    domain.kernel().addGuard(condition);
  return range.low;
}

/// Promoting an element puts its loop in such a branch.
bool Domain::assumeThatLoopsRun() {
  LaunchAlgebra algebra(kernel().getContext());
  bool assumed = false;
  kernel().walk([&](scf::ForOp loop) {
    auto branch = dyn_cast<scf::IfOp>(loop->getParentOp());
    auto test = branch && loop->getBlock() == branch.thenBlock()
                    ? branch.getCondition().getDefiningOp<arith::CmpIOp>()
                    : nullptr;
    if (!test)
      return;
    Fact fact{test.getLhs(), test.getPredicate(), test.getRhs()};
    if (fact.predicate == Predicate::sgt)
      fact = fact.mirrored();
    if (fact.predicate != Predicate::slt || fact.lhs != loop.getLowerBound() ||
        fact.rhs != loop.getUpperBound() ||
        !assume(algebra.lessEqual(algebra.add(launchExprOf(fact.lhs, *this), 1),
                                  launchExprOf(fact.rhs, *this))))
      return;
    test.replaceAllUsesWith(CodeBuilder(test).boolean(true));
    assumed = true;
  });
  return assumed;
}

bool Domain::absorbOneBound() {
  auto acts = [](Operation &op) { return writesMemory(&op) || findCheck(&op); };
  auto actions = llvm::make_filter_range(body(), acts);
  auto branch = llvm::hasSingleElement(actions)
                    ? dyn_cast<scf::IfOp>(*actions.begin())
                    : nullptr;
  if (!branch)
    return false;
  bool inThen = llvm::any_of(*branch.thenBlock(), acts);
  if (inThen && branch.elseBlock() && llvm::any_of(*branch.elseBlock(), acts))
    return false;

  LaunchAlgebra algebra(kernel().getContext());
  for (Fact fact : factsFrom(branch.getCondition(), inThen)) {
    if (fact.rhs.getDefiningOp<GlobalIdOp>())
      fact = fact.mirrored();
    auto id = fact.lhs.getDefiningOp<GlobalIdOp>();
    if (!id ||
        (fact.predicate != Predicate::slt && fact.predicate != Predicate::sle))
      continue;
    ExprAttr end = algebra.add(launchExprOf(fact.rhs, *this),
                               fact.predicate == Predicate::sle ? 1 : 0);
    ExprAttr extent = algebra.min(extents[id.getDimension()], end);
    if (!extent || !assume(algebra.lessEqual(algebra.constant(1), end)))
      continue;
    extents[id.getDimension()] = extent;
    bool folded = false;
    for (Operation *user : llvm::to_vector(id->getUsers())) {
      auto test = dyn_cast<arith::CmpIOp>(user);
      if (!test || test->use_empty())
        continue;
      Fact said{test.getLhs(), test.getPredicate(), test.getRhs()};
      said = said.lhs == id ? said : said.mirrored();
      bool agrees = said.predicate == fact.predicate;
      if (said.rhs == fact.rhs &&
          (agrees ||
           said.predicate == arith::invertPredicate(fact.predicate))) {
        test.replaceAllUsesWith(CodeBuilder(test).boolean(agrees));
        folded = true;
      }
    }
    if (folded)
      return true;
  }
  return false;
}

void Domain::absorbBounds() {
  while (absorbOneBound())
    simplify();
}

ExprAttr Domain::magnitudeOf(const Polynomial &form,
                             IndexAnalysis &indices) const {
  LaunchAlgebra &algebra = indices.getAlgebra();
  auto ofSymbol = [&](const Symbol &symbol) {
    if (symbol.kind == Symbol::GlobalId)
      return algebra.add(extents[symbol.dimension], -1);
    if (symbol.kind == Symbol::Minimum || symbol.kind == Symbol::Maximum)
      return algebra.max(magnitudeOf(symbol.operands[0], indices),
                         magnitudeOf(symbol.operands[1], indices));
    return algebra.max(symbol.launch,
                       algebra.sub(algebra.constant(0), symbol.launch));
  };
  ExprAttr sum = algebra.constant(0);
  for (const auto &[symbols, factor] : form.terms()) {
    ExprAttr product = algebra.constant(std::abs(factor));
    for (SymbolId id : symbols)
      product = algebra.mul(product, ofSymbol(indices[id]));
    sum = algebra.add(sum, product);
  }
  return sum;
}

namespace {
/// `(high * divisor + id) / divisor`, or its remainder.
struct Digit {
  Operation *op;
  unsigned axis;
  Polynomial high;
  Polynomial divisor;
  ExprAttr magnitude;

  auto size() const {
    const Polynomial::Term &term = divisor.terms().front();
    return std::pair(term.symbols.size(), term.factor);
  }
};
} // namespace

static Polynomial divisorOf(Operation *op, IndexAnalysis &indices) {
  if (op->getNumOperands() != 2 || !op->getOperand(0).getType().isInteger(32))
    return 0;
  if (isa<arith::DivSIOp, arith::RemSIOp>(op))
    return indices.formOf(op->getOperand(1));
  int64_t number = getConstantIntValue(op->getOperand(1)).value_or(0);
  if (isa<arith::ShRSIOp, arith::ShRUIOp>(op) && number < 31)
    return int64_t{1} << number;
  return isa<arith::AndIOp>(op) && llvm::isPowerOf2_64(number + 1) ? number + 1
                                                                   : 0;
}

static Value materialize(CodeBuilder &b, const Polynomial &form,
                         IndexAnalysis &indices) {
  Value sum = b.i32(0);
  for (const auto &[symbols, factor] : form.terms()) {
    Value product = b.i32(factor);
    for (SymbolId id : symbols)
      product = b.mul(indices[id].launch
                          ? b.launchValue(indices[id].launch)
                          : GlobalIdOp::create(b, indices[id].dimension),
                      product);
    sum = b.add(product, sum);
  }
  return sum;
}

/// The larger divisors go first, so that `id % w` finds `id % (w * h)` made.
bool Domain::splitOneDivision(SmallVectorImpl<ExprAttr> &divisors) {
  IndexAnalysis indices(kernel(), Wrapping::Possible);
  LaunchAlgebra &algebra = indices.getAlgebra();
  auto isPositive = [&](SymbolId id) {
    return indices[id].kind == Symbol::GlobalId ||
           llvm::is_contained(divisors, indices[id].launch);
  };
  auto mayCut = [&](unsigned axis, const Polynomial &divisor) {
    if (indices.fromLaunchExpr(extents[axis]) == divisor)
      return true;
    return extents.size() < 3 &&
           divisor.asConstant().value_or(minConstantDigit) >=
               minConstantDigit &&
           (axis + 1 == extents.size() ||
            indices.fromLaunchExpr(extents[axis]).divide(divisor).second == 0);
  };
  std::optional<Digit> best;
  kernel().walk([&](Operation *op) {
    Polynomial divisor = divisorOf(op, indices);
    if (op->use_empty() || divisor.terms().size() != 1 ||
        divisor.terms().front().factor <= 0 ||
        !indices.isFixedAtLaunch(divisor))
      return;
    Polynomial dividend = indices.formOf(op->getOperand(0));
    auto [high, low] = dividend.divide(divisor);
    ExprAttr magnitude = magnitudeOf(dividend, indices);
    if (!magnitude || !high.allSymbols(isPositive) ||
        llvm::any_of(high.terms(), [](auto &term) { return term.factor < 0; }))
      return;
    for (unsigned axis = 0; axis < extents.size(); ++axis)
      if (Digit digit{op, axis, high, divisor, magnitude};
          low == Polynomial::symbol(indices.idsOf(axis).front()) &&
          mayCut(axis, divisor) && (!best || best->size() < digit.size()))
        best = digit;
  });
  if (!best)
    return false;

  if (indices.fromLaunchExpr(extents[best->axis]) != best->divisor) {
    for (SymbolId id : best->divisor.terms().front().symbols) {
      divisors.push_back(indices[id].launch);
      kernel().addGuard(
          algebra.lessEqual(algebra.constant(1), divisors.back()));
    }
    auto [rows, rest] =
        indices.fromLaunchExpr(extents[best->axis]).divide(best->divisor);
    split(best->axis, indices.toLaunchExpr(best->divisor));
    if (rest == 0)
      extents[best->axis + 1] = indices.toLaunchExpr(rows);
    return true;
  }
  kernel().addGuard(
      algebra.lessEqual(best->magnitude, algebra.constant(INT32_MAX)));
  CodeBuilder b(best->op);
  best->op->getResult(0).replaceAllUsesWith(
      isa<arith::RemSIOp, arith::AndIOp>(best->op)
          ? GlobalIdOp::create(b, best->axis)
          : materialize(b, best->high, indices));
  return true;
}

void Domain::split(unsigned axis, ExprAttr divisor) {
  LaunchAlgebra algebra(kernel().getContext());
  ExprAttr whole = std::exchange(extents[axis], divisor);
  extents.insert(extents.begin() + axis + 1, algebra.floorDiv(whole, divisor));
  kernel().addGuard(
      algebra.equal(algebra.floorMod(whole, divisor), algebra.constant(0)));
  SmallVector<GlobalIdOp> ids;
  kernel().walk([&](GlobalIdOp id) { ids.push_back(id); });
  for (GlobalIdOp id : ids) {
    if (id.getDimension() > axis)
      id.setDimension(id.getDimension() + 1);
    if (id.getDimension() != axis)
      continue;
    CodeBuilder b(id);
    Value row = GlobalIdOp::create(b, axis + 1);
    Value start = b.mulExact(row, b.launchValue(divisor));
    id.replaceAllUsesWith(b.addExact(start, GlobalIdOp::create(b, axis)));
    id.erase();
  }
}

bool Domain::splitFlatIndex() {
  if (extents.size() != 1)
    return false;
  SmallVector<ExprAttr> divisors;
  while (splitOneDivision(divisors)) {
  }
  if (extents.size() == 1)
    return false;
  simplify();
  absorbBounds();
  return true;
}

} // namespace mlir::jtg
