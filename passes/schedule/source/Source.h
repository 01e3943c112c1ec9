// A kernel that is ready to be scheduled, with what the analyses say of it.

#ifndef JTG_PASSES_SCHEDULE_SOURCE_SOURCE_H
#define JTG_PASSES_SCHEDULE_SOURCE_SOURCE_H

#include "passes/analysis/values/Variation.h"
#include "passes/schedule/source/Domain.h"
#include "passes/tiles/Masks.h"

namespace mlir::jtg {

/// Some axes that count as one, the first fastest.
using Side = SmallVector<unsigned, 3>;

/// The bits that `Source::variation` gives to the axes of `side`.
inline unsigned bitsOf(const Side &side) {
  unsigned bits = 0;
  for (unsigned axis : side)
    bits |= 1U << axis;
  return bits;
}

/// An access of any kind to an array parameter.
struct BufferAccess {
  Operation *op;
  BlockArgument array;
  Value index;
  /// Of one element.
  int64_t bytes;
  bool writes;
};

class Source {
public:
  explicit Source(std::unique_ptr<Domain> prepared);

  KernelOp kernel() const { return domain->kernel(); }
  Block &body() const { return domain->body(); }
  unsigned rank() const { return domain->extents.size(); }
  LaunchAlgebra &algebra() { return indices.getAlgebra(); }
  ExprAttr extentOf(const Side &side);
  /// The axes that are in neither.
  Side axesBeside(const Side &first, const Side &second = {}) const;

  /// Whether any thread can compute `value`, a value of the body's top level,
  /// for any work-item, at any time.
  bool isRecomputable(Value value) const {
    return recomputable.contains(value);
  }

  /// About how many bytes `access` moves between neighbours along an axis, or
  /// between iterations. It is 0 also where data decide.
  int64_t distanceOf(const BufferAccess &access, unsigned axis);
  int64_t distanceOf(const BufferAccess &access, scf::ForOp loop);
  /// Those in `op`, or in the whole kernel.
  SmallVector<BufferAccess> accessesIn(Operation *op = nullptr) const;

  std::unique_ptr<Domain> domain;
  IndexAnalysis indices;
  /// Axis `a` has bit `a`.
  Variation variation;

private:
  DenseSet<Value> recomputable;
};

/// Unrolls the loops of a few iterations, innermost first. A loop at the top
/// level is unrolled only up to `mostAtTop` iterations.
void unrollShortLoops(Domain &domain, int64_t mostAtTop);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_SOURCE_SOURCE_H
