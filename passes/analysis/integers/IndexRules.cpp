// The form of each kind of definition, given the forms of its operands.

#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/integers/Conditions.h"
#include "passes/analysis/integers/IndexAnalysis.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

#include <numeric>

namespace mlir::jtg {

using Form = std::optional<Polynomial>;

Form IndexAnalysis::fromDefinition(Value value) {
  if (BlockArgument parameter = asParameter(value))
    return fromLaunchExpr(
        algebra.leaf(ExprKind::Scalar, parameter.getArgNumber()));
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    if (auto loop = dyn_cast<scf::ForOp>(argument.getOwner()->getParentOp());
        loop && value == loop.getInductionVar())
      return formOf(loop.getLowerBound()) +
             formOf(loop.getStep()) * Polynomial::symbol(iterationOf(loop));
    SmallVector<Value> incoming = incomingValues(value);
    if (incoming.size() == 1)
      return formOf(incoming.front());
    return incoming.empty() ? Form() : ofCarried(argument);
  }
  if (std::optional<int64_t> number = getConstantIntValue(value))
    return *number;

  Operation *op = value.getDefiningOp();
  auto operand = [&](unsigned n) { return formOf(op->getOperand(n)); };
  return TypeSwitch<Operation *, Form>(op)
      .Case<GlobalIdOp, GlobalSizeOp, LocalIdOp, LocalSizeOp, GroupIdOp,
            NumGroupsOp>([&](Operation *) { return ofGridQuery(op); })
      .Case([&](LengthOp length) {
        BlockArgument array = asParameter(withoutMembers(length.getArray()));
        return array ? fromLaunchExpr(
                           algebra.leaf(ExprKind::Length, array.getArgNumber()))
                     : Form();
      })
      .Case([&](LaunchValueOp given) {
        return fromLaunchExpr(given.getExpression());
      })
      .Case([&](arith::AddIOp) { return operand(0) + operand(1); })
      .Case(
          [&](arith::SubIOp) { return ofDifference(operand(0) - operand(1)); })
      .Case([&](arith::TruncIOp) { return operand(0); })
      .Case([&](arith::MulIOp) { return operand(0) * operand(1); })
      .Case<DivOp, arith::DivSIOp>(
          [&](Operation *) { return ofDivision(op).first; })
      .Case<RemOp, arith::RemSIOp>(
          [&](Operation *) { return ofDivision(op).second; })
      .Case<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp, arith::AndIOp,
            arith::OrIOp>([&](Operation *) { return ofBitwise(op); })
      .Case<arith::MinSIOp, arith::MaxSIOp>(
          [&](Operation *) { return ofExtremum(op); })
      .Case<arith::SelectOp, scf::IfOp>(
          [&](Operation *) { return ofChoice(value); })
      .Default(Form());
}

/// Only the ops whose low bits follow from their operands' low bits.
Form IndexAnalysis::ofLong(Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::ExtSIOp>(op))
    return formOf(op->getOperand(0));
  return isa_and_present<arith::ConstantOp, arith::AddIOp, arith::SubIOp,
                         arith::MulIOp>(op)
             ? fromDefinition(value)
             : Form();
}

/// `i - i / w * w` is `i % w`.
Polynomial IndexAnalysis::ofDifference(const Polynomial &difference) {
  for (const Polynomial::Term &term : difference.terms())
    for (SymbolId id : term.symbols)
      if (ArrayRef<Polynomial> operands = symbols[id].operands;
          symbols[id].kind == Symbol::Quotient &&
          difference == operands[0] - operands[1] * Polynomial::symbol(id))
        return Polynomial::symbol(id + 1);
  return difference;
}

/// Beside `i % w`, the quotient `i / (w * h)` is `i / w / h`. The parts of `i`
/// are then the digits of one number.
std::pair<Polynomial, Polynomial> IndexAnalysis::ofDivision(Operation *op) {
  Value whole = op->getOperand(0);
  Polynomial dividend = formOf(whole);
  Polynomial divisor = formOf(op->getOperand(1));
  for (Operation *other : whole.getUsers()) {
    if (mayWrap || !isa<DivOp, RemOp>(other) || other->getOperand(0) != whole ||
        !isFixedAtLaunch(divisor) ||
        !(asParameter(other->getOperand(1)) ||
          getConstantIntValue(other->getOperand(1))))
      continue;
    Polynomial first = formOf(other->getOperand(1));
    auto [second, rest] = divisor.divide(first);
    if (rest != 0 || first.asConstant().value_or(2) < 2 ||
        second.asConstant().value_or(2) < 2)
      continue;
    auto [high, low] = ofDivision(dividend, first, /*floors=*/false);
    auto [quotient, middle] = ofDivision(high, second, /*floors=*/false);
    return {quotient, middle * first + low};
  }
  return ofDivision(dividend, divisor, /*floors=*/false);
}

Polynomial IndexAnalysis::ofGridQuery(Operation *op) {
  // A scheduled entry point's groups are of threads, and need not divide the
  // grid.
  if (isa<GlobalSizeOp>(op) && kernel.getThreads())
    return fromLaunchExpr(algebra.leaf(ExprKind::GlobalSize, dimensionOf(op)));
  SmallVector<SymbolId, 2> parts = idsOf(dimensionOf(op));
  if (isa<LocalIdOp, LocalSizeOp>(op))
    parts = {parts.back()};
  else if (isa<GroupIdOp, NumGroupsOp>(op))
    parts = {parts.front()};
  bool isSize = isa<GlobalSizeOp, LocalSizeOp, NumGroupsOp>(op);
  Polynomial result = isSize ? 1 : 0;
  for (SymbolId id : parts)
    result = result * extentOf(id) + (isSize ? 0 : Polynomial::symbol(id));
  return result;
}

Form IndexAnalysis::ofBitwise(Operation *op) {
  Polynomial a = formOf(op->getOperand(0));
  std::optional<int64_t> b = getConstantIntValue(op->getOperand(1));
  if (!b) {
    // `a << n` is `a` times something positive.
    if (!isa<arith::ShLIOp>(op) || a.asConstant())
      return std::nullopt;
    SymbolId power = add({.kind = Symbol::Opaque,
                          .value = op->getOperand(1),
                          .neverNegative = true});
    symbols[power].bounds.push_back(Polynomial::symbol(power) - 1);
    return a * Polynomial::symbol(power);
  }

  if (isa<arith::OrIOp>(op)) {
    // It adds, where the low bits are known to be clear.
    bool adds = *b >= 0 && a.content() % llvm::NextPowerOf2(*b) == 0;
    return adds ? a + *b : Form();
  }
  if (isa<arith::AndIOp>(op)) {
    if (llvm::isPowerOf2_64(*b + 1))
      return ofDivision(a, *b + 1, /*floors=*/true).second;
    if (llvm::isPowerOf2_64(-*b))
      return ofDivision(a, -*b, /*floors=*/true).first * -*b;
    return std::nullopt;
  }
  int64_t power = int64_t{1} << (*b & 31);
  if (isa<arith::ShLIOp>(op))
    return a * power;
  if (isa<arith::ShRUIOp>(op) && (mayWrap || !isNeverNegative(a)))
    return std::nullopt;
  return ofDivision(a, power, /*floors=*/true).first;
}

std::pair<Polynomial, Polynomial>
IndexAnalysis::ofDivision(const Polynomial &dividend, const Polynomial &divisor,
                          bool floors) {
  if (auto [quotient, rest] = dividend.divide(divisor);
      rest == 0 && divisor != 0 && !mayWrap)
    return {quotient, 0};
  // What holds of such a remainder is what holds of one that floors.
  floors |= !mayWrap && isNeverNegative(dividend);
  auto [entry, isNew] = quotients.try_emplace({dividend, divisor, floors});
  if (isNew)
    entry->second = symbols.size();
  Polynomial quotient = Polynomial::symbol(entry->second);
  Polynomial remainder = Polynomial::symbol(entry->second + 1);
  if (!isNew)
    return {quotient, remainder};

  Symbol q{.kind = Symbol::Quotient, .operands = {dividend, divisor}};
  Symbol r{.kind = Symbol::Remainder, .operands = {dividend, divisor}};
  Polynomial excess = dividend - divisor * quotient - remainder;
  r.bounds = {excess, 0 - excess};
  r.neverNegative = floors;
  // A divisor of zero faults.
  if (isNeverNegative(divisor)) {
    r.bounds.append({divisor - 1 - remainder, divisor - 1 + remainder});
    q.neverNegative = isNeverNegative(dividend);
  }
  q.bounds = r.bounds;
  if (ExprAttr a = exactLaunchExpr(dividend), b = exactLaunchExpr(divisor);
      a && b) {
    q.launch = floors && isNeverNegative(divisor) ? algebra.floorDiv(a, b)
                                                  : truncatedQuotient(a, b);
    r.launch = algebra.sub(a, algebra.mul(q.launch, b));
  }
  add(std::move(q));
  add(std::move(r));
  return {quotient, remainder};
}

/// Null also if the value may have wrapped, and that matters.
ExprAttr IndexAnalysis::exactLaunchExpr(const Polynomial &form) {
  ExprAttr expr = toLaunchExpr(form);
  bool isOneSymbol = form.terms().size() == 1 &&
                     form.terms().front().symbols.size() == 1 &&
                     form.terms().front().factor == 1;
  return !mayWrap || isOneSymbol || form.asConstant() ? expr : nullptr;
}

Polynomial IndexAnalysis::ofExtremum(Operation *op) {
  Polynomial a = formOf(op->getOperand(0));
  Polynomial b = formOf(op->getOperand(1));
  auto [entry, isNew] =
      extrema.try_emplace({a, b, isa<arith::MinSIOp>(op)}, symbols.size());
  Polynomial self = Polynomial::symbol(entry->second);
  if (!isNew)
    return self;
  ExprAttr x = exactLaunchExpr(a);
  ExprAttr y = exactLaunchExpr(b);
  if (isa<arith::MinSIOp>(op))
    add({.kind = Symbol::Minimum,
         .launch = algebra.min(x, y),
         .operands = {a, b},
         .neverNegative = isNeverNegative(a) && isNeverNegative(b),
         .bounds = {a - self, b - self}});
  else
    add({.kind = Symbol::Maximum,
         .launch = algebra.max(x, y),
         .operands = {a, b},
         .neverNegative = isNeverNegative(a) || isNeverNegative(b),
         .bounds = {self - a, self - b}});
  return self;
}

/// Lifting leaves poison only where the program never looks.
static SmallVector<Value> sidesOf(Value choice) {
  return llvm::filter_to_vector(incomingValues(choice), [](Value side) {
    return !side.getDefiningOp<ub::PoisonOp>();
  });
}

Form IndexAnalysis::ofChoice(Value value) {
  if (Operation *rest = flooredRemainderIn(value);
      isa_and_present<arith::RemSIOp>(rest))
    return ofDivision(formOf(rest->getOperand(0)), formOf(rest->getOperand(1)),
                      /*floors=*/true)
        .second;
  SmallVector<Value> sides = sidesOf(value);
  if (sides.size() != 2)
    return sides.empty() ? Form() : formOf(sides.front());
  Polynomial a = formOf(sides[0]);
  Polynomial b = formOf(sides[1]);
  if (a == b)
    return a;
  // Two that are a constant apart, as in `4 * i + (odd ? 1 : 0)`, keep what
  // they share. Any others keep their divisibility.
  std::optional<int64_t> distance = (a - b).asConstant();
  if (!distance)
    return opaque(value) * std::gcd(a.content(), b.content());
  SymbolId bit =
      add({.kind = Symbol::Opaque, .value = value, .neverNegative = true});
  symbols[bit].bounds.push_back(1 - Polynomial::symbol(bit));
  return b + Polynomial::symbol(bit) * *distance;
}

static bool isInvariant(Value value, Operation *loop,
                        const ValueNumbering &numbering, unsigned depth = 6) {
  Operation *op = value.getDefiningOp();
  return !loop->isAncestor(value.getParentBlock()->getParentOp()) ||
         (op && depth > 0 && numbering.isFunctionOfOperands(op) &&
          llvm::all_of(op->getOperands(), [&](Value operand) {
            return isInvariant(operand, loop, numbering, depth - 1);
          }));
}

/// Follows the copies and choices that one iteration makes, to the values that
/// `next` may be.
static SmallVector<Value> sourcesOf(Value next) {
  SetVector<Value> reached;
  reached.insert(next);
  SmallVector<Value> sources;
  for (size_t n = 0; n < reached.size(); ++n) {
    Operation *op = reached[n].getDefiningOp();
    if (op ? isa<scf::IfOp, arith::SelectOp>(op)
           : incomingValues(reached[n]).size() == 1)
      reached.insert_range(sidesOf(reached[n]));
    else
      sources.push_back(reached[n]);
  }
  return sources;
}

/// A variable that each iteration moves by the same step follows the loop. One
/// that only some iterations move is an axis of its own.
Form IndexAnalysis::ofCarried(BlockArgument carried) {
  Operation *loop = carried.getOwner()->getParentOp();
  SmallVector<Value> incoming = incomingValues(carried);
  SmallVector<Value> moves = sourcesOf(incoming[1]);
  size_t ways = moves.size();
  llvm::erase(moves, carried);
  Operation *move = moves.size() == 1 ? moves[0].getDefiningOp() : nullptr;
  if (!isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                       arith::ShLIOp>(move))
    return std::nullopt;
  Value from = move->getOperand(0);
  Value by = move->getOperand(1);
  if (isa<arith::AddIOp>(move) && isInvariant(from, loop, numbering))
    std::swap(from, by);
  if (sourcesOf(from) != ArrayRef<Value>(carried) ||
      !isInvariant(by, loop, numbering))
    return std::nullopt;

  Polynomial first = formOf(incoming[0]);
  Polynomial step = formOf(by);
  auto ownAxis = [&](Symbol::Kind kind) {
    return Polynomial::symbol(
        add({.kind = kind, .value = carried, .neverNegative = true}));
  };
  // A stride that doubles is a positive multiple of where it began.
  if (isa<arith::MulIOp, arith::ShLIOp>(move))
    return step.asConstant().value_or(0) > 0
               ? first * (ownAxis(Symbol::Opaque) + 1)
               : Form();
  Polynomial moved = step * (ways == 1 ? Polynomial::symbol(iterationOf(loop))
                                       : ownAxis(Symbol::Iteration));
  return isa<arith::AddIOp>(move) ? first + moved : first - moved;
}

} // namespace mlir::jtg
