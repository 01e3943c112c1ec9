// The range of each kind of definition, given the ranges of its operands.

#include "dialects/jtg/Layout.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/integers/RangeAnalysis.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg {

static Assumptions assumptionsOf(const Range &a, const Range &b) {
  Assumptions both = a.assumptions;
  addAssumptions(both, b.assumptions);
  return both;
}

/// Lifting leaves poison only where the program never looks.
static bool isPoison(Value value) {
  return value.getDefiningOp<ub::PoisonOp>() != nullptr;
}

static std::optional<int64_t> shiftCount(Operation *op) {
  std::optional<int64_t> count = getConstantIntValue(op->getOperand(1));
  return count && *count >= 0 && *count < 32 ? count : std::nullopt;
}

Range RangeAnalysis::fromDefinition(Value value, Block *where) {
  if (BlockArgument parameter = asParameter(value))
    return point(algebra.leaf(ExprKind::Scalar, parameter.getArgNumber()));
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    Operation *owner = argument.getOwner()->getParentOp();
    if (auto loop = dyn_cast<scf::ForOp>(owner);
        loop && value == loop.getInductionVar())
      return ofCounter(loop, where);
    SmallVector<Value> incoming = incomingValues(value);
    if (incoming.size() == 1)
      return rangeOf(incoming.front(), where);
    return incoming.empty() ? Range() : ofCarried(argument);
  }
  if (std::optional<int64_t> number = getConstantIntValue(value))
    return constant(*number, *number);

  return TypeSwitch<Operation *, Range>(value.getDefiningOp())
      .Case<GlobalIdOp, GlobalSizeOp, LocalIdOp, LocalSizeOp, GroupIdOp,
            NumGroupsOp>([&](Operation *op) { return ofGridQuery(op); })
      .Case([&](LaunchValueOp given) {
        // A scheduled entry point asks only for what fits in an `i32`.
        return kernel.getThreads() || !extents.empty()
                   ? point(given.getExpression())
                   : Range();
      })
      .Case<arith::ExtSIOp, arith::ExtUIOp>(
          [&](Operation *op) { return ofWidening(op); })
      .Case([&](LengthOp op) { return ofLength(op.getArray(), where); })
      .Case<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp>(
          [&](Operation *op) { return ofArithmetic(op, where); })
      .Case<DivOp, RemOp, arith::DivSIOp, arith::RemSIOp>(
          [&](Operation *op) { return ofDivision(op, where); })
      .Case<arith::AndIOp, arith::ShRSIOp, arith::ShRUIOp>(
          [&](Operation *op) { return ofBitwise(op, where); })
      .Case<arith::MinSIOp, arith::MaxSIOp>(
          [&](Operation *op) { return ofExtremum(op, where); })
      .Case<arith::SelectOp, scf::IfOp>(
          [&](Operation *) { return ofChoice(value, where); })
      .Default(Range());
}

Range RangeAnalysis::idsOfPiece(unsigned dimension) {
  auto end = [&](unsigned which) {
    unsigned position = kernel.getNumArguments() + 2 * dimension + which;
    return algebra.max(algebra.leaf(ExprKind::Scalar, position),
                       algebra.constant(0));
  };
  return {end(0), end(1), {}};
}

Range RangeAnalysis::ofGridQuery(Operation *op) {
  unsigned dimension = dimensionOf(op);
  ExprAttr size = algebra.leaf(ExprKind::GlobalSize, dimension);
  ExprAttr group = kernel.getLocalSize()
                       ? algebra.constant((*kernel.getLocalSize())[dimension])
                       : algebra.leaf(ExprKind::LocalSize, dimension);
  if (isOfPiece && isa<GlobalIdOp, GroupIdOp>(op)) {
    Range ids = idsOfPiece(dimension);
    return isa<GlobalIdOp>(op) ? ids
                               : Range{algebra.floorDiv(ids.low, group),
                                       algebra.floorDiv(ids.high, group),
                                       {}};
  }
  if (isa<GlobalIdOp>(op) && !extents.empty())
    size = extents[dimension];
  if (kernel.getThreads() && isa<GroupIdOp, NumGroupsOp>(op))
    size = cast<ExprAttr>(kernel.getThreadsAttr()[dimension]);
  if (isa<LocalIdOp, LocalSizeOp>(op))
    size = group;
  else if (isa<GroupIdOp, NumGroupsOp>(op))
    size = algebra.floorDiv(size, group);
  if (isa<GlobalSizeOp, LocalSizeOp, NumGroupsOp>(op))
    return point(size);
  return {algebra.constant(0), algebra.add(size, -1), {}};
}

Range RangeAnalysis::ofWidening(Operation *op) {
  Value narrow = op->getOperand(0);
  unsigned bits = narrow.getType().getIntOrFloatBitWidth();
  bool zeroExtends = isa<arith::ExtUIOp>(op);
  if (BlockArgument parameter = asParameter(narrow); parameter && mayAssume) {
    unsigned position = parameter.getArgNumber();
    bool isUnsigned =
        bits == 1 || kernel.getArgAttr(position, parameter::isUnsigned);
    if (isUnsigned == zeroExtends)
      return point(algebra.leaf(ExprKind::Scalar, position));
  }
  return zeroExtends ? constant(0, static_cast<int64_t>(llvm::maxUIntN(bits)))
                     : constant(llvm::minIntN(bits), llvm::maxIntN(bits));
}

Range RangeAnalysis::ofLength(Value array, Block *where) {
  array = withoutMembers(array);
  if (auto row = array.getDefiningOp<RowOp>()) {
    Range source = ofLength(row.getSource(), where);
    int64_t length = countMembers(elementTypeOf(row.getSource().getType()));
    if (!assume(algebra.lessEqual(algebra.constant(1), source.low),
                source.assumptions))
      return constant(0, length);
    source.low = source.high = algebra.constant(length);
    return source;
  }
  if (auto slice = array.getDefiningOp<SliceOp>()) {
    // A slice has the length that it asks for, unless it had to be clamped.
    Range source = ofLength(slice.getSource(), where);
    Range offset = rangeOf(slice.getOffset(), where);
    Range length = rangeOf(slice.getLength(), where);
    addAssumptions(length.assumptions, assumptionsOf(source, offset));
    if (algebra.neverNegative(offset.low) &&
        algebra.neverNegative(length.low) &&
        assume(algebra.lessEqual(algebra.add(offset.high, length.high),
                                 source.low),
               length.assumptions))
      return length;
  }
  ArrayRoots found = rootsOf(array);
  if (!found.whole || found.roots.empty())
    return {algebra.constant(0), {}, {}};

  auto lengthOfRoot = [&](Value root) {
    if (BlockArgument parameter = asParameter(root))
      return point(
          kernel.getArgAttr(parameter.getArgNumber(), parameter::single)
              ? algebra.constant(1)
              : algebra.leaf(ExprKind::Length, parameter.getArgNumber()));
    auto alloc = root.getDefiningOp<AllocOp>();
    return point(
        algebra.constant(alloc ? alloc.getLength()
                               : root.getDefiningOp<GetTableOp>().getLength()));
  };
  Range length = lengthOfRoot(found.roots.front());
  for (Value root : llvm::drop_begin(found.roots))
    length = unite(length, lengthOfRoot(root));
  return length;
}

/// Gives both ends, or nothing where the result may wrap.
Range RangeAnalysis::ofArithmetic(Operation *op, Block *where) {
  Range a = rangeOf(op->getOperand(0), where);
  Range b = rangeOf(op->getOperand(1), where);
  Range result;
  if (isa<arith::AddIOp>(op))
    result = {algebra.add(a.low, b.low), algebra.add(a.high, b.high), {}};
  else if (isa<arith::SubIOp>(op))
    result = {algebra.sub(a.low, b.high), algebra.sub(a.high, b.low), {}};
  else if (isa<arith::MulIOp>(op))
    result = ofProduct(a, b);
  else if (std::optional<int64_t> count = shiftCount(op))
    result = ofProduct(a, point(algebra.constant(int64_t{1} << *count)));

  addAssumptions(result.assumptions, assumptionsOf(a, b));
  bool fits =
      assume(algebra.lessEqual(algebra.constant(INT32_MIN), result.low),
             result.assumptions) &&
      assume(algebra.lessEqual(result.high, algebra.constant(INT32_MAX)),
             result.assumptions);
  return fits ? result : Range();
}

Range RangeAnalysis::ofProduct(const Range &a, const Range &b) {
  if (a.isPoint() && b.isPoint())
    return point(algebra.mul(a.low, b.low));
  // A factor that is not negative keeps the order of the other's ends. Strides
  // rarely are, and assuming so keeps the guard short.
  for (auto [x, y] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    Range result;
    ExprAttr zero = algebra.constant(0);
    if (!assume(algebra.lessEqual(zero, y->low), result.assumptions))
      continue;
    if (y->isPoint() ||
        assume(algebra.lessEqual(zero, x->low), result.assumptions)) {
      result.low = algebra.mul(x->low, y->low);
      result.high = algebra.mul(x->high, y->high);
      return result;
    }
  }
  Range result = point(algebra.mul(a.low, b.low));
  for (ExprAttr corner :
       {algebra.mul(a.low, b.high), algebra.mul(a.high, b.low),
        algebra.mul(a.high, b.high)})
    result = unite(result, point(corner));
  return result;
}

Range RangeAnalysis::ofDivision(Operation *op, Block *where) {
  Range a = rangeOf(op->getOperand(0), where);
  Range b = rangeOf(op->getOperand(1), where);
  ExprAttr zero = algebra.constant(0);
  Range result{{}, {}, assumptionsOf(a, b)};
  if (!assume(algebra.lessEqual(algebra.constant(1), b.low),
              result.assumptions))
    return {};
  // Java rounds towards zero, which is down only for such dividends.
  bool isNatural = assume(algebra.lessEqual(zero, a.low), result.assumptions);
  if (isa<RemOp, arith::RemSIOp>(op)) {
    result.high = algebra.add(b.high, -1);
    result.low = isNatural ? zero : algebra.sub(algebra.constant(1), b.high);
    return result;
  }
  if (!isNatural)
    return {};
  result.low =
      a.low == zero || !b.high ? zero : algebra.floorDiv(a.low, b.high);
  result.high = algebra.floorDiv(a.high, b.low);
  return result;
}

Range RangeAnalysis::ofBitwise(Operation *op, Block *where) {
  ExprAttr zero = algebra.constant(0);
  if (isa<arith::AndIOp>(op)) {
    for (Value operand : {op->getOperand(1), op->getOperand(0)}) {
      Range mask = rangeOf(operand, where);
      if (algebra.neverNegative(mask.low) ||
          (mask.isPoint() &&
           assume(algebra.lessEqual(zero, mask.low), mask.assumptions)))
        return {zero, mask.high, mask.assumptions};
    }
    return {};
  }

  std::optional<int64_t> count = shiftCount(op);
  if (!count || *count == 0)
    return {};
  Range a = rangeOf(op->getOperand(0), where);
  if (isa<arith::ShRUIOp>(op) && !(a.high && algebra.neverNegative(a.low)))
    return constant(0, UINT32_MAX >> *count);
  ExprAttr divisor = algebra.constant(int64_t{1} << *count);
  return {algebra.floorDiv(a.low, divisor), algebra.floorDiv(a.high, divisor),
          a.assumptions};
}

Range RangeAnalysis::ofExtremum(Operation *op, Block *where) {
  Range a = rangeOf(op->getOperand(0), where);
  Range b = rangeOf(op->getOperand(1), where);
  // One operand is enough to bound a minimum above, or a maximum below.
  auto eitherOf = [](ExprAttr both, ExprAttr x, ExprAttr y) {
    return both ? both : x ? x : y;
  };
  if (isa<arith::MinSIOp>(op))
    return {algebra.min(a.low, b.low),
            eitherOf(algebra.min(a.high, b.high), a.high, b.high),
            assumptionsOf(a, b)};
  return {eitherOf(algebra.max(a.low, b.low), a.low, b.low),
          algebra.max(a.high, b.high), assumptionsOf(a, b)};
}

Range RangeAnalysis::ofChoice(Value value, Block *where) {
  Operation *op = value.getDefiningOp();
  if (Operation *rest = flooredRemainderIn(value))
    if (Range divisor = rangeOf(rest->getOperand(1), where);
        assume(algebra.lessEqual(algebra.constant(1), divisor.low),
               divisor.assumptions))
      return {algebra.constant(0), algebra.add(divisor.high, -1),
              divisor.assumptions};
  std::optional<Range> result;
  for (auto [side, given] : llvm::enumerate(incomingValues(value))) {
    if (isPoison(given))
      continue;
    Range range = isa<scf::IfOp>(op)
                      ? rangeOf(given, &op->getRegion(side).front())
                      : refine(rangeOf(given, where), given,
                               factsFrom(op->getOperand(0), side == 0), where);
    if (isOfPiece)
      range = unlessRuledOut(range, factsFrom(op->getOperand(0), side == 0),
                             op->getBlock());
    result = result ? unite(*result, range) : range;
  }
  return result.value_or(Range());
}

Range RangeAnalysis::ofCounter(scf::ForOp loop, Block *where) {
  Range first = rangeOf(loop.getLowerBound(), where);
  Range end = rangeOf(loop.getUpperBound(), where);
  Range result{first.low, algebra.add(end.high, -1), assumptionsOf(first, end)};
  if (getConstantIntValue(loop.getStep()) == 1)
    return result;

  // A longer step could jump over the end, and wrap.
  Range step = rangeOf(loop.getStep(), where);
  addAssumptions(result.assumptions, step.assumptions);
  if (!assume(algebra.lessEqual(algebra.constant(1), step.low),
              result.assumptions) ||
      !assume(algebra.lessEqual(algebra.add(result.high, step.high),
                                algebra.constant(INT32_MAX)),
              result.assumptions))
    return {};
  if (first.isPoint() && step.isPoint())
    result.high = algebra.sub(
        result.high,
        algebra.floorMod(algebra.sub(result.high, first.low), step.low));
  return result;
}

/// A value that a loop only ever moves one way stays on that side of where it
/// began. The loop's condition usually bounds the other side.
Range RangeAnalysis::ofCarried(BlockArgument carried) {
  if (auto [entry, isNew] = carriedRanges.try_emplace(carried); !isNew)
    return entry->second;
  // What is learnt while `carried` counts as unknown is too weak to keep.
  llvm::SaveAndRestore scratch(ranges, decltype(ranges)());
  SmallVector<Value> incoming = incomingValues(carried);
  Range first =
      rangeOf(incoming[0], carried.getOwner()->getParentOp()->getBlock());
  for (bool up : {true, false}) {
    Range result = first;
    (up ? result.high : result.low) = {};
    if (movesOneWay(incoming[1], carried, up, 8, result.assumptions))
      return carriedRanges[carried] = result;
  }
  return {};
}

bool RangeAnalysis::movesOneWay(Value next, Value carried, bool up,
                                unsigned depth, Assumptions &assumptions) {
  if (next == carried || isPoison(next))
    return true;
  if (depth == 0)
    return false;
  auto follows = [&](Value earlier) {
    return movesOneWay(earlier, carried, up, depth - 1, assumptions);
  };

  Operation *op = next.getDefiningOp();
  if (isa_and_present<arith::AddIOp, arith::SubIOp>(op)) {
    Range from = rangeOf(op->getOperand(0), op->getBlock());
    Range step = rangeOf(op->getOperand(1), op->getBlock());
    addAssumptions(assumptions, assumptionsOf(from, step));
    ExprAttr zero = algebra.constant(0);
    if (isa<arith::SubIOp>(op))
      step = {algebra.sub(zero, step.high), algebra.sub(zero, step.low), {}};
    auto holds = [&](ExprAttr a, ExprAttr b) {
      return assume(algebra.lessEqual(a, b), assumptions);
    };
    return follows(op->getOperand(0)) &&
           (up ? holds(zero, step.low) &&
                     holds(algebra.add(from.high, step.high),
                           algebra.constant(INT32_MAX))
               : holds(step.high, zero) &&
                     holds(algebra.constant(INT32_MIN),
                           algebra.add(from.low, step.low)));
  }

  // Halving takes a number that is not negative towards zero.
  if (isa_and_present<arith::ShRSIOp, arith::ShRUIOp, arith::DivSIOp>(op)) {
    Range from = rangeOf(op->getOperand(0), op->getBlock());
    addAssumptions(assumptions, from.assumptions);
    return !up && getConstantIntValue(op->getOperand(1)).value_or(0) > 0 &&
           algebra.neverNegative(from.low) && follows(op->getOperand(0));
  }

  // Only copies made within one iteration of the loop count.
  SmallVector<Value> incoming = incomingValues(next);
  bool sameIteration =
      op ? isa<scf::IfOp, arith::SelectOp>(op) : incoming.size() == 1;
  return sameIteration && llvm::all_of(incoming, follows);
}

} // namespace mlir::jtg
