#include "dialects/utils/Builder.h"
#include "dialects/utils/Simplify.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/structure/LoopPatterns.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_TIDYCONTROLFLOWPASS
#include "passes/Passes.h.inc"

/// Whether branches alone choose `value` from among constants.
static bool isFlag(Value value, unsigned depth = 32) {
  if (matchPattern(value, m_Constant()))
    return true;
  if (auto widening = value.getDefiningOp<arith::ExtUIOp>())
    return widening.getIn().getType().isInteger(1);
  return depth > 0 &&
         isa_and_present<scf::IfOp, arith::SelectOp>(value.getDefiningOp()) &&
         llvm::all_of(incomingValues(value),
                      [&](Value side) { return isFlag(side, depth - 1); });
}

/// Lifting says where to go next with integer flags, and javac does the same
/// for booleans. Testing each constant where it is chosen leaves a plain
/// condition:
///
///   cmpi eq, (scf.if %c { yield 1 } else { yield 2 }), 1   ->   %c
static LogicalResult narrowFlag(Operation *test, PatternRewriter &rewriter) {
  Value flag = test->getOperand(0);
  Operation *choice = flag.getDefiningOp();
  if (!test->getResult(0).getType().isInteger(1) ||
      !isa_and_present<scf::IfOp, arith::SelectOp>(choice) || !isFlag(flag) ||
      (isa<arith::CmpIOp>(test) &&
       !matchPattern(test->getOperand(1), m_Constant())))
    return rewriter.notifyMatchFailure(test, "not a test of a flag");

  auto testOf = [&](Value side) {
    IRMapping mapping;
    mapping.map(flag, side);
    for (Value constant : test->getOperands().drop_front())
      rewriter.clone(*constant.getDefiningOp(), mapping);
    return rewriter.clone(*test, mapping)->getResult(0);
  };
  SmallVector<Value> sides = incomingValues(flag);
  if (auto select = dyn_cast<arith::SelectOp>(choice)) {
    Value onTrue = testOf(sides[0]);
    rewriter.replaceOpWithNewOp<arith::SelectOp>(test, select.getCondition(),
                                                 onTrue, testOf(sides[1]));
    return success();
  }

  SmallVector<Type> types(choice->getResultTypes());
  types.push_back(rewriter.getI1Type());
  rewriter.setInsertionPoint(choice);
  auto wider = scf::IfOp::create(rewriter, choice->getLoc(), types,
                                 choice->getOperand(0), /*addThenBlock=*/false,
                                 /*addElseBlock=*/false);
  for (auto [from, to, side] :
       llvm::zip(choice->getRegions(), wider->getRegions(), sides)) {
    rewriter.inlineRegionBefore(from, to, to.end());
    Operation *yield = to.front().getTerminator();
    rewriter.setInsertionPoint(yield);
    Value outcome = testOf(side);
    rewriter.modifyOpInPlace(yield, [&] {
      yield->insertOperands(yield->getNumOperands(), outcome);
    });
  }
  rewriter.replaceOp(test, wider.getResults().back());
  rewriter.replaceOp(choice, wider.getResults().drop_back());
  return success();
}

template <typename Test>
static LogicalResult narrowFlagOf(Test test, PatternRewriter &rewriter) {
  return narrowFlag(test, rewriter);
}

/// `cmpi ne, (extui %c), 0` and the like, with any constant.
static LogicalResult compareWidenedBoolean(arith::CmpIOp compare,
                                           PatternRewriter &rewriter) {
  auto widening = compare.getLhs().getDefiningOp<arith::ExtUIOp>();
  APInt constant;
  if (!widening || !widening.getIn().getType().isInteger(1) ||
      !matchPattern(compare.getRhs(), m_ConstantInt(&constant)))
    return rewriter.notifyMatchFailure(compare, "not a test of a boolean");
  CodeBuilder b(compare.getLoc(), rewriter);
  auto outcome = [&](uint64_t value) {
    return b.boolean(arith::applyCmpPredicate(
        compare.getPredicate(), APInt(constant.getBitWidth(), value),
        constant));
  };
  Value onTrue = outcome(1);
  rewriter.replaceOp(compare, b.select(widening.getIn(), onTrue, outcome(0)));
  return success();
}

static bool isCheap(Operation &op) {
  using namespace arith;
  return isa<ConstantOp, AddIOp, SubIOp, MulIOp, AndIOp, OrIOp, XOrIOp, ShLIOp,
             ShRSIOp, ShRUIOp, CmpIOp, SelectOp, ExtSIOp, ExtUIOp, TruncIOp,
             AddFOp, SubFOp, MulFOp, NegFOp, MinimumFOp, MaximumFOp, CmpFOp,
             LengthOp, GlobalSizeOp>(op);
}

/// Empties a branch of a few cheap ops, so that it becomes a select. One that
/// gives an `i32` stays, as its condition tells range analysis about its ops.
static LogicalResult speculateBranch(scf::IfOp branch,
                                     PatternRewriter &rewriter) {
  constexpr size_t maxOperations = 6;
  SmallVector<Operation *> operations;
  for (Region &side : branch->getRegions())
    for (Block &block : side)
      for (Operation &op : block.without_terminator()) {
        if (!isCheap(op) || operations.size() == maxOperations)
          return rewriter.notifyMatchFailure(branch,
                                             "costs more than a branch");
        operations.push_back(&op);
      }
  if (operations.empty() ||
      llvm::is_contained(branch.getResultTypes(), rewriter.getI32Type()))
    return rewriter.notifyMatchFailure(branch, "nothing to gain");
  for (Operation *op : operations)
    rewriter.moveOpBefore(op, branch);
  return success();
}

/// javac jumps over the code that a condition guards, which lifts to an `else`
/// with an empty `then`.
static LogicalResult swapEmptyThen(scf::IfOp branch,
                                   PatternRewriter &rewriter) {
  if (!branch.elseBlock() || !llvm::hasSingleElement(*branch.thenBlock()) ||
      llvm::hasSingleElement(*branch.elseBlock()))
    return rewriter.notifyMatchFailure(branch, "already the right way round");
  // Upstream swaps the sides of a branch on `xor %c, true` back again.
  auto compare = branch.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!compare)
    return rewriter.notifyMatchFailure(branch, "the condition has no opposite");
  Value opposite =
      arith::CmpIOp::create(rewriter, compare.getLoc(),
                            arith::invertPredicate(compare.getPredicate()),
                            compare.getLhs(), compare.getRhs());
  rewriter.modifyOpInPlace(branch, [&] {
    branch.getConditionMutable().assign(opposite);
    branch.thenBlock()->moveBefore(&branch.getElseRegion(),
                                   branch.getElseRegion().end());
    branch.getElseRegion().front().moveBefore(&branch.getThenRegion(),
                                              branch.getThenRegion().end());
  });
  return success();
}

namespace {

struct TidyControlFlow : impl::TidyControlFlowPassBase<TidyControlFlow> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet own(context);
    populateLoopPatterns(own);
    own.add(narrowFlagOf<arith::CmpIOp>)
        .add(narrowFlagOf<arith::TruncIOp>)
        .add(compareWidenedBoolean)
        .add(speculateBranch)
        .add(swapEmptyThen);
    patterns = withExactCanonicalization(std::move(own));
    return success();
  }
  void runOnOperation() override { simplify(getOperation(), patterns); }

  FrozenRewritePatternSet patterns;
};

} // namespace
} // namespace mlir::jtg
