#include "passes/races/Probe.h"

#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg {

static constexpr unsigned maxDepth = 64;
/// What a loop carries is known only by running it.
static constexpr int64_t maxIterationsRun = 3;

static std::optional<int64_t> earlyIteration(const Polynomial &iteration) {
  std::optional<int64_t> number = iteration.asConstant();
  return number >= 0 && number <= maxIterationsRun ? number : std::nullopt;
}

ExprAttr Probe::toExpr(const Known &known) {
  if (!known)
    return {};
  auto [entry, isNew] = exprs.try_emplace(*known);
  if (isNew)
    entry->second = indices.toLaunchExpr(*known);
  return entry->second;
}

Known Probe::both(const Known &a, const Known &b) {
  if (a == 0 || b == 1 || a == b)
    return a;
  if (b == 0 || a == 1)
    return b;
  return fromExpr(algebra.min(toExpr(a), toExpr(b)));
}

Known Probe::equal(const Known &a, const Known &b) {
  ++work;
  if (!a || !b)
    return std::nullopt;
  Polynomial difference = *a - *b;
  if (std::optional<int64_t> number = difference.asConstant())
    return number == 0;
  return fromExpr(algebra.equal(toExpr(difference), algebra.constant(0)));
}

Known Probe::lessEqual(const Known &a, const Known &b) {
  if (!a || !b)
    return std::nullopt;
  return fromExpr(algebra.lessEqual(algebra.constant(0), toExpr(*b - *a)));
}

Known Probe::floorDiv(const Polynomial &a, const Polynomial &b) {
  if (b.asConstant().value_or(1) <= 0)
    return std::nullopt;
  if (auto [quotient, rest] = a.divide(b); rest == 0)
    return quotient;
  return fromExpr(
      algebra.floorDiv(toExpr(a), algebra.max(toExpr(b), algebra.constant(0))));
}

Known Probe::max(const Polynomial &a, const Polynomial &b) {
  if (Known less = lessEqual(a, b); less == 0 || less == 1)
    return less == 1 ? b : a;
  return fromExpr(algebra.max(toExpr(a), toExpr(b)));
}

Known Probe::valueOf(Value value, const Point &at) {
  if (!value.getType().isInteger(32) && !value.getType().isInteger(1))
    return std::nullopt;
  DenseMap<const void *, Known> &known = results[at];
  if (auto found = known.find(value.getAsOpaquePointer()); found != known.end())
    return found->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  ++work;
  Known result = depth < maxDepth ? compute(value, at) : Known();
  if (result && result->asConstant())
    result = static_cast<int32_t>(*result->asConstant());
  if (result && !result->isModest())
    result = std::nullopt;
  return known[value.getAsOpaquePointer()] = result;
}

Known Probe::ofArgument(BlockArgument argument, const Point &at) {
  if (asParameter(argument))
    return fromExpr(algebra.leaf(ExprKind::Scalar, argument.getArgNumber()));
  SmallVector<Value> incoming = incomingValues(argument);
  if (incoming.size() == 1)
    return valueOf(incoming.front(), at);
  SymbolId axis = indices.iterationOf(argument.getOwner()->getParentOp());
  if (auto loop = dyn_cast<scf::ForOp>(indices[axis].loop);
      loop && argument == loop.getInductionVar()) {
    Known first = valueOf(loop.getLowerBound(), at);
    Known step = valueOf(loop.getStep(), at);
    return first && step ? *first + *step * at[axis] : Known();
  }
  std::optional<int64_t> iteration = earlyIteration(at[axis]);
  if (!iteration)
    return std::nullopt;
  return iteration == 0 ? valueOf(incoming[0], at)
                        : valueOf(incoming[1], at.moved(axis, -1));
}

Known Probe::compute(Value value, const Point &at) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return ofArgument(argument, at);
  if (APInt number; matchPattern(value, m_ConstantInt(&number)))
    return number.getBitWidth() == 1 ? number.getBoolValue()
                                     : number.getSExtValue();
  Operation *op = value.getDefiningOp();
  if (isa<GlobalIdOp, GlobalSizeOp, LocalIdOp, LocalSizeOp, GroupIdOp,
          NumGroupsOp, LengthOp>(op)) {
    Polynomial form = indices.formOf(value).substitute([&](SymbolId id) {
      return indices[id].isId() ? at[id] : Polynomial::symbol(id);
    });
    return indices.isFixedAtLaunch(form) ? form : Known();
  }
  if (isa<arith::ExtUIOp>(op))
    return valueOf(op->getOperand(0), at);
  if (isa<arith::SelectOp, scf::IfOp>(op)) {
    Known condition = valueOf(op->getOperand(0), at);
    SmallVector<Value> sides = incomingValues(value);
    if (condition == 0 || condition == 1)
      return valueOf(sides[condition == 0], at);
    Known a = condition ? valueOf(sides[0], at) : Known();
    Known b = a ? valueOf(sides[1], at) : Known();
    if (b && value.getType().isInteger(1))
      return either(both(condition, a), both(negate(condition), b));
    return b ? *b + *condition * (*a - *b) : Known();
  }
  if (op->getNumOperands() != 2 || isa<AccessOpInterface>(op))
    return std::nullopt;

  Known a = valueOf(op->getOperand(0), at);
  Known b = valueOf(op->getOperand(1), at);
  if (op->getOperand(0).getType().isInteger(1))
    return TypeSwitch<Operation *, Known>(op)
        .Case([&](arith::AndIOp) { return both(a, b); })
        .Case([&](arith::OrIOp) { return either(a, b); })
        .Case([&](arith::XOrIOp) {
          return b == 1 ? negate(a) : negate(equal(a, b));
        })
        .Default(Known());
  return a && b ? ofArithmetic(op, *a, *b) : Known();
}

Known Probe::ofComparison(arith::CmpIPredicate predicate, const Polynomial &a,
                          const Polynomial &b) {
  using enum arith::CmpIPredicate;
  if (predicate == eq)
    return equal(a, b);
  if (predicate == sle || predicate == slt)
    return lessEqual(a + (predicate == slt ? 1 : 0), b);
  if (predicate == ule || predicate == ult) {
    // A negative number is the greater, when unsigned.
    Known signsDiffer = negate(equal(lessEqual(0, a), lessEqual(0, b)));
    return negate(
        equal(ofComparison(predicate == ult ? slt : sle, a, b), signsDiffer));
  }
  return negate(ofComparison(arith::invertPredicate(predicate), a, b));
}

Known Probe::ofArithmetic(Operation *op, const Polynomial &a,
                          const Polynomial &b) {
  std::optional<int64_t> x = a.asConstant();
  std::optional<int64_t> y = b.asConstant();
  Polynomial power = int64_t{1} << (y.value_or(0) & 31);
  auto remainder = [&](const Known &quotient, const Polynomial &divisor) {
    return quotient ? a - *quotient * divisor : Known();
  };
  auto quotient = [&] {
    return y.value_or(1) > 0
               ? fromExpr(indices.truncatedQuotient(toExpr(a), toExpr(b)))
               : Known();
  };
  using namespace arith;
  return TypeSwitch<Operation *, Known>(op)
      .Case([&](AddIOp) { return a + b; })
      .Case([&](SubIOp) { return a - b; })
      .Case([&](MulIOp) { return a * b; })
      .Case<DivOp, DivSIOp>([&](Operation *) { return quotient(); })
      .Case<RemOp, RemSIOp>(
          [&](Operation *) { return remainder(quotient(), b); })
      .Case([&](MaxSIOp) { return max(a, b); })
      .Case([&](MinSIOp) {
        Known greater = max(0 - a, 0 - b);
        return greater ? 0 - *greater : Known();
      })
      .Case([&](CmpIOp is) { return ofComparison(is.getPredicate(), a, b); })
      .Case([&](ShLIOp) { return y ? a * power : Known(); })
      .Case([&](ShRSIOp) { return y ? floorDiv(a, power) : Known(); })
      .Case([&](ShRUIOp) {
        if (x && y)
          return Known(static_cast<uint32_t>(*x) >> (*y & 31));
        return y && lessEqual(0, a) == 1 ? floorDiv(a, power) : Known();
      })
      .Case([&](AndIOp) {
        if (x && y)
          return Known(*x & *y);
        return y && llvm::isPowerOf2_64(*y + 1)
                   ? remainder(floorDiv(a, b + 1), b + 1)
                   : Known();
      })
      .Case([&](OrIOp) { return x && y ? Known(*x | *y) : Known(); })
      .Case([&](XOrIOp) {
        if (x == 0 || y == 0)
          return Known(a + b);
        return x && y ? Known(*x ^ *y) : Known();
      })
      .Default(Known());
}

/// Whether control goes into `block`, once it has come to the op around it.
Known Probe::enters(Block *block, const Point &at) {
  Operation *owner = block->getParentOp();
  if (auto branch = dyn_cast<scf::IfOp>(owner)) {
    Known condition = valueOf(branch.getCondition(), at);
    return block == branch.thenBlock() ? condition : negate(condition);
  }
  SymbolId axis = indices.iterationOf(owner);
  if (auto loop = dyn_cast<scf::ForOp>(owner))
    return both(lessEqual(0, at[axis]),
                negate(lessEqual(valueOf(loop.getUpperBound(), at),
                                 valueOf(loop.getInductionVar(), at))));
  auto loop = cast<scf::WhileOp>(owner);
  std::optional<int64_t> last = earlyIteration(at[axis]);
  if (!last)
    return std::nullopt;
  Known all = 1;
  for (int64_t n = 0; n < *last + (block == loop.getAfterBody()); ++n)
    all = both(all,
               valueOf(loop.getConditionOp().getCondition(), at.with(axis, n)));
  return all;
}

Known Probe::reaches(Block *block, const Point &at) {
  DenseMap<const void *, Known> &known = results[at];
  if (auto found = known.find(block); found != known.end())
    return found->second;
  ++work;
  Known result = 1;
  if (isa<KernelOp>(block->getParentOp())) {
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      for (SymbolId id : indices.idsOf(dimension))
        if (at[id] != 0)
          result =
              both(result, both(lessEqual(0, at[id]),
                                lessEqual(at[id] + 1, indices.extentOf(id))));
  } else if (result = reaches(block->getParentOp()->getBlock(), at);
             result && result != 0) {
    result = both(result, enters(block, at));
  }
  return known[block] = result;
}

} // namespace mlir::jtg
