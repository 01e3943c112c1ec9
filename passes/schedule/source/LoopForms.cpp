#include "passes/schedule/source/LoopForms.h"

#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/schedule/source/SlidingLoops.h"
#include "passes/schedule/source/Source.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

/// A loop at the top level with fewer is written out.
static constexpr int64_t minTiledIterations = 16;

static bool isTileable(scf::ForOp loop) {
  return countsByOnes(loop) &&
         contains<LoadOp, StoreOp, MaskedLoadOp, MaskedStoreOp>(loop);
}

SmallVector<scf::ForOp> tileableLoopsOf(Block &body) {
  return llvm::filter_to_vector(body.getOps<scf::ForOp>(), isTileable);
}

/// Null unless the launch fixes it.
static ExprAttr iterationsOf(scf::ForOp loop, Domain &domain) {
  IndexAnalysis indices(domain.kernel(), Wrapping::Possible);
  LaunchAlgebra &algebra = indices.getAlgebra();
  Polynomial first = indices.formOf(loop.getLowerBound());
  Polynomial end = indices.formOf(loop.getUpperBound());
  ExprAttr count = indices.toLaunchExpr(end - first);
  ExprAttr limit = algebra.constant(1 << 30);
  return countsByOnes(loop) && indices.isFixedAtLaunch(first) && count &&
                 domain.assume(algebra.lessEqual(
                     domain.magnitudeOf(first, indices), limit)) &&
                 domain.assume(algebra.lessEqual(algebra.constant(1), count))
             ? count
             : nullptr;
}

/// Makes one loop of two, whose counters are the digits of its own. What stood
/// before the inner loop is then computed in every iteration.
static void collapse(scf::ForOp outer, Domain &domain) {
  auto nested = outer.getOps<scf::ForOp>();
  if (!llvm::hasSingleElement(nested))
    return;
  scf::ForOp inner = *nested.begin();
  auto mayRepeat = [&](Operation &op) {
    std::optional<ElementAccess> access = ElementAccess::of(&op);
    return &op == inner || mayRunAnywhere(&op) ||
           (access && isReadOnly(access->memory));
  };
  if (!llvm::equal(inner.getInitArgs(), outer.getRegionIterArgs()) ||
      !llvm::equal(inner.getResults(), outer.getYieldedValues()) ||
      !llvm::all_of(outer.getRegionIterArgs(),
                    std::mem_fn(&Value::hasOneUse)) ||
      !llvm::all_of(inner.getResults(), std::mem_fn(&Value::hasOneUse)) ||
      !llvm::all_of(outer.getBody()->without_terminator(), mayRepeat))
    return;
  LaunchAlgebra algebra(outer.getContext());
  ExprAttr count = iterationsOf(inner, domain);
  ExprAttr total = algebra.mul(count, iterationsOf(outer, domain));
  if (!domain.assume(algebra.lessEqual(total, algebra.constant(1 << 30))))
    return;

  CodeBuilder b(outer);
  Value first = outer.getLowerBound();
  Value divisor = b.launchValue(count);
  outer.setLowerBound(b.i32(0));
  outer.setUpperBound(b.launchValue(total));
  b.setInsertionPointToStart(outer.getBody());
  Value counter = outer.getInductionVar();
  auto quotient = arith::DivSIOp::create(b, counter, divisor);
  counter.replaceAllUsesExcept(b.add(quotient, first), quotient);
  b.setInsertionPoint(inner);
  SmallVector<Value> arguments{b.add(
      arith::RemSIOp::create(b, counter, divisor), inner.getLowerBound())};
  llvm::append_range(arguments, inner.getInitArgs());
  Operation *yield = inner.getBody()->getTerminator();
  IRRewriter(b).inlineBlockBefore(inner.getBody(), inner, arguments);
  inner.replaceAllUsesWith(yield->getOperands());
  yield->erase();
  inner.erase();
}

static bool dependsOnData(Value value) {
  return dependsOn(value, [](Operation *op) {
    return isa<LoadOp, MaskedLoadOp, AtomicOp>(op);
  });
}

static bool dependsOnIds(ValueRange values) {
  return llvm::any_of(values, [](Value value) {
    return dependsOn(value, llvm::IsaPred<GlobalIdOp>);
  });
}

/// A loop under a test of the ids runs for all of a tile, under a mask. Any
/// other test may well be false everywhere, and keeps its loop.
static void liftOutOfBranches(Block &body) {
  for (auto branch : llvm::to_vector(body.getOps<scf::IfOp>())) {
    SmallVector<scf::ForOp> loops;
    bool suits = true;
    branch.walk<WalkOrder::PreOrder>([&](scf::ForOp loop) {
      loops.push_back(loop);
      suits &= isTileable(loop) && !dependsOnData(loop.getLowerBound()) &&
               !dependsOnData(loop.getUpperBound());
      for (auto around = loop->getParentOfType<scf::IfOp>(); around;
           around = around->getParentOfType<scf::IfOp>())
        suits &= dependsOnIds(around.getCondition()) &&
                 !dependsOnData(around.getCondition());
      return WalkResult::skip();
    });
    if (!suits || loops.empty())
      continue;
    for (scf::ForOp loop : loops)
      loop->setAttr(anyLaneAttribute, UnitAttr::get(loop.getContext()));
    flatten(branch, Loads::Speculated);
  }
}

/// Masks the body of `loop` by what `test` computes at its top, and gives that.
static Value maskBody(scf::ForOp loop, Loads loads,
                      function_ref<Value(CodeBuilder &)> test) {
  scf::IfOp branch = restrictBody(loop, test);
  Value condition = branch.getCondition();
  flatten(branch, loads);
  return condition;
}

/// With a common start, each thread meets its own elements in every pass.
static void startAtZero(scf::ForOp loop) {
  int64_t first = getConstantIntValue(loop.getLowerBound()).value_or(0);
  if (first <= 0 || first >= minTiledIterations)
    return;
  maskBody(loop, Loads::Masked, [&](CodeBuilder &b) {
    return b.compare(loop.getInductionVar(), Predicate::sge, b.i32(first));
  });
  loop.setLowerBound(CodeBuilder(loop).i32(0));
}

static void flattenBody(scf::ForOp loop, LoopUse use) {
  Variation carried(0);
  for (Value value : loop.getRegionIterArgs())
    carried.seed(value, 1);
  carried.spread(*loop.getBody());
  SmallVector<std::pair<scf::IfOp, Loads>> branches;
  for (scf::IfOp branch : loop.getOps<scf::IfOp>())
    if (isCheapChoice(branch) || !isMemoryEffectFree(branch))
      branches.emplace_back(branch, use == LoopUse::Product ||
                                            carried.of(branch.getCondition())
                                        ? Loads::Speculated
                                        : Loads::Masked);
  for (auto [branch, loads] : branches)
    flatten(branch, loads);
}

std::unique_ptr<Domain> exposeLoops(const Domain &domain, LoopUse use) {
  if (!contains<scf::ForOp>(domain.kernel()) ||
      contains<AllocOp>(domain.kernel()))
    return nullptr;
  auto copy = std::make_unique<Domain>(domain);
  if (use == LoopUse::Product)
    copy->kernel().walk([&](scf::ForOp loop) { collapse(loop, *copy); });
  unrollShortLoops(*copy, minTiledIterations - 1);
  liftOutOfBranches(copy->body());
  SmallVector<scf::ForOp> loops = tileableLoopsOf(copy->body());
  if (loops.empty())
    return nullptr;

  for (scf::ForOp loop : loops) {
    flattenBody(loop, use);
    if (dependsOnIds({loop.getLowerBound(), loop.getUpperBound()}))
      maskBody(loop, Loads::Speculated,
               [&](CodeBuilder &b) {
                 Value counter = loop.getInductionVar();
                 Value begun =
                     b.compare(counter, Predicate::sge, loop.getLowerBound());
                 return arith::AndIOp::create(
                     b, begun,
                     b.compare(counter, Predicate::slt, loop.getUpperBound()));
               })
          .getDefiningOp()
          ->setAttr(ownIterationAttribute, UnitAttr::get(loop.getContext()));
    else if (loops.size() > 1)
      startAtZero(loop);
  }
  copy->kernel().walk([](Operation *op) { op->removeAttr(anyLaneAttribute); });
  return copy;
}

} // namespace mlir::jtg
