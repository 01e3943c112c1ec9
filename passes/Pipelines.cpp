#include "passes/Passes.h"

#include "mlir/Pass/PassRegistry.h"

namespace mlir::jtg {

namespace {
#define GEN_PASS_REGISTRATION
#include "passes/Passes.h.inc"
} // namespace

void buildVerifyInputPipeline(OpPassManager &pm) {
  pm.addPass(createVerifyOperationsPass());
  pm.addPass(createVerifyCallsPass());
}

void buildStructurePipeline(OpPassManager &pm) {
  pm.addPass(createNormalizePass());
  pm.addPass(createLiftControlFlowPass());
  pm.addPass(createInlinePass());
  pm.addNestedPass<KernelOp>(createApplyOptionsPass());
  pm.addPass(createTidyControlFlowPass());
}

void buildVerifyPipeline(OpPassManager &pm) {
  pm.addNestedPass<KernelOp>(createVerifyMemoryPass());
  pm.addNestedPass<KernelOp>(createVerifyBarriersPass());
}

void buildOptimizePipeline(OpPassManager &pm) {
  pm.addNestedPass<KernelOp>(createInferAccessPass());
  pm.addNestedPass<KernelOp>(createRemoveChecksPass());
  pm.addPass(createSimplifyPass());
  pm.addPass(createAddFastEntryPass());
  pm.addNestedPass<KernelOp>(createRemoveChecksPass());
  pm.addPass(createSimplifyPass());
  pm.addPass(createCoarsenPass());
  pm.addPass(createPruneEntriesPass());
  pm.addPass(createSimplifyPass());
}

static void addValueLowerings(OpPassManager &pm) {
  pm.addPass(createLowerArithmeticPass());
  pm.addPass(createLowerArraysPass());
}

void buildLowerPipeline(OpPassManager &pm) {
  pm.addNestedPass<KernelOp>(createInferAccessPass());
  pm.addNestedPass<KernelOp>(createLowerChecksPass());
  pm.addNestedPass<KernelOp>(createClearLocalArraysPass());
  addValueLowerings(pm);
  pm.addPass(createConvertToGPUPass());
  pm.addPass(createSimplifyPass());
  pm.addPass(createFinalizeDeviceFormPass());
}

static void buildDeviceFormPipeline(OpPassManager &pm) {
  buildLowerPipeline(pm);
  pm.addPass(createExpandFaultRecordsPass());
}

static void buildLibraryPipeline(OpPassManager &pm) {
  pm.addPass(createLiftControlFlowPass());
  pm.addPass(createTidyControlFlowPass());
  addValueLowerings(pm);
  pm.addPass(createSimplifyPass());
}

static void buildCompilePipeline(OpPassManager &pm) {
  buildVerifyInputPipeline(pm);
  buildStructurePipeline(pm);
  buildVerifyPipeline(pm);
  buildOptimizePipeline(pm);
  buildDeviceFormPipeline(pm);
}

void registerPassesAndPipelines() {
  registerPasses();
  using Pipeline = PassPipelineRegistration<>;
  Pipeline("jtg-verify-input", "Refuse input that the passes cannot take",
           buildVerifyInputPipeline);
  Pipeline("jtg-structure", "Make each kernel one tree of scf ops",
           buildStructurePipeline);
  Pipeline("jtg-verify", "Refuse structured kernels that break a rule",
           buildVerifyPipeline);
  Pipeline("jtg-optimize", "Remove checks and add the guarded entry points",
           buildOptimizePipeline);
  Pipeline("jtg-lower", "Lower structured kernels to the device form",
           buildDeviceFormPipeline);
  Pipeline("jtg-compile", "All of the steps, from input to the device form",
           buildCompilePipeline);
  Pipeline("jtg-library", "Lower unchecked functions to the device form",
           buildLibraryPipeline);
}

} // namespace mlir::jtg
