#include "passes/schedule/source/LoopSplit.h"

#include "dialects/utils/ValueFlow.h"
#include "passes/schedule/source/Cost.h"
#include "passes/schedule/source/LoopForms.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

static std::optional<AtomicKind> kindOfUpdate(OpOperand &use) {
  using Kind = std::optional<AtomicKind>;
  using namespace arith;
  auto regroups = [&](bool isTotal) {
    return isTotal && use.getOwner()->getParentOfType<KernelOp>().getFastMath()
               ? AtomicKind::Add
               : Kind();
  };
  return TypeSwitch<Operation *, Kind>(use.getOwner())
      .Case([&](AddFOp) { return regroups(true); })
      .Case([&](SubFOp) { return regroups(use.getOperandNumber() == 0); })
      .Case([&](math::FmaOp) { return regroups(use.getOperandNumber() == 2); })
      .Case([](AddIOp) { return AtomicKind::Add; })
      .Case([&](SubIOp) {
        return use.getOperandNumber() == 0 ? AtomicKind::Add : Kind();
      })
      .Case<MinSIOp, MinimumFOp>([](Operation *) { return AtomicKind::Min; })
      .Case<MaxSIOp, MaximumFOp>([](Operation *) { return AtomicKind::Max; })
      .Case([](AndIOp) { return AtomicKind::And; })
      .Case([](OrIOp) { return AtomicKind::Or; })
      .Case([](XOrIOp) { return AtomicKind::Xor; })
      .Default(Kind());
}

std::optional<AtomicKind> reductionAt(scf::ForOp loop, unsigned position) {
  SetVector<Value> chain;
  chain.insert(loop.getRegionIterArg(position));
  std::optional<AtomicKind> kind;
  for (size_t next = 0; next < chain.size(); ++next)
    for (OpOperand &use : chain[next].getUses()) {
      Operation *user = use.getOwner();
      if (user == loop.getBody()->getTerminator() &&
          use.getOperandNumber() == position)
        continue;
      if (user->getParentOp() != loop)
        return std::nullopt;
      if (!isa<arith::SelectOp>(user) || use.getOperandNumber() == 0) {
        if (!kindOfUpdate(use) || (kind && kind != kindOfUpdate(use)))
          return std::nullopt;
        kind = kindOfUpdate(use);
      }
      chain.insert(user->getResult(0));
    }
  // An update takes the total once, and a choice on both of its sides.
  auto isSound = [&](Value link) {
    Operation *op = link.getDefiningOp();
    return llvm::count_if(op->getOperands(), [&](Value operand) {
             return chain.contains(operand);
           }) == (isa<arith::SelectOp>(op) ? 2 : 1);
  };
  return chain.contains(loop.getYieldedValues()[position]) &&
                 llvm::all_of(llvm::drop_begin(chain), isSound)
             ? kind
             : std::nullopt;
}

static bool isInBody(Value value, scf::ForOp loop) {
  return value.getParentBlock() == loop.getBody();
}

/// Visits, once each, `roots` and what those that `visit` accepts are computed
/// from within `loop`.
static void walkBack(ArrayRef<Value> roots, scf::ForOp loop,
                     function_ref<bool(Value)> visit) {
  SetVector<Value> reached(llvm::from_range, roots);
  for (size_t next = 0; next < reached.size(); ++next)
    if (Value value = reached[next];
        visit(value) && isInBody(value, loop) && value.getDefiningOp())
      reached.insert_range(valuesUsedBy(value.getDefiningOp()));
}

static SmallVector<Value> valuesOfEffects(ArrayRef<Operation *> effects) {
  SmallVector<Value> values;
  for (Operation *effect : effects) {
    llvm::append_range(values, valuesUsedBy(effect));
    if (!writesMemory(effect))
      values.push_back(effect->getResult(0));
  }
  return values;
}

SmallVector<Value> LoopSplit::earlyValues() const {
  SmallVector<Value> values(staged.getArrayRef());
  for (unsigned position : llvm::make_first_range(reductions))
    values.push_back(scf::ForOp(loop).getYieldedValues()[position]);
  if (!effectsAreLate)
    llvm::append_range(values, valuesOfEffects(effects));
  return values;
}

SmallVector<Value> LoopSplit::firstLoadsOf(ArrayRef<Value> values) const {
  auto isLoad = [&](Value value) {
    return isInBody(value, loop) && value.getDefiningOp() &&
           contains<LoadOp, MaskedLoadOp>(value.getDefiningOp());
  };
  SmallVector<Value> loads;
  walkBack(values, loop, [&](Value value) {
    if (!isLoad(value) || !ElementAccess::of(value.getDefiningOp()))
      return true;
    bool waits = false;
    walkBack(valuesUsedBy(value.getDefiningOp()), loop, [&](Value earlier) {
      waits |= isLoad(earlier);
      return true;
    });
    if (!waits)
      loads.push_back(value);
    return true;
  });
  llvm::sort(loads, [](Value a, Value b) {
    return a != b && a.getDefiningOp()->isBeforeInBlock(b.getDefiningOp());
  });
  return loads;
}

namespace {

class Splitter {
public:
  Splitter(Source &source, scf::ForOp loop, ArrayRef<Side> sides)
      : source(source), indices(source.indices), algebra(source.algebra()),
        loop(loop), sides(sides), split{loop} {}

  std::optional<LoopSplit> run() {
    if (!boundEnds())
      return std::nullopt;
    sortCarriedValues();
    if (!findEffects())
      return std::nullopt;
    findOrderedPart();
    if (!llvm::all_of(split.orderedOps, [&](Operation *op) {
          return sides.empty() ? !llvm::is_contained(split.effects, op)
                               : mayRunAnywhere(op);
        }))
      return std::nullopt;
    findInputs();
    for (Value value : split.staged)
      split.axesOfStaged[value] = bits.of(value) & (Counter - 1);
    return std::move(split);
  }

private:
  /// Beyond the bits of the axes.
  enum : unsigned { Counter = 8, Carried = 16, OfItem = 32 };

  /// Whether `form` only rises or only falls along each axis.
  bool isMonotonic(const Polynomial &form, unsigned &seen) {
    for (const Polynomial::Term &term : form.terms()) {
      if (indices.isFixedAtLaunch({term.symbols, 1}))
        continue;
      const Symbol &symbol = indices[term.symbols.front()];
      unsigned bit = 1U << symbol.dimension;
      if (term.symbols.size() > 1 ||
          (symbol.kind == Symbol::GlobalId
               ? (std::exchange(seen, seen | bit) & bit) != 0
               : !llvm::all_of(symbol.operands, [&](const Polynomial &each) {
                   return isMonotonic(each, seen);
                 })))
        return false;
    }
    return true;
  }

  /// The corners of a tile then have the extremes of each end.
  bool boundEnds() {
    for (Operation &op : *loop.getBody())
      if (op.hasAttr(ownIterationAttribute))
        split.isOwnIteration = op.getResult(0);
    for (Value end : {loop.getLowerBound(), loop.getUpperBound()}) {
      Polynomial form = indices.formOf(end);
      ExprAttr isSmall = algebra.lessEqual(
          source.domain->magnitudeOf(form, indices), algebra.constant(1 << 29));
      unsigned axes = 0;
      if (!source.isRecomputable(end) || !algebra.isPlausible(isSmall) ||
          !isMonotonic(form, axes))
        return false;
      split.guard.push_back(isSmall);
    }
    if (split.isOwnIteration)
      return true;
    split.iterations =
        indices.toLaunchExpr(indices.formOf(loop.getUpperBound()) -
                             indices.formOf(loop.getLowerBound()));
    split.guard.push_back(atLeast(algebra, split.iterations, 1));
    return algebra.isPlausible(split.guard.back());
  }

  /// An op is copied whole, so each of its results needs all that it uses.
  void spreadBits() {
    for (bool grew = true; std::exchange(grew, false);) {
      bits.spread(*loop.getBody());
      for (Operation &op : *loop.getBody())
        for (Value result : op.getResults())
          grew |= bits.seed(result, bits.of(&op));
    }
  }

  void sortCarriedValues() {
    for (Value used : valuesUsedBy(loop))
      bits.seed(used, source.variation.of(used) |
                          (source.isRecomputable(used) ? 0U : OfItem));
    bits.seed(loop.getInductionVar(), Counter);
    SmallVector<std::optional<AtomicKind>> kinds;
    for (auto [position, carried] : llvm::enumerate(loop.getRegionIterArgs())) {
      kinds.push_back(sides.empty() ? reductionAt(loop, position)
                                    : std::nullopt);
      if (!kinds.back())
        bits.seed(carried, Carried);
    }
    spreadBits();
    for (auto [position, next] : llvm::enumerate(loop.getYieldedValues()))
      if (kinds[position] && (bits.of(next) & Carried) == 0) {
        split.reductions.emplace_back(position, *kinds[position]);
      } else {
        split.ordered.push_back(position);
        bits.seed(loop.getRegionIterArg(position), Carried);
      }
    spreadBits();
  }

  /// Each iteration must keep to an element of its own in each array that the
  /// loop writes, and load it before it stores.
  bool findEffects() {
    DenseSet<Value> written = rootsWrittenBy(loop);
    DenseMap<Value, Polynomial> places;
    DenseSet<Value> stored;
    for (Operation &op : loop.getBody()->without_terminator()) {
      bool touches = false;
      op.walk([&](Operation *each) {
        for (Value operand : each->getOperands())
          touches |= isa<ArrayType>(operand.getType()) &&
                     !isa<LengthOp>(each) &&
                     llvm::any_of(
                         rootsOf(operand).roots,
                         [&](Value root) { return written.contains(root); }) &&
                     !isMemoryEffectFree(each);
      });
      if (!touches)
        continue;
      std::optional<ElementAccess> access = ElementAccess::of(&op);
      if (!access || !sides.empty() || !asParameter(access->memory) ||
          (!access->isStore() && stored.contains(access->memory)))
        return false;
      Polynomial form = indices.formOf(access->index);
      if (places.try_emplace(access->memory, form).first->second != form ||
          !moves(form))
        return false;
      if (access->isStore())
        stored.insert(access->memory);
      split.effects.push_back(&op);
      split.effectsAreLate |= (bits.of(&op) & Carried) != 0;
    }
    return true;
  }

  bool moves(const Polynomial &form) {
    std::optional<Polynomial> stride = indices.strideAlong(form, loop);
    if (!stride || *stride == 0 || !indices.isFixedAtLaunch(*stride))
      return false;
    if (std::abs(stride->asConstant().value_or(0)) == 1)
      return true;
    ExprAttr size = stride->asConstant()
                        ? algebra.constant(std::abs(*stride->asConstant()))
                        : indices.toLaunchExpr(*stride);
    ExprAttr reach = split.iterations;
    if (!reach)
      reach =
          source.domain->magnitudeOf(indices.formOf(loop.getUpperBound()) -
                                         indices.formOf(loop.getLowerBound()),
                                     indices);
    split.guard.append({atLeast(algebra, size, 1),
                        algebra.lessEqual(algebra.mul(size, reach),
                                          algebra.constant(UINT32_MAX))});
    return split.guard.back() != nullptr;
  }

  static bool isCheap(Operation *op) {
    return mayRunAnywhere(op) && weightOf(op) <= 1;
  }

  bool mustBeOrdered(Value value) const {
    unsigned all = bits.of(value);
    return (all & Carried) != 0 ||
           (!sides.empty() &&
            ((all & OfItem) != 0 ||
             ((all & bitsOf(sides[0])) != 0 && (all & bitsOf(sides[1])) != 0)));
  }

  /// Whether the ordered part computes it for less than a trip through memory.
  bool isTrivial(Value value) const {
    bool trivial = true;
    if (value != split.isOwnIteration)
      walkBack(value, loop, [&](Value each) {
        Operation *op = each.getDefiningOp();
        trivial &= !isInBody(each, loop) || !op || isCheap(op);
        return true;
      });
    return trivial;
  }

  void findOrderedPart() {
    DenseSet<Value> unstaged;
    auto next = llvm::map_to_vector(split.ordered, [&](unsigned position) {
      return loop.getYieldedValues()[position];
    });
    auto collect = [&] {
      split.staged.clear();
      walkBack(next, loop, [&](Value value) {
        Operation *op = value.getDefiningOp();
        if (!isInBody(value, loop)) {
          split.orderedInputs.insert(value);
        } else if (op && (mustBeOrdered(value) || isTrivial(value) ||
                          unstaged.contains(value))) {
          split.orderedOps.insert(op);
          return true;
        } else if (op) {
          split.staged.insert(value);
        }
        return false;
      });
    };
    collect();
    // Of `x` and `x * x`, one tile is enough.
    for (Value value : split.staged)
      if (Operation *op = value.getDefiningOp();
          isCheap(op) && llvm::all_of(op->getOperands(), [&](Value operand) {
            return split.staged.contains(operand) || !isInBody(operand, loop);
          }))
        unstaged.insert(value);
    if (!unstaged.empty())
      collect();
  }

  void findInputs() {
    auto note = [&](Value value) {
      if (!isInBody(value, loop) && !source.isRecomputable(value))
        split.broadcast.insert(value);
      return true;
    };
    walkBack(split.earlyValues(), loop, note);
    if (!split.effectsAreLate)
      return;
    walkBack(valuesOfEffects(split.effects), loop, [&](Value value) {
      if ((bits.of(value) & Carried) == 0 ||
          (value.getDefiningOp() &&
           !split.orderedOps.contains(value.getDefiningOp())))
        return note(value);
      split.handedOn.insert(value);
      return false;
    });
  }

  Source &source;
  IndexAnalysis &indices;
  LaunchAlgebra &algebra;
  scf::ForOp loop;
  ArrayRef<Side> sides;
  Variation bits{0};
  LoopSplit split;
};

} // namespace

std::optional<LoopSplit> LoopSplit::of(Source &source, scf::ForOp loop,
                                       ArrayRef<Side> sides) {
  std::optional<LoopSplit> split = Splitter(source, loop, sides).run();
  auto isNumber = [](Value value) { return isPrimitive(value.getType()); };
  if (!split || !llvm::all_of(loop.getResults(), isNumber) ||
      !llvm::all_of(split->staged, isNumber) ||
      !llvm::all_of(split->handedOn, isNumber) ||
      !llvm::all_of(split->broadcast, isNumber))
    return std::nullopt;
  return split;
}

} // namespace mlir::jtg
