// jtg's passes, and the pipelines that order them.

#ifndef JTG_PASSES_PASSES_H
#define JTG_PASSES_PASSES_H

#include "dialects/jtg/Dialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::jtg {

#define GEN_PASS_DECL
#include "passes/Passes.h.inc"

/// The largest group that a kernel with `jtg.shuffle` runs in, unless it fixes
/// its group's shape.
inline constexpr int32_t maxShuffleGroupSize = 1024;

/// The steps of a compilation, in order; docs/architecture.md describes them.
void buildVerifyInputPipeline(OpPassManager &pm);
void buildStructurePipeline(OpPassManager &pm);
void buildVerifyPipeline(OpPassManager &pm);
void buildRacesPipeline(OpPassManager &pm);
/// `targets` are names from dialects/utils/Target.h.
void buildOptimizePipeline(OpPassManager &pm, ArrayRef<std::string> targets);
/// Leaves `jtg.record` and `jtg.shuffle`, which each target expands its own
/// way.
void buildLowerPipeline(OpPassManager &pm);

/// Registers every pass, and each pipeline under its name.
void registerPassesAndPipelines();

} // namespace mlir::jtg

#endif // JTG_PASSES_PASSES_H
