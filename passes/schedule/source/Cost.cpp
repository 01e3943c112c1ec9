#include "passes/schedule/source/Cost.h"

#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/utils/LoopIndices.h"

namespace mlir::jtg {

static constexpr double guessedIterations = 16;
static constexpr double instructionsOfCycle = 4;
/// To start, find its ids and end.
static constexpr double instructionsOfThread = 12;
/// Beyond this, the wide accesses of neighbouring threads waste the cache.
static constexpr int64_t maxBytesOfRun = 64;

double linesOf(int64_t distance) {
  return std::clamp(static_cast<double>(distance) / 4, 1.0, 32.0);
}

double runsOf(Operation *op, Operation *outer) {
  double runs = 1;
  for (op = op->getParentOp(); op != outer && !isa<KernelOp>(op);
       op = op->getParentOp())
    if (isa<LoopLikeOpInterface>(op))
      runs *= guessedIterations;
  return runs;
}

static int64_t copiesOf(unsigned bits, int32_t columns, int32_t rows) {
  return int64_t{bits & 1 ? columns : 1} * (bits & 2 ? rows : 1);
}

static void
forEachInstruction(Source &source,
                   function_ref<void(Operation *, unsigned)> visit) {
  source.kernel().walk([&](Operation *op) {
    if (op->getNumRegions() == 0)
      visit(op,
            source.variation.of(op) | source.variation.of(op->getResults()));
  });
}

int64_t sizeOfBlock(Source &source, int32_t columns, int32_t rows) {
  int64_t size = 0;
  forEachInstruction(source, [&](Operation *op, unsigned bits) {
    size += weightOf(op) * copiesOf(bits, columns, rows);
  });
  return size;
}

/// In a loop nothing folds a clamp, and no offset is known to be aligned.
static bool becomesWide(Source &source, const BufferAccess &access) {
  Polynomial form = source.indices.formOf(access.index);
  if (runsOf(access.op) > 1 &&
      (!source.indices.strideAlong(form, 0U) ||
       llvm::any_of(form.terms(), [&](const Polynomial::Term &term) {
         return !term.symbols.empty() &&
                source.indices.isFixedAtLaunch({term.symbols, 1});
       })))
    return false;
  // A wide store must not leave gaps.
  int64_t stores = llvm::count_if(source.accessesIn(), [&](auto &other) {
    return other.writes && other.array == access.array;
  });
  return !isa<AtomicOp>(access.op) &&
         isPrimitive(elementTypeOf(access.array.getType())) &&
         (!access.writes ||
          stores * access.bytes >= source.distanceOf(access, 0));
}

double costOfBlock(Source &source, int32_t columns, int32_t rows) {
  double instructions = instructionsOfThread;
  forEachInstruction(source, [&](Operation *op, unsigned bits) {
    instructions +=
        runsOf(op) *
        static_cast<double>(weightOf(op) * copiesOf(bits, columns, rows));
  });
  double lines = 0;
  for (const BufferAccess &access : source.accessesIn()) {
    int64_t distance = source.distanceOf(access, 0);
    double each = linesOf(distance * columns);
    if (columns > 1 && distance > 0 && distance * columns <= maxBytesOfRun &&
        becomesWide(source, access))
      each = static_cast<double>(distance) / 4;
    lines += runsOf(access.op) * each *
             static_cast<double>(
                 copiesOf(source.variation.of(access.op), columns, rows));
  }
  return (instructions / instructionsOfCycle + lines) / (columns * rows);
}

bool waitsForGathers(KernelOp kernel) {
  constexpr int64_t maxWeight = 200;
  bool waits = false;
  kernel.walk([&](scf::ForOp loop) { waits |= gathers(loop); });
  return waits && !contains<AllocOp>(kernel) && weightOf(kernel) <= maxWeight;
}

ExprAttr perComputeUnit(LaunchAlgebra &algebra, int64_t factor) {
  return algebra.mul(algebra.leaf(ExprKind::Device, 0),
                     algebra.constant(factor));
}

ExprAttr atLeast(LaunchAlgebra &algebra, ExprAttr value, int64_t least) {
  return algebra.lessEqual(algebra.constant(least), value);
}

ExprAttr divideUp(LaunchAlgebra &algebra, ExprAttr value, ExprAttr divisor) {
  return algebra.floorDiv(algebra.add(value, algebra.add(divisor, -1)),
                          divisor);
}

ExprAttr powerOfTwoIn(LaunchAlgebra &algebra, ExprAttr value, int64_t least,
                      int64_t most) {
  // Steps that are used twice are computed once, so the size is no concern.
  auto apply = [](ExprKind kind, ExprAttr a, ExprAttr b) {
    return ExprAttr::get(kind, a, b);
  };
  if (std::optional<int64_t> number = LaunchAlgebra::constantOf(value))
    return algebra.constant(static_cast<int64_t>(
        llvm::bit_floor<uint64_t>(std::clamp(*number, least, most))));
  ExprAttr power = algebra.constant(least);
  for (int64_t half = least; value && half < most; half *= 2)
    power = apply(
        ExprKind::Add, power,
        apply(ExprKind::Mul, algebra.constant(half),
              apply(ExprKind::LessEqual, algebra.constant(2 * half), value)));
  return power;
}

} // namespace mlir::jtg
