// Llvmpipe 22.3 keeps the masks of 80 nested branches, and ignores any that lie
// deeper. Mesa nests all that follows a `return` in a branch, so each check
// counts as one. A function with many clears a flag instead, and what follows
// is a row of branches:
//
//   if (bad) exit; A; if (worse) exit; B;
//   ->  if (bad) live = 0; if (live) { A; if (worse) live = 0; } if (live) B;

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/workarounds/Shields.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::jtg {
namespace {

class Depths {
public:
  explicit Depths(gpu::GPUModuleOp module) : symbols(module) {}

  /// With its calls inlined.
  unsigned of(Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op)) {
      Operation *callee = symbols.lookup(call.getCallee());
      if (!callees.contains(callee)) {
        unsigned depth = of(callee);
        callees[callee] = depth;
      }
      return callees[callee];
    }
    unsigned deepest = 0;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        deepest = std::max(deepest, !isa<FunctionOpInterface>(op) + of(block));
    return deepest;
  }

private:
  /// In a loop, an exit becomes a `break`, which nests nothing.
  unsigned of(Block &block) {
    unsigned deepest = 0;
    unsigned exits = 0;
    for (Operation &op : block) {
      deepest = std::max(deepest, exits + of(&op));
      exits += op.getNumRegions() != 0 && contains<ExitOp>(&op) &&
               !op.getParentOfType<LoopLikeOpInterface>();
    }
    return deepest;
  }

  SymbolTable symbols;
  DenseMap<Operation *, unsigned> callees;
};

class ExitFlattener {
public:
  explicit ExitFlattener(FunctionOpInterface function) : function(function) {
    CodeBuilder b(&function.front().front());
    flag = AllocOp::create(b, NameLoc::get(b.getStringAttr("live")),
                           PointerType::get(b.getI32Type(), Space::Private), 1);
    b.store(b.i32(1), flag, b.i32(0));
  }

  void run() {
    flatten(function.front());
    Operation *end = function.front().getTerminator();
    CodeBuilder b(end);
    for (OpOperand &result : end->getOpOperands())
      result.set(b.select(
          isLive(b), result.get(),
          arith::ConstantOp::create(b, b.getZeroAttr(result.get().getType()))));
  }

private:
  Value isLive(CodeBuilder &b) const {
    return b.compare(b.load(flag, b.i32(0)), Predicate::ne, b.i32(0));
  }

  /// Such values must not become the results of a branch.
  static bool staysOutside(Operation *op) {
    return isa<AllocOp>(op) ||
           (op->getNumRegions() == 0 && isPure(op) &&
            (op->getNumOperands() == 0 ||
             llvm::any_of(op->getResultTypes(), llvm::IsaPred<PointerType>)));
  }

  void flatten(Block &block, bool mayHaveExited = false) {
    SmallVector<Operation *> stretch;
    auto endStretch = [&] {
      if (mayHaveExited && !stretch.empty())
        guard(stretch);
      stretch.clear();
    };
    for (Operation &op :
         llvm::make_early_inc_range(block.without_terminator())) {
      if (contains<ExitOp>(&op)) {
        stretch.push_back(removeExits(&op));
        endStretch();
        mayHaveExited = true;
      } else if (!staysOutside(&op)) {
        stretch.push_back(&op);
      } else if (op.getNumOperands() != 0) {
        endStretch();
      }
    }
    endStretch();
  }

  /// Gives what stands in its place.
  Operation *removeExits(Operation *op) {
    if (isa<ExitOp>(op)) {
      CodeBuilder b(op);
      b.store(b.i32(0), flag, b.i32(0));
      Operation *store = op->getPrevNode();
      op->erase();
      return store;
    }
    if (auto counted = dyn_cast<scf::ForOp>(op))
      op = asWhile(counted);
    auto loop = dyn_cast<scf::WhileOp>(op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        flatten(block, loop && &block == loop.getBeforeBody());
    if (loop) {
      scf::ConditionOp test = loop.getConditionOp();
      CodeBuilder b(test);
      test.getConditionMutable().assign(b.both(isLive(b), test.getCondition()));
    }
    return op;
  }

  static scf::WhileOp asWhile(scf::ForOp counted) {
    CodeBuilder b(counted);
    SmallVector<Value> start{counted.getLowerBound()};
    llvm::append_range(start, counted.getInitArgs());
    auto test = [&](OpBuilder &inside, Location at, ValueRange state) {
      Value goesOn = arith::CmpIOp::create(
          inside, at,
          counted.getUnsignedCmp() ? Predicate::ult : Predicate::slt, state[0],
          counted.getUpperBound());
      scf::ConditionOp::create(inside, at, goesOn, state);
    };
    auto loop = scf::WhileOp::create(b, ValueRange(start).getTypes(), start,
                                     test, nullptr);
    Operation *yield = counted.getBody()->getTerminator();
    b.setInsertionPoint(yield);
    Value next =
        arith::AddIOp::create(b, counted.getInductionVar(), counted.getStep());
    yield->insertOperands(0, next);
    loop.getAfter().takeBody(counted.getRegion());
    counted.replaceAllUsesWith(loop.getResults().drop_front());
    counted.erase();
    return loop;
  }

  void guard(ArrayRef<Operation *> stretch) {
    llvm::SmallPtrSet<Operation *, 16> members(llvm::from_range, stretch);
    Block *block = stretch.front()->getBlock();
    auto isLater = [&](OpOperand &use) {
      return !members.contains(block->findAncestorOpInBlock(*use.getOwner()));
    };
    SmallVector<Value> kept;
    for (Operation *op : stretch)
      for (Value result : op->getResults())
        if (llvm::any_of(result.getUses(), isLater))
          kept.push_back(result);

    CodeBuilder b(stretch.back());
    auto branch = scf::IfOp::create(b, ValueRange(kept).getTypes(), isLive(b),
                                    /*addThenBlock=*/true,
                                    /*addElseBlock=*/!kept.empty());
    for (auto [value, result] : llvm::zip(kept, branch.getResults()))
      value.replaceUsesWithIf(result, isLater);
    for (Operation *op : stretch)
      op->moveBefore(branch.thenBlock(), branch.thenBlock()->end());
    b.setInsertionPointToEnd(branch.thenBlock());
    scf::YieldOp::create(b, kept);
    if (kept.empty())
      return;
    b.setInsertionPointToEnd(branch.elseBlock());
    scf::YieldOp::create(b,
                         llvm::map_to_vector(kept, [&](Value value) -> Value {
                           return ub::PoisonOp::create(b, value.getType());
                         }));
  }

  FunctionOpInterface function;
  Value flag;
};

} // namespace

void flattenExits(gpu::GPUModuleOp module) {
  // A helper's depth adds to its caller's, and Mesa nests what it unrolls.
  constexpr unsigned deep = 28;
  module.getContext()->loadDialect<ub::UBDialect>();
  for (auto function : module.getOps<FunctionOpInterface>())
    if (contains<ExitOp>(function) && Depths(module).of(function) > deep)
      ExitFlattener(function).run();
}

unsigned nestingOf(gpu::GPUModuleOp module) {
  Depths depths(module);
  unsigned deepest = 0;
  for (auto kernel : module.getOps<gpu::GPUFuncOp>())
    deepest = std::max(deepest, depths.of(kernel));
  return deepest;
}

} // namespace mlir::jtg
