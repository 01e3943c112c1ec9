// A fault must be that of the first iteration which has one, as in Java. So a
// parallel stage that keeps a check becomes three dispatches. The first clears
// a word of scratch memory. In the second, a failed check only enters its
// iteration there. The third runs the earliest such iteration again, and
// reports its fault.

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/LaunchAlgebra.h"
#include "passes/utils/Checks.h"
#include "passes/utils/Entries.h"
#include "passes/utils/Stages.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_JOINSTAGESPASS
#include "passes/Passes.h.inc"

/// No iteration has this number.
static constexpr int32_t noIteration = INT32_MAX;

static void replaceGlobalSizes(AttrTypeReplacer &replacer,
                               ArrayRef<ExprAttr> sizes) {
  replacer.addReplacement(
      [sizes](
          ExprAttr expr) -> std::optional<std::pair<Attribute, WalkResult>> {
        if (expr.getKind() != ExprKind::GlobalSize)
          return std::nullopt;
        return {{sizes[expr.getFirst()], WalkResult::skip()}};
      });
}

Attribute withGlobalSizes(Attribute attribute, ArrayRef<ExprAttr> sizes) {
  AttrTypeReplacer replacer;
  replaceGlobalSizes(replacer, sizes);
  return replacer.replace(attribute);
}

static SmallVector<ExprAttr, 3> extentsOf(KernelOp stage) {
  return llvm::to_vector<3>(
      stage->getAttrOfType<ArrayAttr>(stage::extents).getAsRange<ExprAttr>());
}

/// Makes a stage, or a schedule of one, independent of the caller's grid.
static void giveOwnGrid(KernelOp entry) {
  SmallVector<ExprAttr, 3> extents = extentsOf(entry);
  AttrTypeReplacer replacer;
  replaceGlobalSizes(replacer, extents);
  entry.walk([&](Operation *op) {
    op->setAttrs(
        cast<DictionaryAttr>(replacer.replace(op->getAttrDictionary())));
  });
  if (entry.getThreads())
    return;
  entry.setThreadsAttr(entry->getAttrOfType<ArrayAttr>(stage::extents));
  entry.walk([](GlobalIdOp id) {
    CodeBuilder b(id);
    id.replaceAllUsesWith(ThreadIdOp::create(b, id.getDimension()).getResult());
    id.erase();
  });
}

static void runOnOneThread(KernelOp dispatch) {
  ExprAttr one = LaunchAlgebra(dispatch.getContext()).constant(1);
  dispatch.setThreadsAttr(
      ArrayAttr::get(dispatch.getContext(), {one, one, one}));
}

static Value earliestFault(CodeBuilder &b) {
  return ScratchOp::create(b, PointerType::get(b.getI32Type(), Space::Global),
                           0);
}

static void leaveIf(CodeBuilder &b, Value condition) {
  b.when(condition, [&] { ExitOp::create(b); });
}

/// Gives the three dispatches.
static SmallVector<KernelOp> orderFaults(KernelOp stage) {
  SmallVector<ExprAttr, 3> extents = extentsOf(stage);
  OpBuilder builder(stage);
  auto clear = cast<KernelOp>(builder.clone(*stage));
  nameAsEntry(clear, *stage.getEntry());
  builder.setInsertionPointAfter(stage);
  auto report = cast<KernelOp>(builder.clone(*stage));
  nameAsEntry(report, *stage.getEntry());

  runOnOneThread(clear);
  Block &body = clear.getBody().front();
  while (Operation *last = body.getTerminator()->getPrevNode())
    last->erase();
  CodeBuilder b(body.getTerminator());
  b.store(b.i32(noIteration), earliestFault(b), b.i32(0));

  exitOnFailedChecks(stage, [&](CodeBuilder &here, const Check &) {
    Value iteration = here.i32(0);
    for (unsigned dimension : {2, 1, 0})
      iteration =
          here.add(here.mul(iteration, here.launchValue(extents[dimension])),
                   ThreadIdOp::create(here, dimension));
    AtomicOp::create(here, here.getI32Type(), AtomicKind::Min, iteration,
                     earliestFault(here), here.i32(0), /*unchecked=*/true);
  });

  runOnOneThread(report);
  b.setInsertionPointToStart(&report.getBody().front());
  Value iteration = b.load(earliestFault(b), b.i32(0));
  leaveIf(b, b.compare(iteration, Predicate::eq, b.i32(noIteration)));
  SmallVector<Value, 3> ids;
  for (ExprAttr extent : extents) {
    ids.push_back(
        b.createOrFold<arith::RemUIOp>(iteration, b.launchValue(extent)));
    iteration =
        b.createOrFold<arith::DivUIOp>(iteration, b.launchValue(extent));
  }
  report.walk([&](ThreadIdOp id) {
    id.replaceAllUsesWith(ids[id.getDimension()]);
    id.erase();
  });
  return {clear, stage, report};
}

/// Makes one entry point of the stages, which stand in their order.
static void chain(ArrayRef<KernelOp> stages) {
  SmallVector<KernelOp> dispatches;
  bool mayHaveFaulted = false;
  bool needsScratch = false;
  for (KernelOp stage : stages) {
    bool hasChecks = findCheck(stage);
    bool isOrdered = hasChecks && contains<ThreadIdOp>(stage);
    if (mayHaveFaulted) {
      CodeBuilder b(&stage.getBody().front().front());
      leaveIf(b, FaultedOp::create(b, b.getI1Type()));
    }
    if (stage != stages.front())
      stage->moveAfter(dispatches.back());
    dispatches.append(isOrdered ? orderFaults(stage)
                                : SmallVector<KernelOp>{stage});
    mayHaveFaulted |= hasChecks;
    needsScratch |= isOrdered;
  }
  KernelOp first = dispatches.front();
  for (KernelOp follower : llvm::drop_begin(dispatches)) {
    if (ArrayAttr guard = follower.getGuardAttr())
      for (ExprAttr condition : guard.getAsRange<ExprAttr>())
        first.addGuard(condition);
    follower.removeGuardAttr();
    follower.setFollows(true);
  }
  if (needsScratch)
    first.setScratchAttr(ArrayAttr::get(
        first.getContext(),
        LaunchAlgebra(first.getContext()).constant(sizeof(int32_t))));
}

namespace {

struct JoinStages : impl::JoinStagesPassBase<JoinStages> {
  void runOnOperation() override {
    llvm::MapVector<std::pair<Attribute, Attribute>, SmallVector<KernelOp>>
        chains;
    for (KernelOp entry : getOperation().getOps<KernelOp>()) {
      if (!entry->hasAttr(stage::extents))
        continue;
      giveOwnGrid(entry);
      if (entry->hasAttr(stage::chained))
        chains[{entry.getSpecializesAttr(), entry.getTargetAttr()}].push_back(
            entry);
    }
    for (const auto &[key, stages] : chains)
      chain(stages);

    LaunchAlgebra algebra(&getContext());
    for (KernelOp entry : getOperation().getOps<KernelOp>()) {
      entry->removeAttr(stage::chained);
      if (!entry->removeAttr(stage::extents) || entry.getFollows())
        continue;
      // A caller who asks for more work-items gets as many runs of the method.
      for (unsigned dimension = 0; dimension < 3; ++dimension)
        entry.addGuard(
            algebra.equal(algebra.leaf(ExprKind::GlobalSize, dimension),
                          algebra.constant(1)));
    }
  }
};

} // namespace

} // namespace mlir::jtg
