// Makes one kernel of the launches that a recording has in a row. The runtime
// asks for that with a module of this form:
//
//   module attributes {jtg.launches} {
//     module attributes {jtg.arguments = array<i32: 0, 1, -1>,
//                        jtg.grid = array<i32: 2, -2, -2>,
//                        jtg.factors = array<i32>} { jtg.kernel ... }
//     ...
//   }
//
// Each number is a parameter of the fused kernel, in the order of first use; -1
// and -2 stand for the ints 0 and 1. Equal ints and identical arrays have one
// number, and no other array overlaps one that is written. `jtg.factors` has
// pairs whose product is the grid's first size.

#ifndef JTG_PASSES_FUSION_FUSION_H
#define JTG_PASSES_FUSION_FUSION_H

#include "passes/analysis/integers/RangeAnalysis.h"

namespace mlir::jtg {

inline constexpr StringLiteral launchesAttribute = "jtg.launches";

/// Whether it is short, and its work-items have nothing to do with each other.
bool isFusible(KernelOp kernel);
/// The text of a structured kernel and its tables, or nothing if it is not
/// fusible.
std::string fusibleFormOf(KernelOp kernel);

struct FusedLaunches {
  /// How many, from the first.
  unsigned count = 0;
  /// When the kernel gives their results, and is expected to be faster.
  Assumptions conditions;
  std::array<ExprAttr, 3> grid;
};

/// Leaves in `request` a kernel for as many launches as can be fused, or says
/// why there is none. Whether they may fault is for the runtime to know.
FailureOr<FusedLaunches> fuseLaunches(ModuleOp request);

} // namespace mlir::jtg

#endif // JTG_PASSES_FUSION_FUSION_H
