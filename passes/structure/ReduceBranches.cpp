#include "passes/structure/ReduceBranches.h"

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::jtg {

Operation *createUnreachedReturn(OpBuilder &builder, Location loc,
                                 FunctionOpInterface function) {
  CodeBuilder b(loc, builder);
  if (isa<KernelOp>(function))
    return ReturnOp::create(b);
  return func::ReturnOp::create(
      b, llvm::map_to_vector(function.getResultTypes(),
                             [&](Type type) { return b.zero(type); }));
}

namespace {
/// One way out of a block.
struct Edge {
  Block *target;
  SmallVector<Value> arguments;

  Edge(Operation *branch, unsigned successor)
      : target(branch->getSuccessor(successor)),
        arguments(cast<BranchOpInterface>(branch)
                      .getSuccessorOperands(successor)
                      .getForwardedOperands()) {}

  IRMapping bindArguments() const {
    IRMapping bound;
    bound.map(target->getArguments(), arguments);
    return bound;
  }
};
} // namespace

static void replaceByJump(Operation *branch, const Edge &edge) {
  CodeBuilder b(branch);
  cf::BranchOp::create(b, edge.target, edge.arguments);
  branch->erase();
}

static bool throws(Block *block) { return isa<ThrowOp>(block->back()); }

/// Whether a successor's copy can stand in for it: nothing else sees its
/// values.
static bool isSelfContained(Block *block) {
  auto staysInside = [&](Value value) {
    return llvm::all_of(value.getUsers(), [&](Operation *user) {
      return block->findAncestorOpInBlock(*user) != nullptr;
    });
  };
  return llvm::all_of(block->getArguments(), staysInside) &&
         llvm::all_of(*block, [&](Operation &op) {
           return llvm::all_of(op.getResults(), staysInside);
         });
}

namespace {
/// The cases of a switch that share an edge.
struct Arm {
  Edge edge;
  SmallVector<APInt> keys;
  bool isDefault = false;
};
} // namespace

/// Each arm comes before the one that it falls into. Otherwise they keep their
/// order, with the default last.
static SmallVector<Arm> armsOf(cf::SwitchOp op) {
  SmallVector<Arm> arms;
  for (unsigned n = 0; n < op.getCaseDestinations().size(); ++n) {
    Edge edge(op, n + 1);
    Arm *arm = llvm::find_if(arms, [&](const Arm &known) {
      return known.edge.target == edge.target &&
             known.edge.arguments == edge.arguments;
    });
    if (arm == arms.end())
      arm = &arms.emplace_back(Arm{edge});
    arm->keys.push_back(op.getCaseValues()->getValues<APInt>()[n]);
  }
  arms.push_back({.edge = Edge(op, 0), .isDefault = true});

  SmallPtrSet<Block *, 16> seen{op->getBlock()};
  DenseMap<Block *, size_t> finished;
  for (const Arm &arm : llvm::reverse(arms))
    for (Block *block : llvm::post_order_ext(arm.edge.target, seen))
      finished.try_emplace(block, finished.size());
  llvm::sort(arms, [&](const Arm &a, const Arm &b) {
    return finished.lookup(a.edge.target) > finished.lookup(b.edge.target);
  });
  return arms;
}

/// Tests the cases one destination at a time.
static void expandSwitch(cf::SwitchOp op) {
  CodeBuilder b(op);
  Value flag = op.getFlag();
  auto matchesAny = [&](ArrayRef<Arm> arms) {
    Value matches = b.boolean(false);
    for (const Arm &arm : arms)
      for (const APInt &key : arm.keys)
        matches =
            b.either(b.compare(flag, Predicate::eq,
                               b.integer(key.getSExtValue(), flag.getType())),
                     matches);
    return matches;
  };
  SmallVector<Arm> arms = armsOf(op);
  for (auto [n, arm] : llvm::enumerate(llvm::drop_end(arms))) {
    Value taken = arm.isDefault
                      ? b.negate(matchesAny(ArrayRef(arms).drop_front(n)))
                      : matchesAny(arm);
    Block *next = &op->getParentRegion()->emplaceBlock();
    cf::CondBranchOp::create(b, taken, arm.edge.target, arm.edge.arguments,
                             next, ValueRange());
    b.setInsertionPointToEnd(next);
  }
  cf::BranchOp::create(b, arms.back().edge.target, arms.back().edge.arguments);
  op.erase();
}

/// Sends each edge past a block that only jumps on.
static bool skipEmptyBlocks(BranchOpInterface branch) {
  bool changed = false;
  for (unsigned n = 0; n < branch->getNumSuccessors(); ++n) {
    Edge edge(branch, n);
    auto jump = dyn_cast<cf::BranchOp>(edge.target->front());
    // Stopping before another such block keeps an empty endless loop finite.
    if (!jump || isa<cf::BranchOp>(jump.getDest()->front()) ||
        !isSelfContained(edge.target))
      continue;
    IRMapping bound = edge.bindArguments();
    branch->setSuccessor(jump.getDest(), n);
    branch.getSuccessorOperands(n).getMutableForwardedOperands().assign(
        llvm::map_to_vector(jump.getOperands(), [&](Value value) {
          return bound.lookupOrDefault(value);
        }));
    changed = true;
  }
  return changed;
}

/// Continues a block with its successor, where that has no other predecessor or
/// ends in a throw.
static bool absorbSuccessor(cf::BranchOp jump) {
  Edge edge(jump, 0);
  Block *block = jump->getBlock();
  if (edge.target == block)
    return false;
  if (edge.target->getSinglePredecessor()) {
    jump.erase();
    for (auto [argument, value] :
         llvm::zip(edge.target->getArguments(), edge.arguments))
      argument.replaceAllUsesWith(value);
    block->getOperations().splice(block->end(), edge.target->getOperations());
    edge.target->erase();
    return true;
  }
  if (!throws(edge.target))
    return false;
  IRMapping bound = edge.bindArguments();
  OpBuilder builder(jump);
  for (Operation &op : *edge.target)
    builder.clone(op, bound);
  jump.erase();
  return true;
}

/// Replaces the edge `side`, which leads to a throw, by an assertion.
static void assertInsteadOfThrow(cf::CondBranchOp branch, unsigned side) {
  Edge edge(branch, side);
  auto thrown = cast<ThrowOp>(edge.target->back());
  CodeBuilder b(branch);
  Value condition = branch.getCondition();
  auto check = [&](Value holds) {
    AssertOp::create(b, thrown.getLoc(), holds, thrown.getKind(),
                     thrown.getDetailAttr());
  };
  if (llvm::all_of(edge.target->without_terminator(),
                   [](Operation &op) { return isPure(&op); }))
    check(side == 0 ? b.negate(condition) : condition);
  else
    b.when(side == 0 ? condition : b.negate(condition), [&] {
      IRMapping bound = edge.bindArguments();
      for (Operation &op : edge.target->without_terminator())
        b.clone(op, bound);
      check(b.boolean(false));
    });
  replaceByJump(branch, Edge(branch, 1 - side));
}

/// `a && b` and `a || b` compile to two tests that share a destination:
///
///   cond_br %a, ^second, ^shared
///   ^second: ...; cond_br %b, ^other, ^shared
///
/// The second moves into an `scf.if`, and one test is left.
static bool mergeShortCircuit(cf::CondBranchOp first, unsigned side) {
  Edge toSecond(first, side);
  Edge early(first, 1 - side);
  Block *block = toSecond.target;
  auto second = dyn_cast<cf::CondBranchOp>(block->back());
  if (!second || block == first->getBlock() || !block->getSinglePredecessor() ||
      !llvm::is_contained(second->getSuccessors(), early.target) ||
      !isSelfContained(block) || llvm::any_of(*block, [](Operation &op) {
        return contains<StoreOp, func::CallOp>(&op) || needsWholeGroup(&op);
      }))
    return false;
  unsigned sharedSide = second.getTrueDest() == early.target ? 0 : 1;
  Edge late(second, sharedSide);
  Edge other(second, 1 - sharedSide);

  SmallVector<Value> handedOn{second.getCondition()};
  llvm::append_range(handedOn, late.arguments);
  // Values from outside the block dominate the first test too.
  auto isLocal = [&](Value value) { return value.getParentBlock() == block; };
  if (llvm::any_of(other.arguments, isLocal))
    return false;

  CodeBuilder b(first);
  auto evaluate = [&] {
    IRMapping bound = toSecond.bindArguments();
    for (Operation &op : block->without_terminator())
      b.clone(op, bound);
    return llvm::map_to_vector<6>(
        handedOn, [&](Value value) { return bound.lookupOrDefault(value); });
  };
  auto skip = [&] {
    SmallVector<Value> values{b.boolean(sharedSide == 0)};
    llvm::append_range(values, early.arguments);
    return values;
  };
  CodeBuilder::Branch sides[] = {evaluate, skip};
  scf::IfOp merged =
      b.choose(ValueRange(handedOn).getTypes(), first.getCondition(),
               sides[side], sides[1 - side]);
  late.arguments.assign(merged.result_begin() + 1, merged.result_end());
  const Edge &onTrue = sharedSide == 0 ? late : other;
  const Edge &onFalse = sharedSide == 0 ? other : late;
  cf::CondBranchOp::create(b, merged.getResult(0), onTrue.target,
                           onTrue.arguments, onFalse.target, onFalse.arguments);
  first.erase();
  block->erase();
  return true;
}

static bool reduce(cf::CondBranchOp branch) {
  if (APInt truth; matchPattern(branch.getCondition(), m_ConstantInt(&truth))) {
    replaceByJump(branch, Edge(branch, truth.isZero()));
    return true;
  }
  if (branch.getTrueDest() == branch.getFalseDest()) {
    CodeBuilder b(branch);
    Edge edge(branch, 0);
    for (auto [value, otherwise] :
         llvm::zip(edge.arguments, branch.getFalseOperands()))
      value = b.select(branch.getCondition(), value, otherwise);
    replaceByJump(branch, edge);
    return true;
  }
  for (unsigned side : {0, 1})
    if (throws(branch->getSuccessor(side))) {
      assertInsteadOfThrow(branch, side);
      return true;
    }
  return mergeShortCircuit(branch, 0) || mergeShortCircuit(branch, 1);
}

/// Makes one change at the end of `block`. It may erase any other block.
static bool reduceOnce(Block &block) {
  auto branch = dyn_cast<BranchOpInterface>(block.back());
  if (!branch)
    return false;
  if (auto cases = dyn_cast<cf::SwitchOp>(*branch)) {
    expandSwitch(cases);
    return true;
  }
  if (auto jump = dyn_cast<cf::BranchOp>(*branch))
    return absorbSuccessor(jump) || skipEmptyBlocks(branch);
  return skipEmptyBlocks(branch) || reduce(cast<cf::CondBranchOp>(*branch));
}

void reduceBranches(FunctionOpInterface function) {
  Region &body = function.getFunctionBody();
  IRRewriter rewriter(function.getContext());
  for (bool changed = true; changed;) {
    (void)eraseUnreachableBlocks(rewriter, body);
    (void)runRegionDCE(rewriter, body);
    changed = false;
    // One change a visit: any change may cut blocks off, and what they hold
    // need not obey dominance any more.
    for (Block &block : body)
      if (block.isEntryBlock() || !block.hasNoPredecessors())
        changed |= reduceOnce(block);
  }

  if (auto thrown = dyn_cast<ThrowOp>(body.front().back())) {
    CodeBuilder b(thrown);
    AssertOp::create(b, b.boolean(false), thrown.getKind(),
                     thrown.getDetailAttr());
    createUnreachedReturn(b, thrown.getLoc(), function);
    thrown.erase();
  }
}

} // namespace mlir::jtg
