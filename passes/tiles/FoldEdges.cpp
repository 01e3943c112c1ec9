// A thread whose 4 lanes are all in the grid knows `4 * t + 3 < width`. So of
// `min(4 * t + lane + 1, width - 1)`, only the last lane's needs its `min`, and
// the others are neighbours that one wide load can serve.

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/IndexAnalysis.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/tiles/Masks.h"
#include "passes/tiles/Tiles.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_FOLDEDGESPASS
#include "passes/Passes.h.inc"

/// The ops that the indices of `entry` are computed by.
static DenseSet<Operation *> indexArithmeticOf(KernelOp entry) {
  DenseSet<Operation *> found;
  SmallVector<Value> pending;
  entry.walk([&](Operation *op) {
    if (std::optional<ElementAccess> access = ElementAccess::of(op))
      pending.push_back(access->index);
  });
  while (!pending.empty())
    if (Operation *op = pending.pop_back_val().getDefiningOp();
        op && isa<arith::ArithDialect>(op->getDialect()) &&
        found.insert(op).second)
      llvm::append_range(pending, op->getOperands());
  return found;
}

namespace {

class EdgeFolder {
public:
  explicit EdgeFolder(KernelOp entry)
      : entry(entry), indices(entry, Wrapping::Possible),
        algebra(indices.getAlgebra()), inIndices(indexArithmeticOf(entry)) {}

  /// The ops stay until the end, as the analysis remembers them.
  void run() {
    entry.walk([&](Operation *op) {
      current = op;
      needs.clear();
      Value simpler = fold(op);
      if (!simpler)
        return;
      op->getResult(0).replaceAllUsesWith(simpler);
      for (ExprAttr condition : needs)
        entry.addGuard(condition);
    });
  }

private:
  Value fold(Operation *op) {
    if (auto select = dyn_cast<arith::SelectOp>(op)) {
      std::optional<int64_t> known = getConstantIntValue(select.getCondition());
      return known ? op->getOperand(*known != 0 ? 1 : 2) : Value();
    }
    if (!isa<arith::CmpIOp, arith::MinSIOp, arith::MaxSIOp, arith::RemSIOp>(
            op) ||
        !op->getOperand(0).getType().isInteger(32))
      return {};
    Value lhs = op->getOperand(0);
    Value rhs = op->getOperand(1);
    Polynomial left = indices.formOf(lhs);
    Polynomial right = indices.formOf(rhs);
    if (indices.isFixedAtLaunch(left - right) || !isExact(left) ||
        !isExact(right))
      return {};
    CodeBuilder b(op);
    if (auto compare = dyn_cast<arith::CmpIOp>(op)) {
      std::optional<bool> known = decide(compare.getPredicate(), left - right);
      return known ? b.boolean(*known) : Value();
    }
    if (isa<arith::RemSIOp>(op)) {
      auto [quotient, rest] = left.divide(right);
      int64_t times = quotient.asConstant().value_or(-1);
      return times >= 0 && isNotNegative(rest) &&
                     isNotNegative(right - 1 - rest)
                 ? b.sub(lhs, b.mul(rhs, b.i32(times)))
                 : Value();
    }
    if (isa<arith::MaxSIOp>(op))
      std::swap(lhs, rhs);
    return isNotNegative(right - left)   ? lhs
           : isNotNegative(left - right) ? rhs
                                         : Value();
  }

  std::optional<bool> decide(Predicate predicate, const Polynomial &excess) {
    auto either = [&](const Polynomial &ifTrue,
                      const Polynomial &ifFalse) -> std::optional<bool> {
      if (isNotNegative(ifTrue))
        return true;
      return isNotNegative(ifFalse) ? std::optional(false) : std::nullopt;
    };
    switch (predicate) {
    case Predicate::slt:
      return either(-1 - excess, excess);
    case Predicate::sle:
      return either(0 - excess, excess - 1);
    case Predicate::sgt:
      return either(excess - 1, 0 - excess);
    case Predicate::sge:
      return either(excess, -1 - excess);
    case Predicate::eq:
    case Predicate::ne:
      if (either(excess - 1, -1 - excess))
        return predicate == Predicate::ne;
      return std::nullopt;
    default:
      return std::nullopt;
    }
  }

  bool isThreadId(SymbolId id) const {
    return indices[id].kind == Symbol::Opaque &&
           indices[id].value.getDefiningOp<ThreadIdOp>();
  }

  /// The least value of `form` in any thread, if the launch fixes that.
  std::optional<Polynomial> lowestOf(const Polynomial &form) {
    Polynomial lowest;
    for (auto &[ids, coefficient] :
         form.collect([&](SymbolId id) { return !indices[id].launch; })) {
      if (ids.empty()) {
        lowest = lowest + coefficient;
        continue;
      }
      std::optional<int64_t> factor = coefficient.asConstant();
      if (!factor || ids.size() != 1 || !isThreadId(ids.front()))
        return std::nullopt;
      if (*factor > 0)
        continue;
      lowest = lowest - highestOf(ids.front(), -*factor);
    }
    return lowest;
  }

  /// Of `factor * id`. Only the outermost branch, which tests the block's
  /// limits, is known to compare numbers that have not wrapped.
  Polynomial highestOf(SymbolId id, int64_t factor) {
    Block *block = current->getBlock();
    while (block != &entry.front() &&
           block->getParentOp()->getParentOp() != entry)
      block = block->getParentOp()->getBlock();
    for (const Polynomial &fact : indices.factsOf(block).notNegative) {
      auto [slope, room] = fact.divide(Polynomial::symbol(id));
      int64_t step = -slope.asConstant().value_or(0);
      if (step > 0 && factor % step == 0 && indices.isFixedAtLaunch(room))
        return room * (factor / step);
    }
    unsigned axis = dimensionOf(indices[id].value.getDefiningOp());
    return (indices.fromLaunchExpr(
                cast<ExprAttr>(entry.getThreadsAttr()[axis])) -
            1) *
           factor;
  }

  /// Whether the value equals its form, which takes that it does not wrap.
  bool isExact(const Polynomial &form) {
    std::optional<Polynomial> lowest = lowestOf(form);
    std::optional<Polynomial> negated = lowestOf(0 - form);
    if (!lowest || !negated)
      return false;
    ExprAttr low = indices.toLaunchExpr(*lowest);
    ExprAttr high = indices.toLaunchExpr(0 - *negated);
    return require(algebra.lessEqual(algebra.constant(INT32_MIN), low)) &&
           require(algebra.lessEqual(high, algebra.constant(INT32_MAX)));
  }

  bool isAssumed(ExprAttr extent, ExprAttr width) {
    return entry.getGuard() &&
           llvm::is_contained(entry.getGuardAttr(),
                              algebra.lessEqual(extent, width));
  }

  bool require(ExprAttr condition) {
    if (!algebra.isPlausible(condition))
      return false;
    if (!LaunchAlgebra::constantOf(condition))
      needs.push_back(condition);
    return true;
  }

  bool isNotNegative(const Polynomial &form) {
    std::optional<Polynomial> lowest = lowestOf(form);
    if (!lowest)
      return false;
    if (std::optional<int64_t> number = lowest->asConstant())
      return *number >= 0;
    // What is left may be `width - extent`, and perhaps some slack.
    ExprAttr width;
    ExprAttr extent;
    for (const auto &[symbols, factor] : lowest->terms()) {
      if (symbols.empty() && factor > 0)
        continue;
      ExprAttr &side = factor > 0 ? width : extent;
      if (symbols.size() != 1 || std::abs(factor) != 1 || side)
        return false;
      side = indices[symbols.front()].launch;
    }
    if (!width || !extent)
      return false;
    // Other tests cost a lane little, and may well divide the grid.
    return algebra.alwaysLessEqual(extent, width) ||
           (inIndices.contains(current) &&
            (!current->hasAttr(innerLimitAttribute) ||
             isAssumed(extent, width)) &&
            extent.getKind() != ExprKind::Scalar &&
            require(algebra.lessEqual(extent, width)));
  }

  KernelOp entry;
  IndexAnalysis indices;
  LaunchAlgebra &algebra;
  DenseSet<Operation *> inIndices;
  Operation *current = nullptr;
  Assumptions needs;
};

struct FoldEdges : impl::FoldEdgesPassBase<FoldEdges> {
  void runOnOperation() override {
    KernelOp entry = getOperation();
    if (!entry->hasAttr(alignedAttribute) || !contains<ThreadIdOp>(entry))
      return markAllAnalysesPreserved();
    EdgeFolder(entry).run();

    shareAndFold(entry);
  }
};

} // namespace
} // namespace mlir::jtg
