// Llvmpipe 22.3 runs a loop for several threads at once until the last has
// left, and meanwhile keeps only the loop-carried values of those that left
// earlier. So a loop that branches, reads memory or computes a result before
// its test carries its results, and is left at the top of the next iteration:
//
//   while (true) { A; if (!c) break; B; }   ->   while (go) { A; go = c; if (c)
//   B; }

#include "lib/emit/workarounds/Shields.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

static bool isPlainArithmetic(Block &test) {
  return llvm::all_of(test.without_terminator(), [](Operation &op) {
    return op.getNumRegions() == 0 && isMemoryEffectFree(&op);
  });
}

/// A thread that has left computes it again, perhaps from the next iteration's
/// values.
static bool computesResultInTest(scf::WhileOp loop) {
  return llvm::any_of(loop.getResults(), [&](OpResult result) {
    Operation *source = loop.getConditionOp()
                            .getArgs()[result.getResultNumber()]
                            .getDefiningOp();
    return !result.use_empty() && source && source->getParentOp() == loop;
  });
}

static void leaveAtTop(scf::WhileOp loop) {
  IRRewriter rewriter(loop);
  Location location = loop.getLoc();
  size_t carried = loop.getInits().size();
  SmallVector<Value> inits = loop.getInits();
  for (Type type : loop.getResultTypes())
    inits.push_back(ub::PoisonOp::create(rewriter, location, type));
  inits.push_back(arith::ConstantOp::create(rewriter, location,
                                            rewriter.getBoolAttr(true)));
  auto flagged = scf::WhileOp::create(
      rewriter, location, ValueRange(inits).getTypes(), inits,
      [](OpBuilder &builder, Location at, ValueRange state) {
        scf::ConditionOp::create(builder, at, state.back(), state);
      },
      nullptr);

  Block *body = flagged.getAfterBody();
  ValueRange current = body->getArguments().take_front(carried);
  scf::ConditionOp test = loop.getConditionOp();
  rewriter.mergeBlocks(loop.getBeforeBody(), body, current);
  rewriter.setInsertionPointToEnd(body);
  auto rest = scf::IfOp::create(rewriter, location, current.getTypes(),
                                test.getCondition(), /*addThenBlock=*/true,
                                /*addElseBlock=*/true);
  SmallVector<Value> next = rest.getResults();
  llvm::append_range(next, test.getArgs());
  next.push_back(test.getCondition());
  scf::YieldOp::create(rewriter, location, next);
  rewriter.mergeBlocks(loop.getAfterBody(), rest.thenBlock(), test.getArgs());
  rewriter.setInsertionPointToEnd(rest.elseBlock());
  scf::YieldOp::create(rewriter, location, current);

  rewriter.eraseOp(test);
  rewriter.replaceOp(loop,
                     flagged.getResults().drop_front(carried).drop_back());
}

void mlir::jtg::leaveLoopsAtTop(gpu::GPUModuleOp module) {
  module.getContext()->loadDialect<ub::UBDialect>();
  module.walk([](scf::WhileOp loop) {
    if (!isPlainArithmetic(*loop.getBeforeBody()) || computesResultInTest(loop))
      leaveAtTop(loop);
  });
}
