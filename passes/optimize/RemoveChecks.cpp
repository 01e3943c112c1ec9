#include "dialects/utils/Builder.h"
#include "dialects/utils/Simplify.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/IndexAnalysis.h"
#include "passes/analysis/integers/RangeAnalysis.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Dominance.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_REMOVECHECKSPASS
#include "passes/Passes.h.inc"

/// Upstream merges the constants of two `nsw` ops and keeps the flag, even
/// where the merged constant wraps.
static bool hasHugeConstant(Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    return !llvm::isInt<24>(getConstantIntValue(operand).value_or(0));
  });
}

/// Of `i - i / w * w`, range analysis would take the two `i` to be unrelated.
static void recoverRemainders(KernelOp kernel) {
  std::optional<IndexAnalysis> indices;
  SmallVector<std::pair<arith::SubIOp, DivOp>> found;
  DominanceInfo dominance;
  kernel.walk([&](DivOp quotient) {
    for (Operation *user : quotient.getLhs().getUsers()) {
      auto difference = dyn_cast<arith::SubIOp>(user);
      if (!difference || difference.getLhs() != quotient.getLhs() ||
          !difference.getType().isInteger(32) ||
          !dominance.properlyDominates(quotient.getOperation(), user))
        continue;
      if (!indices)
        indices.emplace(kernel, Wrapping::Possible);
      if (indices->formOf(difference.getRhs()) ==
          indices->formOf(quotient) * indices->formOf(quotient.getRhs()))
        found.emplace_back(difference, quotient);
    }
  });
  for (auto [difference, quotient] : found) {
    CodeBuilder b(difference);
    difference.replaceAllUsesWith(RemOp::create(b, difference.getLhs(),
                                                quotient.getRhs(),
                                                /*unchecked=*/true)
                                      .getResult());
  }
}

namespace {

class CheckRemover {
public:
  explicit CheckRemover(KernelOp kernel) : kernel(kernel), ranges(kernel) {}

  /// Decides the tests of sign around a division, such as `Math.floorMod` has.
  /// Tells whether there were any.
  bool decideSigns() {
    SmallVector<std::pair<arith::CmpIOp, bool>> decided;
    kernel.walk([&](arith::CmpIOp test) {
      if (std::optional<bool> answer = decideSign(test))
        decided.emplace_back(test, *answer);
    });
    for (auto [test, answer] : decided) {
      test.replaceAllUsesWith(CodeBuilder(test).boolean(answer));
      test.erase();
    }
    return !decided.empty();
  }

  void run() {
    kernel.walk([&](AccessOpInterface access) { visitAccess(access); });
    SmallVector<Operation *> plainDivisions;
    kernel.walk([&](Operation *op) {
      if (isa<DivOp, RemOp>(op) &&
          accept(ranges.provePositive(op->getOperand(1), op->getBlock())))
        plainDivisions.push_back(op);
    });
    SmallVector<AssertOp> proved;
    kernel.walk([&](AssertOp assertion) {
      auto test = assertion.getCondition().getDefiningOp<arith::CmpIOp>();
      if (!test || assertion.getKind() != FaultKind::Bounds)
        return;
      Fact fact{test.getLhs(), test.getPredicate(), test.getRhs()};
      fact = fact.predicate == Predicate::ugt ? fact.mirrored() : fact;
      if (fact.predicate == Predicate::ult &&
          accept(ranges.proveBelow(fact.lhs, fact.rhs, assertion->getBlock())))
        proved.push_back(assertion);
    });
    // Only now, as the analysis remembers values.
    for (AssertOp assertion : proved)
      assertion.erase();
    llvm::for_each(plainDivisions, convertToArith);
  }

private:
  bool accept(const std::optional<Assumptions> &proof) {
    for (ExprAttr condition : proof.value_or(Assumptions()))
      kernel.addGuard(condition);
    return proof.has_value();
  }

  std::optional<bool> decideSign(arith::CmpIOp test) {
    Value number = test.getLhs();
    Predicate is = test.getPredicate();
    if (getConstantIntValue(test.getRhs()) != 0)
      return std::nullopt;
    // The guard would keep this divisor positive in any case.
    auto divides = [&](OpOperand &use) {
      return isa<RemOp>(use.getOwner()) && use.getOperandNumber() == 1 &&
             dominance.properlyDominates(use.getOwner(), test);
    };
    if ((is == Predicate::sgt || is == Predicate::sle) &&
        llvm::any_of(number.getUses(), divides) &&
        accept(ranges.provePositive(number, test->getBlock())))
      return is == Predicate::sgt;
    if ((is != Predicate::slt && is != Predicate::sge) ||
        !number.getDefiningOp<RemOp>())
      return std::nullopt;
    // A dividend is natural here only if that takes no guard of its own.
    Range dividend =
        ranges.rangeOf(number.getDefiningOp()->getOperand(0), test->getBlock());
    return dividend.assumptions.empty() &&
                   ranges.getAlgebra().neverNegative(dividend.low)
               ? std::optional(is == Predicate::sge)
               : std::nullopt;
  }

  void visitAccess(AccessOpInterface access) {
    auto &earlier =
        seen[{withoutMembers(access.getMemory()), access.getIndex()}];
    bool repeats = llvm::any_of(earlier, [&](Operation *other) {
      return dominance.properlyDominates(other, access);
    });
    if (repeats) {
      access.setUnchecked(true);
      return;
    }
    earlier.push_back(access);
    if (access.getUnchecked() || accept(ranges.proveInBounds(access))) {
      access.setUnchecked(true);
      markNoWrap(access.getIndex());
    }
  }

  /// Lets a back end widen an index's arithmetic to that of addresses.
  void markNoWrap(Value index) {
    SmallVector<Value> pending{index};
    while (!pending.empty()) {
      Operation *op = pending.pop_back_val().getDefiningOp();
      if (!isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) ||
          !visited.insert(op).second)
        continue;
      llvm::append_range(pending, op->getOperands());
      if (!hasHugeConstant(op) && accept(ranges.proveNoWrap(op)))
        op->setAttr("overflowFlags",
                    arith::IntegerOverflowFlagsAttr::get(
                        op->getContext(), arith::IntegerOverflowFlags::nsw));
    }
  }

  static void convertToArith(Operation *division) {
    CodeBuilder b(division);
    Value lhs = division->getOperand(0);
    Value rhs = division->getOperand(1);
    division->getResult(0).replaceAllUsesWith(
        isa<DivOp>(division) ? b.createOrFold<arith::DivSIOp>(lhs, rhs)
                             : b.createOrFold<arith::RemSIOp>(lhs, rhs));
    division->erase();
  }

  KernelOp kernel;
  RangeAnalysis ranges;
  DominanceInfo dominance;
  DenseMap<std::pair<Value, Value>, SmallVector<Operation *, 1>> seen;
  DenseSet<Operation *> visited;
};

struct RemoveChecks : impl::RemoveChecksPassBase<RemoveChecks> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    if (kernel.getUnoptimized())
      return;
    recoverRemainders(kernel);
    while (CheckRemover(kernel).decideSigns())
      simplify(kernel,
               withExactCanonicalization(RewritePatternSet(&getContext())));
    CheckRemover(kernel).run();
  }
};

} // namespace
} // namespace mlir::jtg
