#include "passes/races/Samples.h"

#include "dialects/utils/ValueFlow.h"

namespace mlir::jtg {

/// The first samples are regular, and the rest are mixed at random.
enum : uint8_t { Smallest, Round, Ample, Cramped, FirstLine };
static_assert(Samples::lines == 7 << FirstLine);

/// The same on every machine, so that a bundle is reproducible.
static int64_t pick(ArrayRef<int64_t> choices, unsigned sample, uint64_t key) {
  uint64_t mixed = (key * Samples::count + sample + 1) * 0x9E3779B97F4A7C15;
  mixed = (mixed ^ mixed >> 31) * 0xD6E8FEB86659FD93;
  return choices[(mixed >> 32) % choices.size()];
}

Samples::Samples(Sharing &sharing, IndexAnalysis &indices)
    : kernel(indices.getKernel()) {
  bool hasGroups = kernel.observesGroup();
  bool countsGroups = contains<GroupIdOp, NumGroupsOp>(kernel);
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    SmallVector<SymbolId, 2> ids = indices.idsOf(dimension);
    for (unsigned sample = 0; sample < count; ++sample) {
      int64_t &outer = groups[sample][dimension];
      int64_t &inner = groupSizes[sample][dimension];
      outer = pick({1, 2, 5, 64, 4096}, sample, dimension);
      inner = pick({2, 4, 16, 64, 256}, sample, dimension + 3);
      bool isLine = lines >> sample & 1;
      if (sample == Round || sample == Cramped || isLine) {
        outer = sample == Cramped ? 4096 : 4;
        inner = sample == Cramped ? 256 : 16;
      } else if (sample == Smallest || sample == Ample) {
        outer = sample == Smallest ? 1 : 2;
        inner = sample == Smallest ? 2 : 4;
      }
      // A kernel that asks about groups is meant for several. One that does not
      // ask for an id may be meant for launches without it.
      if (hasGroups && countsGroups && dimension == 0)
        outer = std::max<int64_t>(outer, 2);
      if (sample == Smallest && sharing.isIdle(ids.back()))
        inner = 1;
      if (sample == Smallest && dimension == 0 && outer * inner == 1 &&
          !kernel.getLocalSize())
        single = 1 << Smallest;
      if (sharing.ignores(dimension) ||
          (isLine && sample != FirstLine + dimension))
        outer = inner = 1;
      if (auto shape = kernel.getLocalSize())
        inner = (*shape)[dimension];
    }
  }
}

int64_t Samples::valueOfLeaf(ExprAttr leaf, unsigned sample) const {
  int64_t first = leaf.getFirst();
  switch (leaf.getKind()) {
  case ExprKind::Constant:
    return first;
  case ExprKind::LocalSize:
    return groupSizes[sample][first];
  case ExprKind::GlobalSize:
    return groups[sample][first] * groupSizes[sample][first];
  default:
    break;
  }
  if (KernelOp(kernel).getArgumentTypes()[first].isInteger(1))
    return pick({0, 1}, sample, first + 6);
  if (sample < FirstLine + 3)
    return std::array{8, 64, 1 << 20, 4, 100, 100, 100}[sample];
  if (leaf.getKind() == ExprKind::Length)
    return pick({3, 8, 64, 100, 1000, 1 << 20}, sample, first + 6);
  return pick({0, 1, 1, 2, 3, 8, 16, 33, 64, 100, 1000}, sample, first + 6);
}

Samples::Values Samples::valuesOf(ExprAttr expr) {
  if (auto found = known.find(expr); found != known.end())
    return found->second;
  Values values;
  if (expr.isLeaf()) {
    for (unsigned sample = 0; sample < count; ++sample)
      values[sample] = valueOfLeaf(expr, sample);
    return known[expr] = values;
  }
  ExprKind kind = expr.getKind();
  bool divides = kind == ExprKind::FloorDiv || kind == ExprKind::FloorMod;
  Values lhs = valuesOf(expr.getLhs());
  Values rhs = valuesOf(expr.getRhs());
  for (auto [value, a, b] : llvm::zip(values, lhs, rhs))
    if (a && b && (!divides || *b > 0))
      value = LaunchAlgebra::apply(kind, *a, *b);
  return known[expr] = values;
}

Samples::Set Samples::where(ExprAttr condition) {
  Set set = 0;
  if (condition)
    for (auto [sample, value] : llvm::enumerate(valuesOf(condition)))
      set |= static_cast<Set>(value == 1) << sample;
  return set;
}

int64_t Samples::typicalValueOf(ExprAttr expr) {
  return expr ? valuesOf(expr)[Round].value_or(0) : 0;
}

} // namespace mlir::jtg
