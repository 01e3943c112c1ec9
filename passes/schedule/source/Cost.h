// The cost model. It counts cycles of one compute unit for a subgroup: four
// instructions issue in a cycle, and the cache serves one line of 128 bytes.

#ifndef JTG_PASSES_SCHEDULE_SOURCE_COST_H
#define JTG_PASSES_SCHEDULE_SOURCE_COST_H

#include "passes/schedule/source/Source.h"

namespace mlir::jtg {

/// A schedule must cost less than this share of what the plain kernel does.
inline constexpr double worthwhileShare = 0.95;

/// The lines that a subgroup touches, if its threads are `distance` bytes
/// apart.
double linesOf(int64_t distance);

/// How often `op` runs each time that `outer` does, by a guess where need be.
double runsOf(Operation *op, Operation *outer = nullptr);

/// For a work-item, where a thread runs `columns` by `rows` in lock step. With
/// 1 by 1, it is the plain kernel's.
double costOfBlock(Source &source, int32_t columns, int32_t rows);
/// The instructions of such a thread.
int64_t sizeOfBlock(Source &source, int32_t columns, int32_t rows);

/// Whether a short kernel waits for `x[a[k]]` in a loop, so that more registers
/// let more of those loads overlap.
bool waitsForGathers(KernelOp kernel);

/// The device's compute units times `factor`.
ExprAttr perComputeUnit(LaunchAlgebra &algebra, int64_t factor);
ExprAttr atLeast(LaunchAlgebra &algebra, ExprAttr value, int64_t least);
ExprAttr divideUp(LaunchAlgebra &algebra, ExprAttr value, ExprAttr divisor);
/// The largest power of two up to `value`, held within two others.
ExprAttr powerOfTwoIn(LaunchAlgebra &algebra, ExprAttr value, int64_t least,
                      int64_t most);

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_SOURCE_COST_H
