#include "passes/schedule/source/SlidingLoops.h"

#include "dialects/utils/Unroll.h"
#include "passes/analysis/integers/IndexAnalysis.h"
#include "passes/analysis/integers/RangeAnalysis.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg {

/// A clamped loop runs its whole length, also where a huge radius means "all".
static constexpr int64_t maxClampedLength = 255;

scf::IfOp restrictBody(scf::ForOp loop,
                       function_ref<Value(CodeBuilder &)> test) {
  Block &body = *loop.getBody();
  Operation *start = &body.front();
  CodeBuilder b(start);
  Operation *yield = body.getTerminator();
  scf::IfOp branch = b.choose(
      loop.getResultTypes(), test(b),
      [&] { return SmallVector<Value>(yield->getOperands()); },
      [&] { return SmallVector<Value>(loop.getRegionIterArgs()); });
  branch.thenBlock()->getOperations().splice(
      branch.thenBlock()->begin(), body.getOperations(), start->getIterator(),
      yield->getIterator());
  yield->setOperands(branch.getResults());
  return branch;
}

namespace {

/// `base + offset`.
struct LoopEnd {
  Value base;
  int64_t offset = 0;
};

struct SlidingWindow {
  scf::ForOp loop;
  LoopEnd first;
  ExprAttr length;
  bool isClamped;
};

} // namespace

/// The end itself, and then what it would be without a `Clamp`.
template <typename Clamp>
static SmallVector<LoopEnd> unclamped(Value end) {
  SmallVector<LoopEnd> ends{{end}};
  int64_t offset = 0;
  if (auto sum = end.getDefiningOp<arith::AddIOp>();
      sum && getConstantIntValue(sum.getRhs()) == 1) {
    end = sum.getLhs();
    offset = 1;
  }
  if (auto clamp = end.getDefiningOp<Clamp>())
    ends.append({{clamp.getLhs(), offset}, {clamp.getRhs(), offset}});
  return ends;
}

static std::optional<SlidingWindow>
findWindow(scf::ForOp loop, IndexAnalysis &indices, RangeAnalysis &ranges) {
  LaunchAlgebra &algebra = ranges.getAlgebra();
  auto formOf = [&](LoopEnd end) {
    return indices.formOf(end.base) + end.offset;
  };
  auto isSmall = [&](LoopEnd end, Assumptions &needs) {
    Range range = ranges.rangeOf(end.base, loop->getBlock());
    addAssumptions(needs, range.assumptions);
    return ranges.assume(
               algebra.lessEqual(algebra.constant(-(1 << 29)), range.low),
               needs) &&
           ranges.assume(
               algebra.lessEqual(range.high, algebra.constant((3 << 29) - 2)),
               needs);
  };
  for (LoopEnd first : unclamped<arith::MaxSIOp>(loop.getLowerBound()))
    for (LoopEnd end : unclamped<arith::MinSIOp>(loop.getUpperBound())) {
      ExprAttr length = indices.toLaunchExpr(formOf(end) - formOf(first));
      bool isClamped = first.base != loop.getLowerBound() ||
                       end.base != loop.getUpperBound();
      Assumptions needs;
      if (!length || indices.isFixedAtLaunch(formOf(first)) ||
          !isSmall(first, needs) || !isSmall(end, needs) ||
          !ranges.assume(algebra.lessEqual(algebra.constant(1), length),
                         needs) ||
          !ranges.assume(
              algebra.lessEqual(
                  length,
                  algebra.constant(isClamped ? maxClampedLength : 1 << 29)),
              needs))
        continue;
      for (ExprAttr condition : needs)
        indices.getKernel().addGuard(condition);
      return SlidingWindow{loop, first, length, isClamped};
    }
  return std::nullopt;
}

bool countSlidingLoops(Domain &domain) {
  KernelOp entry = domain.kernel();
  IndexAnalysis indices(entry, Wrapping::Possible);
  RangeAnalysis ranges = domain.ranges();
  SmallVector<SlidingWindow> windows;
  entry.walk([&](scf::ForOp loop) {
    if (countsByOnes(loop))
      if (std::optional<SlidingWindow> window =
              findWindow(loop, indices, ranges))
        windows.push_back(*window);
  });
  // Inner loops come first, so the ends that each remembers still stand.
  for (SlidingWindow &window : windows) {
    scf::ForOp loop = window.loop;
    Value counter = loop.getInductionVar();
    if (window.isClamped)
      restrictBody(loop, [&](CodeBuilder &b) {
        Value begun = b.compare(counter, Predicate::sge, loop.getLowerBound());
        return b.both(begun,
                      b.compare(counter, Predicate::slt, loop.getUpperBound()));
      });
    CodeBuilder b(loop);
    Value first = b.addExact(window.first.base, b.i32(window.first.offset));
    loop.setLowerBound(b.i32(0));
    loop.setUpperBound(b.launchValue(window.length));
    b.setInsertionPointToStart(loop.getBody());
    auto shifted = arith::AddIOp::create(b, first, counter,
                                         arith::IntegerOverflowFlags::nsw);
    counter.replaceAllUsesExcept(shifted, shifted);
  }
  return !windows.empty();
}

} // namespace mlir::jtg
