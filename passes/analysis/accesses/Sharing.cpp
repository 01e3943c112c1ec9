#include "passes/analysis/accesses/Sharing.h"

#include "dialects/jtg/Hidden.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/integers/Constraints.h"

namespace mlir::jtg {

/// Marks the second work-item's copy of a symbol.
static constexpr SymbolId primed = 1U << 31;
/// Nobody launches a grid to fit a constant stride that is less than this.
static constexpr int64_t minAssumedStride = 16;

/// The tags of an array of objects are written only with the objects.
static bool isShared(Value root) {
  BlockArgument parameter = asParameter(root);
  return parameter &&
         !cast<KernelOp>(parameter.getOwner()->getParentOp())
              .getArgAttr(parameter.getArgNumber(), hidden::identity);
}

bool SharedAccess::isLocal() const {
  return llvm::all_of(element.roots, [](Value root) {
    return spaceOf(root.getType()) == Space::Local;
  });
}

/// Supposes that two work-items touch one element, and shows that they agree in
/// some ids.
class Sharing::Proof {
public:
  /// `lockStep` is for two work-items of one group.
  Proof(Sharing &sharing, std::optional<Operation *> lockStep, bool mayAssume)
      : sharing(sharing), indices(sharing.indices),
        algebra(indices.getAlgebra()), lockStep(lockStep),
        mayAssume(mayAssume) {}

  /// Which iteration each work-item is in seldom matters. So a first attempt
  /// assumes nothing for the sake of that.
  std::optional<Assumptions> run(const SharedAccess &a, const SharedAccess &b,
                                 const SmallVector<SymbolId> &wanted) {
    std::optional<Assumptions> found = attempt(a, b, wanted);
    if (found || !hasSparedIterations)
      return found;
    Proof thorough(sharing, lockStep, mayAssume);
    thorough.sparesIterations = false;
    return thorough.attempt(a, b, wanted);
  }

private:
  std::optional<Assumptions> attempt(const SharedAccess &a,
                                     const SharedAccess &b,
                                     SmallVector<SymbolId> wanted) {
    if (lockStep)
      for (unsigned dimension = 0; dimension < 3; ++dimension)
        agreed.insert(indices.idsOf(dimension).front());
    auto areIdle = [&] {
      return llvm::all_of(wanted,
                          [&](SymbolId id) { return sharing.isIdle(id); });
    };
    // Each symbol that turns out equal simplifies the next round's equations.
    for (size_t known = SIZE_MAX; known != agreed.size();) {
      if (areIdle() && (mayAssume || known != SIZE_MAX))
        break;
      known = agreed.size();
      suppose(a, b);
      if (system->isContradictory())
        return assumptions;
      for (SymbolId id : mentioned)
        if (!isCommon(id) && system->provesZero(differenceIn(id)))
          agreed.insert(id);
      llvm::erase_if(wanted, [&](SymbolId id) { return agreed.contains(id); });
    }
    for (SymbolId id : wanted)
      if (!sharing.isIdle(id) || !assumeNotNegative(1 - indices.extentOf(id)))
        return std::nullopt;
    return assumptions;
  }

  bool isInLockStep(Operation *op) const {
    if (!isa<LoopLikeOpInterface>(op))
      op = op->getParentOfType<LoopLikeOpInterface>();
    return !op || (*lockStep && op->isAncestor(*lockStep));
  }

  bool isCommon(Value value, unsigned depth = 8) {
    if (asParameter(value) ||
        (lockStep && !sharing.uniformity->isDivergent(value) &&
         isInLockStep(value.getParentBlock()->getParentOp())))
      return true;
    Operation *op = value.getDefiningOp();
    if (isa_and_present<GlobalIdOp, LocalIdOp, GroupIdOp>(op))
      return isCommon(indices.formOf(value));
    return op && depth > 0 && indices.getNumbering().isFunctionOfOperands(op) &&
           llvm::all_of(op->getOperands(), [&](Value operand) {
             return isCommon(operand, depth - 1);
           });
  }

  bool isCommon(const Polynomial &form) {
    return form.allSymbols([&](SymbolId id) { return isCommon(id); });
  }

  /// Whether both work-items have the same value for a symbol.
  bool isCommon(SymbolId id) {
    if (id & primed)
      return false;
    const Symbol &symbol = indices[id];
    if (symbol.launch || agreed.contains(id))
      return true;
    if (auto known = common.find(id); known != common.end())
      return known->second;
    bool result = false;
    if (symbol.loop)
      result = lockStep && isInLockStep(symbol.loop);
    else if (symbol.value)
      result = isCommon(symbol.value);
    else if (!symbol.isId())
      result = isCommon(symbol.operands[0]) && isCommon(symbol.operands[1]);
    return common[id] = result;
  }

  Polynomial ofSecond(const Polynomial &form) {
    return form.substitute([&](SymbolId id) {
      return Polynomial::symbol(isCommon(id) ? id : id | primed);
    });
  }

  static Polynomial differenceIn(SymbolId id) {
    return Polynomial::symbol(id) - Polynomial::symbol(id | primed);
  }

  /// Brings in what is known of the symbols of one work-item's `form`.
  Polynomial introduce(const Polynomial &form, bool second) {
    form.allSymbols([&](SymbolId id) {
      mentioned.insert(id);
      if (!introduced.insert(second ? id | primed : id).second)
        return true;
      for (const Polynomial &bound : indices[id].bounds)
        system->addNotNegative(introduce(bound, second));
      if (indices[id].kind == Symbol::Quotient)
        quotients.emplace_back(id, second);
      return true;
    });
    return second ? ofSecond(form) : form;
  }

  void suppose(const SharedAccess &a, const SharedAccess &b) {
    common.clear();
    introduced.clear();
    quotients.clear();
    system.emplace(
        [&](SymbolId id) { return indices[id & ~primed].neverNegative; });
    SmallVector<Polynomial> equations;
    for (auto [x, y] : llvm::zip(a.element.forms, b.element.forms))
      equations.push_back(introduce(x, false) - introduce(y, true));
    for (auto [op, second] : {std::pair(a.op, false), std::pair(b.op, true)}) {
      const BlockFacts &facts = indices.factsOf(op->getBlock());
      for (const Polynomial &fact : facts.notNegative)
        system->addNotNegative(introduce(fact, second));
      for (const Polynomial &fact : facts.notZero)
        excludeZero(introduce(fact, second));
    }
    for (auto [quotient, second] : llvm::to_vector(quotients))
      boundDivision(quotient, second);
    for (const Polynomial &equation : equations) {
      // First, since what it shows then needs no condition.
      if (Polynomial finer = alongQuotients(equation); finer != equation)
        split(finer, /*mayAssumeHere=*/false);
      split(equation);
    }
  }

  void excludeZero(const Polynomial &form) {
    for (const Polynomial &side : {form, 0 - form})
      if (system->provesNotNegative(side))
        return system->addNotNegative(side - 1);
  }

  /// Adds what depends on the signs of a division's operands.
  void boundDivision(SymbolId id, bool second) {
    Polynomial quotient = introduce(Polynomial::symbol(id), second);
    Polynomial remainder = introduce(Polynomial::symbol(id + 1), second);
    Polynomial dividend = introduce(indices[id].operands[0], second);
    Polynomial divisor = introduce(indices[id].operands[1], second);
    // A divisor of zero faults.
    if (!system->provesNotNegative(divisor) && !assumeNotNegative(divisor))
      return;
    system->addNotNegative(divisor - 1 - remainder);
    system->addNotNegative(divisor - 1 + remainder);
    if (!system->provesNotNegative(dividend))
      return;
    system->addNotNegative(remainder);
    system->addNotNegative(quotient);
    if (!mayAssume || !isFixedAtLaunch(divisor) || isFixedAtLaunch(dividend))
      return;
    Assumptions provisos;
    ExprAttr most = algebra.floorDiv(upperBound(dividend, provisos),
                                     indices.toLaunchExpr(divisor));
    if (most && provisos.empty())
      system->addNotNegative(indices.fromLaunchExpr(most) - quotient);
  }

  /// Writes `i` as `2 * (i / 2) + i % 2`, so that a guard on its parity counts.
  Polynomial alongQuotients(Polynomial equation) {
    for (auto [id, second] : llvm::to_vector(quotients)) {
      ArrayRef<Polynomial> operands = indices[id].operands;
      if (isCommon(id))
        continue;
      Polynomial zero =
          introduce(operands[0] - operands[1] * Polynomial::symbol(id) -
                        Polynomial::symbol(id + 1),
                    second);
      Polynomial dividend = introduce(operands[0], second);
      for (const auto &[symbols, factor] : dividend.terms())
        if (symbols.size() == 1 && factor == 1 && !isCommon(symbols[0])) {
          equation = equation - equation.divide({symbols, 1}).first * zero;
          break;
        }
    }
    return equation;
  }

  /// Of `n` and `n + 1`, the plainer is the row's length, and the other goes
  /// down a diagonal.
  static std::tuple<size_t, int64_t, int64_t> sizeOf(const Polynomial &stride) {
    int64_t weight = 0;
    for (const Polynomial::Term &term : stride.terms())
      weight += std::abs(term.factor);
    const Polynomial::Term &lead = stride.terms().front();
    return {lead.symbols.size(), lead.factor, weight};
  }

  /// The coefficients of an equation, the least first.
  SmallVector<Polynomial> stridesOf(const Polynomial &equation) {
    SmallVector<Polynomial> strides;
    for (auto &[axes, stride] :
         equation.collect([&](SymbolId id) { return !isCommon(id); })) {
      if (stride.terms().front().factor < 0)
        stride = 0 - stride;
      // An offset such as `n - 1` separates as `n` does.
      Polynomial lead(stride.terms().front().symbols,
                      stride.terms().front().factor);
      for (const Polynomial &each : {axes.empty() ? lead : stride, stride})
        if (each != 1 && !llvm::is_contained(strides, each))
          strides.push_back(each);
    }
    llvm::stable_sort(strides, [](const Polynomial &a, const Polynomial &b) {
      return sizeOf(a) < sizeOf(b);
    });
    return strides;
  }

  /// Records that `equation` is zero, and so are its digits.
  void split(const Polynomial &equation, bool mayAssumeHere = true) {
    system->addZero(equation);
    SmallVector<Polynomial> strides = stridesOf(equation);
    for (bool assuming : {false, true})
      for (const Polynomial &stride : strides) {
        if (system->isContradictory() ||
            (assuming && !(mayAssume && mayAssumeHere)))
          return;
        auto [high, low] = equation.divide(stride);
        if (high == 0)
          continue;
        if (!(assuming ? assumeWithin(low, stride)
                       : provesWithin(low, stride))) {
          // An index that counts back from a row's end has borrowed that row.
          int carry = assuming ? 0 : carryOf(low, stride);
          if (carry == 0)
            continue;
          system->addZero(low - stride * carry);
          return split(high + carry, mayAssumeHere);
        }
        bool spares =
            mayAssume && sparesIterations && differsOnlyInIterations(low);
        hasSparedIterations |= spares;
        split(low, mayAssumeHere && !spares);
        return split(high, mayAssumeHere);
      }
  }

  bool differsOnlyInIterations(const Polynomial &form) {
    return !isCommon(form) && form.allSymbols([&](SymbolId id) {
      return isCommon(id) || indices[id & ~primed].loop;
    });
  }

  bool provesWithin(const Polynomial &low, const Polynomial &stride) {
    return system->provesNotNegative(stride - 1 - low) &&
           system->provesNotNegative(stride - 1 + low);
  }

  /// How many strides to take from `low` to bring it within one, or 0.
  int carryOf(const Polynomial &low, const Polynomial &stride) {
    if (stride.asConstant())
      return 0;
    for (int carry : {1, -1})
      if (provesWithin(low - stride * carry, stride))
        return carry;
    return 0;
  }

  bool isFixedAtLaunch(const Polynomial &form) const {
    return form.allSymbols(
        [&](SymbolId id) { return !(id & primed) && indices[id].launch; });
  }

  /// The least of the bounds that the launch fixes, or null.
  ExprAttr upperBound(const Polynomial &form, Assumptions &provisos) {
    ExprAttr least;
    for (const Constraints::Bound &bound :
         system->upperBounds(form, [&](SymbolId id) {
           return isFixedAtLaunch(Polynomial::symbol(id));
         })) {
      ExprAttr value = indices.toLaunchExpr(bound.value);
      if (!value || (least && !bound.provisos.empty()))
        continue;
      for (const Polynomial &proviso : bound.provisos)
        provisos.push_back(notNegative(proviso));
      ExprAttr lesser = algebra.min(least, value);
      least = lesser ? lesser : least ? least : value;
    }
    return least;
  }

  bool assumeWithin(const Polynomial &low, const Polynomial &stride) {
    if (!isFixedAtLaunch(stride))
      return false;
    auto degreeOf = [](const Polynomial &form) {
      return form.terms().front().symbols.size();
    };
    // The lesser digits of a number have lesser strides.
    for (const Polynomial &lesser : stridesOf(low))
      if (degreeOf(lesser) > degreeOf(stride))
        return false;
    if (low == 0) {
      ExprAttr step = indices.toLaunchExpr(stride);
      ExprAttr back = indices.toLaunchExpr(0 - stride);
      return assume(
          algebra.lessEqual(algebra.constant(1), algebra.max(step, back)));
    }
    Assumptions needed;
    for (const Polynomial &side : {low, 0 - low}) {
      if (system->provesNotNegative(stride - 1 - side))
        continue;
      // Each work-item's part is bounded by itself, which is a shorter search.
      Polynomial first = side.substitute([](SymbolId id) {
        return id & primed ? Polynomial() : Polynomial::symbol(id);
      });
      ExprAttr most = algebra.add(upperBound(first, needed),
                                  upperBound(side - first, needed));
      if (stride.asConstant().value_or(minAssumedStride) < minAssumedStride &&
          !mentionsParameter(most))
        return false;
      needed.push_back(algebra.lessEqual(algebra.add(most, 1),
                                         indices.toLaunchExpr(stride)));
    }
    return assume(needed);
  }

  static bool mentionsParameter(ExprAttr expr) {
    return expr && (expr.getKind() == ExprKind::Scalar ||
                    mentionsParameter(expr.getLhs()) ||
                    mentionsParameter(expr.getRhs()));
  }

  ExprAttr notNegative(const Polynomial &form) {
    Polynomial added;
    for (const auto &[symbols, factor] : form.terms())
      added = added + Polynomial(symbols, std::max<int64_t>(factor, 0));
    return algebra.lessEqual(indices.toLaunchExpr(added - form),
                             indices.toLaunchExpr(added));
  }

  bool assumeNotNegative(const Polynomial &form) {
    if (form.asConstant().value_or(-1) >= 0)
      return true;
    return isFixedAtLaunch(form) && assume(notNegative(form));
  }

  bool assume(ArrayRef<ExprAttr> conditions) {
    if (!mayAssume || llvm::any_of(conditions, [](ExprAttr condition) {
          return !condition || LaunchAlgebra::constantOf(condition) == 0;
        }))
      return false;
    for (ExprAttr condition : conditions)
      if (!LaunchAlgebra::constantOf(condition))
        addAssumptions(assumptions, condition);
    return true;
  }

  Sharing &sharing;
  IndexAnalysis &indices;
  LaunchAlgebra &algebra;
  std::optional<Operation *> lockStep;
  bool mayAssume;
  bool sparesIterations = true;
  bool hasSparedIterations = false;

  Assumptions assumptions;
  DenseSet<SymbolId> agreed;
  SetVector<SymbolId> mentioned;
  /// The rest belongs to one round.
  std::optional<Constraints> system;
  DenseMap<SymbolId, bool> common;
  DenseSet<SymbolId> introduced;
  SmallVector<std::pair<SymbolId, bool>> quotients;
};

Sharing::Sharing(IndexAnalysis &indices)
    : indices(indices), phases(indices.getKernel()) {
  KernelOp kernel = indices.getKernel();
  if (kernel.observesGroup())
    uniformity.emplace(kernel);
  kernel.walk([&](Operation *op) {
    if (isa<GlobalIdOp, GroupIdOp>(op))
      readsGroup[dimensionOf(op)] = true;
    if (isa<GlobalIdOp, LocalIdOp>(op))
      readsLocal[dimensionOf(op)] = true;
    auto access = dyn_cast<AccessOpInterface>(op);
    if (access && llvm::any_of(rootsOf(access.getMemory()).roots, isShared))
      accesses.push_back({access, Element(access, indices)});
  });
}

bool Sharing::isIdle(SymbolId id) const {
  unsigned dimension = indices[id].dimension;
  if (indices[id].kind != Symbol::LocalId)
    return !readsGroup[dimension];
  // A rank in the group reads every local id, whatever the grid.
  return !readsLocal[dimension] || indices.extentOf(id) == 1 ||
         (dimension > 0 && !readsGroup[dimension] && readsLocal[2]);
}

bool Sharing::ignores(unsigned dimension) const {
  return !readsGroup[dimension] && !readsLocal[dimension] &&
         (llvm::is_contained(readsGroup, true) ||
          llvm::is_contained(readsLocal, true));
}

std::optional<Assumptions>
Sharing::prove(const SharedAccess &a, const SharedAccess &b, bool mayAssume) {
  if (a.element.path.empty() || b.element.path.empty())
    return std::nullopt;
  for (auto [x, y] : llvm::zip(a.element.forms, b.element.forms))
    if (x.asConstant() && y.asConstant() && x != y)
      return Assumptions();

  // Work-items that read no id all do the same, so there must be only one.
  if (!uniformity && !llvm::is_contained(readsGroup, true)) {
    SmallVector<SymbolId> ids;
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      ids.push_back(indices.idsOf(dimension).front());
    return mayAssume ? Proof(*this, std::nullopt, true).run(a, b, ids)
                     : std::nullopt;
  }

  // Barriers order the work-items of one group, and local memory is its own.
  bool acrossGroups = !a.isLocal() && !b.isLocal();
  bool withinGroup = uniformity && phases.mayOverlap(a.op, b.op);
  Operation *lockStep = phases.loopInLockStep(a.op, b.op);
  // Unrolled code asks the same at many offsets.
  Site first{a.element.forms, a.op->getBlock()};
  Site second{b.element.forms, b.op->getBlock()};
  Polynomial offset =
      first.first[0].substitute([](SymbolId) { return Polynomial(); });
  for (Site *site : {&first, &second})
    site->first[0] = site->first[0] - offset;
  auto [entry, isNew] = proofs.try_emplace(
      {first, second, lockStep, acrossGroups, withinGroup, mayAssume});
  if (!isNew)
    return entry->second;

  SmallVector<SymbolId> outer;
  SmallVector<SymbolId> inner;
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    if (!ignores(dimension)) {
      outer.push_back(indices.idsOf(dimension).front());
      inner.push_back(indices.idsOf(dimension).back());
    }
  std::optional<Assumptions> across =
      acrossGroups ? Proof(*this, std::nullopt, mayAssume).run(a, b, outer)
                   : Assumptions();
  std::optional<Assumptions> within =
      across && withinGroup ? Proof(*this, lockStep, mayAssume).run(a, b, inner)
                            : across;
  if (within)
    addAssumptions(*within, *across);
  return entry->second = within;
}

std::optional<Assumptions> Sharing::proveAllApart() {
  Assumptions all;
  for (const SharedAccess &write : accesses)
    for (const SharedAccess &other : accesses) {
      if (!write.writes() || !write.element.sharesRootWith(other.element))
        continue;
      std::optional<Assumptions> proof = proveApart(write, other);
      if (!proof)
        return std::nullopt;
      addAssumptions(all, *proof);
    }
  return all;
}

bool Sharing::areAlwaysApart(const SharedAccess &a, const SharedAccess &b) {
  return prove(a, b, /*mayAssume=*/false).has_value();
}

std::optional<Assumptions> Sharing::proveApart(const SharedAccess &a,
                                               const SharedAccess &b) {
  return areAlwaysApart(a, b) ? Assumptions() : prove(a, b, /*mayAssume=*/true);
}

} // namespace mlir::jtg
