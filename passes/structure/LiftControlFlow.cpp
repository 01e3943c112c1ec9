#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/structure/CutChains.h"
#include "passes/structure/ReduceBranches.h"

#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_LIFTCONTROLFLOWPASS
#include "passes/Passes.h.inc"

/// Lifting dispatches on a flag where several paths meet. Not every target has
/// a switch, and the analyses understand `scf.if`.
static void expandDispatch(scf::IndexSwitchOp op) {
  CodeBuilder b(op);
  Value flag = op.getArg().getDefiningOp<arith::IndexCastUIOp>().getIn();
  SmallVector<std::pair<Value, Region *>> cases;
  Value noMatch = b.boolean(true);
  for (auto [key, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    Value expected = b.integer(key, flag.getType());
    cases.emplace_back(b.compare(flag, Predicate::eq, expected), &region);
    noMatch = b.both(b.compare(flag, Predicate::ne, expected), noMatch);
  }
  cases.emplace_back(noMatch, &op.getDefaultRegion());
  // A group may agree on the way to a barrier, yet differ among the other ways.
  auto *withBarrier = llvm::find_if(cases, [](const auto &way) {
    return llvm::any_of(way.second->front(), [](Operation &nested) {
      return needsWholeGroup(&nested);
    });
  });
  if (withBarrier != cases.end())
    std::swap(*withBarrier, cases.front());

  scf::IfOp previous;
  for (auto [condition, region] : llvm::drop_end(cases)) {
    if (previous)
      b.createBlock(&previous.getElseRegion());
    auto branch = scf::IfOp::create(b, op.getResultTypes(), condition,
                                    /*addThenBlock=*/false,
                                    /*addElseBlock=*/false);
    branch.getThenRegion().takeBody(*region);
    if (previous)
      scf::YieldOp::create(b, branch.getResults());
    else
      op.replaceAllUsesWith(branch);
    previous = branch;
  }
  previous.getElseRegion().takeBody(*cases.back().second);
  op.erase();
}

/// Upstream would have a loop that leaves straight into the next one carry the
/// values of that one too, and so of all that follow.
static void addPreheaders(Region &body) {
  DominanceInfo dominance;
  SmallVector<BlockOperand *> entries;
  for (Block &header : body) {
    auto isBackEdge = [&](BlockOperand &edge) {
      return dominance.dominates(&header, edge.getOwner()->getBlock());
    };
    if (llvm::any_of(header.getUses(), isBackEdge))
      for (BlockOperand &edge : header.getUses())
        if (isa<cf::CondBranchOp>(edge.getOwner()) && !isBackEdge(edge))
          entries.push_back(&edge);
  }
  for (BlockOperand *edge : entries) {
    auto branch = cast<BranchOpInterface>(edge->getOwner());
    MutableOperandRange operands =
        branch.getSuccessorOperands(edge->getOperandNumber())
            .getMutableForwardedOperands();
    CodeBuilder b(branch);
    Block *preheader = b.createBlock(edge->get());
    cf::BranchOp::create(b, edge->get(), operands.getAsOperandRange());
    operands.clear();
    edge->set(preheader);
  }
}

/// Kernels that nest less than twice as deep keep their own shape.
static constexpr unsigned chainLength = 8;

namespace {

struct ToStructuredOps : ControlFlowToSCFTransformation {
  FailureOr<Operation *> createUnreachableTerminator(Location loc,
                                                     OpBuilder &builder,
                                                     Region &region) override {
    return createUnreachedReturn(
        builder, loc, cast<FunctionOpInterface>(region.getParentOp()));
  }
};

struct LiftControlFlow : impl::LiftControlFlowPassBase<LiftControlFlow> {
  void runOnOperation() override {
    getOperation()->walk([&](FunctionOpInterface function) {
      if (function.isExternal())
        return;
      reduceBranches(function);
      FailureOr<bool> wasCut =
          cutChains(function.getFunctionBody(), chainLength);
      if (failed(wasCut))
        return signalPassFailure();
      if (*wasCut)
        reduceBranches(function);
      addPreheaders(function.getFunctionBody());
      ToStructuredOps builder;
      DominanceInfo dominance;
      if (failed(transformCFGToSCF(function.getFunctionBody(), builder,
                                   dominance)))
        return signalPassFailure();
      function.walk(expandDispatch);
    });
  }
};

} // namespace
} // namespace mlir::jtg
