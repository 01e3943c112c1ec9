#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/structure/LoopPatterns.h"
#include "passes/utils/Checks.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_LOWERCHECKSPASS
#include "passes/Passes.h.inc"

static void exitOnFaults(Operation *root, ValueRange item = {}) {
  exitOnFailedChecks(
      root, [&](CodeBuilder &b, const Check &check) { check.report(b, item); });
}

static void lowerReplay(ReplayOp replay) {
  exitOnFaults(replay, replay.getOperands());
  replay.getBody()->getTerminator()->erase();
  IRRewriter(replay).inlineBlockBefore(replay.getBody(), replay);
  replay.erase();
}

/// A work-item that has faulted writes nothing more, so whoever waits for it
/// must give up. The first fault stays in the record.
static void stopWaitingAfterFault(scf::WhileOp loop) {
  auto isPoll = [&](Operation *op) {
    auto atomic = dyn_cast<AtomicOp>(op);
    return atomic && loop->isAncestor(op) &&
           op->getParentOfType<scf::WhileOp>() == loop &&
           spaceOf(atomic.getMemory().getType()) != Space::Local;
  };
  if (!dependsOn(loop.getConditionOp().getCondition(), isPoll))
    return;
  CodeBuilder b(&loop.getAfterBody()->front());
  AssertOp::create(b, b.negate(FaultedOp::create(b, b.getI1Type())),
                   FaultKind::Trap, StringAttr());
}

/// Runs `op` only if `condition` holds; its results are otherwise zero.
static void predicate(Operation *op, Value condition) {
  CodeBuilder b(op);
  scf::IfOp guard = b.choose(
      op->getResultTypes(), condition,
      [&] { return SmallVector<Value>(op->getResults()); },
      [&] {
        return llvm::map_to_vector<6>(op->getResultTypes(),
                                      [&](Type type) { return b.zero(type); });
      });
  op->moveBefore(guard.thenYield());
  op->replaceUsesWithIf(guard.getResults(), [&](OpOperand &use) {
    return use.getOwner() != guard.thenYield();
  });
}

namespace {

/// Lowers the checks of a kernel whose work-items must all reach each barrier.
class StickyFaults {
public:
  explicit StickyFaults(KernelOp kernel) : body(kernel.getBody().front()) {}

  void run() {
    SmallVector<Operation *> original = operationsOf(body);
    CodeBuilder b(&body.front());
    auto allocate = [&](int32_t length, Space space) -> Value {
      Value cells =
          AllocOp::create(b, PointerType::get(b.getI32Type(), space), length);
      for (int32_t cell = 0; cell < length; ++cell)
        b.store(b.i32(0), cells, b.i32(cell));
      return cells;
    };
    faulted = allocate(1, Space::Private);
    if (llvm::any_of(original, needsVote)) {
      round = allocate(1, Space::Private);
      ballots = allocate(2, Space::Local);
      BarrierOp::create(b);
    }
    for (Operation *op : original)
      lower(op);
  }

private:
  static SmallVector<Operation *> operationsOf(Block &block) {
    return llvm::to_vector(
        llvm::make_pointer_range(block.without_terminator()));
  }

  /// A faulted work-item computes with zeros, and may choose another way.
  static bool needsVote(Operation *op) {
    return op->getNumRegions() > 0 && needsWholeGroup(op);
  }

  Value isSound(CodeBuilder &b) {
    return b.compare(b.load(faulted, b.i32(0)), Predicate::eq, b.i32(0));
  }

  /// Spreads a fault to the whole group. The two ballots take turns, so that a
  /// quick work-item cannot mark one that a slow one has yet to read.
  Value groupIsSound(CodeBuilder &b) {
    Value ballot = b.load(round, b.i32(0));
    b.when(b.negate(isSound(b)), [&] { b.store(b.i32(1), ballots, ballot); });
    BarrierOp::create(b);
    b.store(b.load(ballots, ballot), faulted, b.i32(0));
    b.store(b.sub(b.i32(1), ballot), round, b.i32(0));
    return isSound(b);
  }

  void lower(Operation *op) {
    if (isa<BarrierOp, ShuffleOp, BallotOp, AllocOp>(op) ||
        (op->getNumRegions() == 0 && isPure(op)))
      return;
    CodeBuilder b(op);
    if (mayFault(op))
      return lowerCheck(b, op);

    bool votes = needsVote(op);
    if (findCheck(op)) {
      if (isa<LoopLikeOpInterface>(op))
        return lowerLoop(op, votes);
      lowerRegions(op);
      if (!votes)
        return;
    }
    if (mayHaveFaulted)
      predicate(op, votes ? groupIsSound(b) : isSound(b));
  }

  void lowerCheck(CodeBuilder &b, Operation *op) {
    mayHaveFaulted = true;
    Check check = extractCheck(b, op);
    b.when(b.both(isSound(b), check.fails), [&] {
      check.report(b);
      b.store(b.i32(1), faulted, b.i32(0));
    });
    if (isa<AssertOp>(op))
      op->erase();
    else
      predicate(op, isSound(b));
  }

  void lowerLoop(Operation *op, bool votes) {
    // A check late in one iteration comes before all of the next.
    mayHaveFaulted = true;
    auto counted = dyn_cast<scf::ForOp>(op);
    auto loop = counted ? convertToWhile(counted) : cast<scf::WhileOp>(op);
    lowerRegions(loop);
    scf::ConditionOp test = loop.getConditionOp();
    CodeBuilder b(test);
    test.getConditionMutable().assign(
        b.both(votes ? groupIsSound(b) : isSound(b), test.getCondition()));
  }

  void lowerRegions(Operation *op) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Operation *nested : operationsOf(block))
          lower(nested);
  }

  Block &body;
  bool mayHaveFaulted = false;
  Value faulted;
  Value round;
  Value ballots;
};

struct LowerChecks : impl::LowerChecksPassBase<LowerChecks> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    kernel.walk(lowerReplay);
    if (!findCheck(kernel))
      return;
    kernel.walk(stopWaitingAfterFault);
    if (needsWholeGroup(kernel))
      return StickyFaults(kernel).run();
    exitOnFaults(kernel);
  }
};

} // namespace
} // namespace mlir::jtg
