#include "passes/schedule/source/CheckMasks.h"

#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/values/Variation.h"
#include "passes/tiles/Masks.h"
#include "passes/tiles/Tiles.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

static bool writesParameter(Operation *op) {
  auto access = dyn_cast<AccessOpInterface>(op);
  return access && !isa<LoadOp>(op) &&
         llvm::any_of(rootsOf(access.getMemory()).roots, asParameter);
}

/// Whether `op` reads what the launch may have changed by the time of a replay.
static bool readsWrittenMemory(Operation *op) {
  auto access = dyn_cast<AccessOpInterface>(op);
  return access && !isReadOnly(access.getMemory());
}

/// Whether no work-item writes a parameter before its last check.
static bool checksComeFirst(KernelOp kernel) {
  bool wrote = false;
  bool inOrder = true;
  kernel.walk([&](Operation *op) {
    inOrder &= !(wrote && mayFault(op));
    if (!writesParameter(op))
      return;
    wrote = true;
    for (auto loop = op->getParentOfType<scf::ForOp>(); loop;
         loop = loop->getParentOfType<scf::ForOp>())
      inOrder &= !findCheck(loop);
  });
  return inOrder;
}

namespace {

class CheckMasker {
public:
  explicit CheckMasker(KernelOp kernel) : kernel(kernel) {
    kernel.walk([&](Operation *op) {
      if (!mayFault(op))
        return;
      holdsStores |= checkDependsOn(op, readsWrittenMemory);
      hasAssertions |= isa<AssertOp>(op);
      if (auto access = dyn_cast<AccessOpInterface>(op))
        checked.insert(withoutMembers(access.getMemory()));
    });
  }

  StringRef findObstacle() {
    bool isBounded = !contains<scf::WhileOp>(kernel);
    bool usesAtomics = false;
    kernel.walk([&](Operation *op) {
      usesAtomics |= isa<AtomicOp>(op) && !op->use_empty();
      if (isa<scf::ForOp>(op))
        for (Value bound : op->getOperands().take_front(3))
          isBounded &= !dependsOn(bound, [](Operation *source) {
            return isa<AccessOpInterface, DivOp, RemOp>(source);
          });
    });
    if (!isBounded)
      return "it has checks, and data decide how long a loop runs";
    if (usesAtomics || kernel.getUnchecked() ||
        (holdsStores && !checksComeFirst(kernel)))
      return "a check depends on what it writes";
    return "";
  }

  /// Gives whether all checks have held, at the block's end.
  Value mask(Block &block, Value sound) {
    for (Operation &op : llvm::make_early_inc_range(block.without_terminator()))
      if (auto branch = dyn_cast<scf::IfOp>(op))
        sound = maskBranch(branch, sound);
      else if (auto loop = dyn_cast<scf::ForOp>(op))
        sound = maskLoop(loop, sound);
      else
        sound = maskOp(&op, sound);
    return sound;
  }

private:
  Value maskOp(Operation *op, Value sound) {
    CodeBuilder b(op);
    bool isCheck = mayFault(op);
    if (auto assertion = dyn_cast<AssertOp>(op)) {
      sound = b.both(sound, assertion.getCondition());
      op->erase();
      return sound;
    }
    auto access = dyn_cast<AccessOpInterface>(op);
    // An access may have lost its check to an earlier one. After a failed
    // assertion, no proof holds.
    Value holds;
    if (access &&
        (hasAssertions || checked.contains(withoutMembers(access.getMemory()))))
      holds = b.compare(access.getIndex(), Predicate::ult,
                        b.createOrFold<LengthOp>(access.getMemory()));
    else if (isa<DivOp, RemOp>(op))
      holds = b.compare(op->getOperand(1), Predicate::ne,
                        b.zero(op->getResultTypes()[0]));
    else if (hasAssertions && isa<arith::DivSIOp, arith::RemSIOp>(op) &&
             !mayRunAnywhere(op))
      holds = b.compare(op->getOperand(1), Predicate::sgt,
                        b.zero(op->getResultTypes()[0]));
    if (hasAssertions)
      forgetNoWrap(op);
    if (isCheck) {
      cast<CheckedOpInterface>(op).setUnchecked(true);
      sound = b.both(sound, holds);
    }
    if (holdsStores && writesParameter(op))
      holds = holds ? b.both(sound, holds) : sound;
    if (holds)
      applyMask(op, holds);
    return sound;
  }

  Value maskBranch(scf::IfOp branch, Value sound) {
    if (!findCheck(branch)) {
      for (Region &side : branch->getRegions())
        if (!side.empty())
          mask(side.front(), sound);
      return sound;
    }
    CodeBuilder b(branch);
    Value start = holdsStores ? sound : b.boolean(true);
    SmallVector<Type> types(branch.getResultTypes());
    types.push_back(b.getI1Type());
    auto wider = scf::IfOp::create(b, types, branch.getCondition(),
                                   /*addThenBlock=*/false,
                                   /*addElseBlock=*/false);
    for (auto [side, old] :
         llvm::zip(wider->getRegions(), branch->getRegions())) {
      side.takeBody(old);
      scf::IfOp::ensureTerminator(side, b, branch.getLoc());
      Operation *yield = side.front().getTerminator();
      yield->insertOperands(yield->getNumOperands(), mask(side.front(), start));
    }
    branch.replaceAllUsesWith(wider.getResults().drop_back());
    branch.erase();
    b.setInsertionPointAfter(wider);
    return b.both(sound, wider.getResults().back());
  }

  Value maskLoop(scf::ForOp loop, Value sound) {
    if (!findCheck(loop)) {
      mask(*loop.getBody(), sound);
      return sound;
    }
    // With a start of its own, the loop does not wait for what came before.
    CodeBuilder b(loop);
    Value start = b.boolean(true);
    IRRewriter rewriter(loop);
    auto wider = cast<scf::ForOp>(*loop.replaceWithAdditionalIterOperands(
        rewriter, start, /*replaceInitOperandUsesInLoop=*/false));
    Value next = mask(*wider.getBody(), wider.getRegionIterArgs().back());
    wider.getBody()->getTerminator()->getOpOperands().back().set(next);
    b.setInsertionPointAfter(wider);
    return b.both(sound, wider.getResults().back());
  }

  KernelOp kernel;
  DenseSet<Value> checked;
  bool hasAssertions = false;
  /// Whether a work-item that fails must write nothing, for its replay's sake.
  bool holdsStores = false;
};

} // namespace

/// A work-item that has failed runs its loops to their ends. The guard keeps
/// that wait as short as a pass over an array, or a little more.
static bool boundLoops(Domain &domain) {
  constexpr int64_t patience = 4096;
  RangeAnalysis ranges = domain.ranges();
  LaunchAlgebra &algebra = ranges.getAlgebra();
  ExprAttr most = algebra.constant(patience);
  for (BlockArgument array : domain.body().getArguments())
    if (isa<ArrayType>(array.getType()))
      most =
          ExprAttr::get(ExprKind::Max, most,
                        algebra.leaf(ExprKind::Length, array.getArgNumber()));
  Assumptions needs;
  bool areBounded = true;
  domain.kernel().walk([&](scf::ForOp loop) {
    Range first = ranges.rangeOf(loop.getLowerBound(), loop->getBlock());
    Range end = ranges.rangeOf(loop.getUpperBound(), loop->getBlock());
    addAssumptions(needs, first.assumptions);
    addAssumptions(needs, end.assumptions);
    areBounded &= ranges.assume(
        algebra.lessEqual(algebra.sub(end.high, first.low), most), needs);
  });
  for (ExprAttr condition : needs)
    domain.kernel().addGuard(condition);
  return areBounded;
}

StringRef maskChecks(Domain &domain) {
  if (!findCheck(domain.kernel()))
    return "";
  CheckMasker masker(domain.kernel());
  if (StringRef obstacle = masker.findObstacle(); !obstacle.empty())
    return obstacle;
  if (!boundLoops(domain))
    return "it has checks, and nothing bounds the length of a loop";
  Value sound = masker.mask(domain.body(),
                            CodeBuilder(&domain.body().front()).boolean(true));
  CodeBuilder b(domain.body().getTerminator());
  b.when(b.negate(sound), [&] {
    auto [x, y, z] = domain.callersIds(b);
    b.inside(&ReplayOp::create(b, x, y, z).getRegion().emplaceBlock(), [&] {
      ExitOp::create(b);
      TileYieldOp::create(b, ValueRange());
    });
  });
  return "";
}

/// Leaves the checks of the ops that write a parameter, and drops the writes.
static void keepOnlyChecks(ReplayOp replay) {
  replay.walk([&](Operation *op) {
    if (auto id = dyn_cast<GlobalIdOp>(op)) {
      id.replaceAllUsesWith(replay->getOperand(id.getDimension()));
      return op->erase();
    }
    if (!writesParameter(op))
      return;
    auto access = cast<AccessOpInterface>(op);
    CodeBuilder b(op);
    if (mayFault(op)) {
      Value length = b.createOrFold<LengthOp>(access.getMemory());
      std::string name = nameOfArray(access.getMemory());
      AssertOp::create(b, b.compare(access.getIndex(), Predicate::ult, length),
                       FaultKind::Bounds,
                       name.empty() ? nullptr : b.getStringAttr(name),
                       ValueRange{access.getIndex(), length});
    }
    op->erase();
  });
}

void addReplay(CodeBuilder &b, KernelOp entry, KernelOp fast) {
  if (!contains<ReplayOp>(entry))
    return;
  Value item = allocateAtTop(b, b.getI32Type(), Space::Private, 3);
  CodeBuilder top(item.getDefiningOp()->getNextNode());
  for (int32_t dimension = 0; dimension < 3; ++dimension)
    top.store(top.i32(-1), item, top.i32(dimension));
  entry.walk([&](ReplayOp note) {
    CodeBuilder here(note);
    for (auto [dimension, id] : llvm::enumerate(note.getOperands()))
      here.store(id, item, here.i32(static_cast<int64_t>(dimension)));
    note.erase();
  });

  Value x = b.load(item, b.i32(0));
  b.when(b.compare(x, Predicate::sge, b.i32(0)), [&] {
    Value y = b.load(item, b.i32(1));
    auto replay = ReplayOp::create(b, x, y, b.load(item, b.i32(2)));
    b.inside(&replay.getRegion().emplaceBlock(), [&] {
      IRMapping mapping;
      mapping.map(fast.getArguments(), entry.getArguments());
      for (Operation &op : fast.front().without_terminator())
        b.clone(op, mapping);
      TileYieldOp::create(b, ValueRange());
    });
    keepOnlyChecks(replay);
  });
}

} // namespace mlir::jtg
