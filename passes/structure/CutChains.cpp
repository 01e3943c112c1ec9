#include "passes/structure/CutChains.h"

#include "dialects/jtg/Source.h"
#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/DepthFirstIterator.h"

namespace mlir::jtg {

/// Checks can double it, and OpenCL's compilers stop at 256 braces.
static constexpr unsigned maxNesting = 100;
/// Enough for the next test, the next case, `break`, `continue` and `return`.
/// With more, the source itself nests, and a cut would only add to that.
static constexpr size_t maxDestinations = 6;

LogicalResult verifyNesting(Operation *op, unsigned depth) {
  if (depth <= maxNesting)
    return success();
  refuse(op->getLoc(), "size-limit",
         "branches and loops are nested more than " + Twine(maxNesting) +
             " deep",
         "put them one after another, or replace them with a table or a loop");
  return failure();
}

using Blocks = SetVector<Block *>;

/// The blocks that `start` leads to through those that `passes` admits.
static Blocks reachedFrom(Block *start, function_ref<bool(Block *)> passes) {
  Blocks reached;
  reached.insert(start);
  for (size_t next = 0; next < reached.size(); ++next)
    for (Block *successor : reached[next]->getSuccessors())
      if (passes(successor))
        reached.insert(successor);
  return reached;
}

/// Makes a return an edge like any other.
static void shareReturns(Region &body) {
  auto returning =
      llvm::filter_to_vector(llvm::make_pointer_range(body), [](Block *block) {
        return block->hasNoSuccessors();
      });
  if (returning.empty())
    return;
  Block *exit = &body.emplaceBlock();
  Operation *shared = returning.front()->back().clone();
  exit->push_back(shared);
  for (OpOperand &result : shared->getOpOperands())
    result.set(exit->addArgument(result.get().getType(), shared->getLoc()));
  for (Block *block : returning) {
    Operation *own = &block->back();
    CodeBuilder b(own);
    cf::BranchOp::create(b, exit, own->getOperands());
    own->erase();
  }
}

namespace {

/// Sends every edge that leaves some blocks through one new block.
class Cut {
public:
  Cut(Blocks before, DominanceInfo &dominance)
      : before(std::move(before)), dominance(dominance) {
    for (Block *block : this->before)
      for (BlockOperand &edge : block->back().getBlockOperands())
        if (!this->before.contains(edge.get())) {
          edges.push_back(&edge);
          destinations.insert(edge.get());
        }
  }

  size_t countDestinations() const { return destinations.size(); }

  void apply() {
    Block *head = before.front();
    CodeBuilder b(&head->back());
    meeting = &head->getParent()->emplaceBlock();
    Value flag = meeting->addArgument(b.getI32Type(), b.getLoc());
    for (Block *destination : destinations)
      for (BlockArgument argument : destination->getArguments())
        carry(argument);
    SmallVector<SmallVector<Value>> onward;
    for (Block *destination : destinations)
      onward.push_back(llvm::map_to_vector(
          destination->getArguments(),
          [&](Value argument) -> Value { return carried[argument]; }));
    for (Block *block : llvm::drop_begin(before)) {
      llvm::for_each(block->getArguments(), [&](Value v) { carryIfUsed(v); });
      for (Operation &op : *block)
        llvm::for_each(op.getResults(), [&](Value v) { carryIfUsed(v); });
    }
    for (BlockOperand *edge : edges)
      redirect(*edge);

    b.setInsertionPointToEnd(meeting);
    auto keys = llvm::to_vector(llvm::seq<int32_t>(1, destinations.size()));
    cf::SwitchOp::create(b, flag, destinations.front(), onward.front(), keys,
                         destinations.getArrayRef().drop_front(),
                         SmallVector<ValueRange>(llvm::drop_begin(onward)));
  }

private:
  Value carry(Value value) {
    return carried[value] =
               meeting->addArgument(value.getType(), value.getLoc());
  }

  /// A definition before the cut no longer dominates its uses after it.
  void carryIfUsed(Value value) {
    auto isAfter = [&](OpOperand &use) {
      return !before.contains(meeting->getParent()->findAncestorBlockInRegion(
          *use.getOwner()->getBlock()));
    };
    if (llvm::any_of(value.getUses(), isAfter))
      value.replaceUsesWithIf(carry(value), isAfter);
  }

  void redirect(BlockOperand &edge) {
    auto branch = cast<BranchOpInterface>(edge.getOwner());
    MutableOperandRange operands =
        branch.getSuccessorOperands(edge.getOperandNumber())
            .getMutableForwardedOperands();
    CodeBuilder b(branch);
    SmallVector<Value> values{
        b.i32(llvm::find(destinations, edge.get()) - destinations.begin())};
    for (Value value : carried.keys()) {
      Block *home = value.getParentBlock();
      if (home == edge.get())
        values.push_back(
            operands[cast<BlockArgument>(value).getArgNumber()].get());
      else if (before.contains(home) &&
               dominance.dominates(home, branch->getBlock()))
        values.push_back(value);
      else
        values.push_back(ub::PoisonOp::create(b, value.getType()));
    }
    operands.assign(values);
    edge.set(meeting);
  }

  /// The first dominates the others.
  Blocks before;
  DominanceInfo &dominance;
  SmallVector<BlockOperand *> edges;
  Blocks destinations;
  Block *meeting = nullptr;
  /// The destinations' arguments, and the values that outlive the cut.
  llvm::MapVector<Value, Value> carried;
};

class ChainCutter {
public:
  ChainCutter(Region &body, unsigned length) : body(body), length(length) {}

  /// Gives whether there may be more to do.
  FailureOr<bool> cutFirstChain() {
    dominance.invalidate();
    postDominance.invalidate();
    nests.clear();
    for (DominanceInfoNode *node :
         llvm::depth_first(dominance.getRootNode(&body))) {
      Block *block = node->getBlock();
      Nest nest = nestOf(node);
      nests[block] = nest;
      if (failed(verifyNesting(&block->back(), nest.depth)))
        return failure();
      if (nest.depth < 2 * length)
        continue;
      if (!std::exchange(hasOneReturn, true)) {
        shareReturns(body);
        return true;
      }
      Block *middle = outward(block);
      if (tried.insert(middle).second && cut(outward(middle), middle))
        return true;
    }
    return false;
  }

private:
  /// The branches that a block runs under: the innermost, and their number.
  struct Nest {
    Block *branch = nullptr;
    unsigned depth = 0;
  };

  Nest nestOf(DominanceInfoNode *node) {
    if (!node->getIDom())
      return {};
    Block *dominator = node->getIDom()->getBlock();
    Nest outer = nests[dominator];
    return postDominance.postDominates(node->getBlock(), dominator)
               ? outer
               : Nest{dominator, outer.depth + 1};
  }

  Block *outward(Block *block) {
    for (unsigned level = 0; level < length; ++level)
      block = nests[block].branch;
    return block;
  }

  /// Whether `branch` has a say in reaching one of `Ops`.
  template <typename... Ops>
  bool decidesOn(Block *branch) {
    Blocks open = reachedFrom(branch, [&](Block *block) {
      return !postDominance.properlyPostDominates(block, branch);
    });
    bool runsAgain = llvm::any_of(branch->getPredecessors(), [&](Block *block) {
      return open.contains(block);
    });
    return llvm::any_of(llvm::drop_begin(open, !runsAgain), [](Block *block) {
      return llvm::any_of(llvm::make_pointer_range(*block), contains<Ops...>);
    });
  }

  /// A group agrees on its way to a barrier. It would not seem to, if the flag
  /// also told of a branch on which its work-items may differ.
  bool hidesAgreement(const Blocks &before) {
    auto mayDiffer = [&](Block *block) {
      Block *join = postDominance.getNode(block)->getIDom()->getBlock();
      return block->getNumSuccessors() > 1 && !before.contains(join) &&
             !decidesOn<BarrierOp, ShuffleOp, BallotOp>(block);
    };
    return decidesOn<BarrierOp, ShuffleOp, BallotOp, func::CallOp>(
               before.front()) &&
           llvm::any_of(before, mayDiffer);
  }

  /// Ends, just before `middle`, the branches from `head` on.
  bool cut(Block *head, Block *middle) {
    auto isUnderHead = [&](Block *block) {
      return dominance.dominates(head, block);
    };
    Blocks after = reachedFrom(middle, isUnderHead);
    Blocks before = reachedFrom(head, [&](Block *block) {
      return isUnderHead(block) && !after.contains(block) &&
             !block->hasNoSuccessors();
    });
    bool splitsLoop = after.contains(nests[middle].branch);
    if (splitsLoop || hidesAgreement(before))
      return false;
    Cut cut(std::move(before), dominance);
    if (cut.countDestinations() > maxDestinations)
      return false;
    cut.apply();
    return true;
  }

  Region &body;
  unsigned length;
  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  DenseMap<Block *, Nest> nests;
  DenseSet<Block *> tried;
  bool hasOneReturn = false;
};

} // namespace

FailureOr<bool> cutChains(Region &body, unsigned length) {
  if (body.hasOneBlock())
    return false;
  ChainCutter cutter(body, length);
  for (bool changed = false;; changed = true) {
    FailureOr<bool> more = cutter.cutFirstChain();
    if (failed(more))
      return failure();
    if (!*more)
      return changed;
  }
}

} // namespace mlir::jtg
