#include "passes/Passes.h"

#include "dialects/utils/Target.h"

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
  pm.addPass(createPackHalvesPass());
  pm.addPass(createNormalizePass());
  pm.addPass(createLiftControlFlowPass());
  pm.addPass(createInlinePass());
  pm.addNestedPass<KernelOp>(createApplyOptionsPass());
  pm.addPass(createTidyControlFlowPass());
}

namespace {
/// Goes on after a verifier fails, so that one run reports every refusal.
struct VerifyAll : PassWrapper<VerifyAll, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(VerifyAll)

  StringRef getArgument() const override { return "jtg-verify-all"; }

  void runOnOperation() override {
    markAllAnalysesPreserved();
    for (KernelOp kernel : getOperation().getOps<KernelOp>())
      for (auto create : {createVerifyMemoryPass, createVerifyBarriersPass,
                          createVerifyFormatsPass, createVerifyFeaturesPass,
                          createVerifyOptionsPass, createWarnOfMistakesPass}) {
        OpPassManager verifier(KernelOp::getOperationName());
        verifier.addPass(create());
        if (failed(runPipeline(verifier, kernel)))
          signalPassFailure();
      }
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    createVerifyMemoryPass()->getDependentDialects(registry);
  }
};
} // namespace

void buildVerifyPipeline(OpPassManager &pm) {
  pm.addPass(std::make_unique<VerifyAll>());
}

void buildRacesPipeline(OpPassManager &pm) {
  pm.addNestedPass<KernelOp>(createResolveRacesPass());
  // An atomic gives each work-item its own value, where a load gave all the
  // same.
  pm.addNestedPass<KernelOp>(createVerifyBarriersPass());
}

void buildOptimizePipeline(OpPassManager &pm, ArrayRef<std::string> targets) {
  pm.addNestedPass<KernelOp>(createExpandImagesPass());
  pm.addPass(createPeepholePass());
  pm.addNestedPass<KernelOp>(createInferAccessPass());
  pm.addNestedPass<KernelOp>(createOrderAxesPass());
  pm.addNestedPass<KernelOp>(createRemoveChecksPass());
  pm.addPass(createSimplifyPass());
  pm.addPass(createAddFastEntryPass());
  pm.addNestedPass<KernelOp>(createRemoveChecksPass());
  // A loop's end may be a load that has just lost its check.
  pm.addNestedPass<KernelOp>(createCountLoopsPass());
  pm.addNestedPass<KernelOp>(createRemoveChecksPass());
  pm.addPass(createSimplifyPass());
  pm.addPass(createParallelizeLoopsPass());
  pm.addNestedPass<KernelOp>(createPromoteElementsPass());
  pm.addPass(createPeepholePass({.guardedOnly = true}));
  SmallVector<std::string> scheduled(targets);
  llvm::erase(scheduled, cpuTarget.name);
  if (targets.empty() || !scheduled.empty()) {
    pm.addPass(createSchedulePass({.targets = scheduled}));
    pm.addPass(createWarnOfScatteringPass());
  }
  pm.addNestedPass<KernelOp>(createDistributeTilesPass());
  pm.addNestedPass<KernelOp>(createFoldEdgesPass());
  pm.addNestedPass<KernelOp>(createMergeAccessesPass());
  if (llvm::is_contained(targets, cpuTarget.name))
    pm.addPass(createAddCpuEntryPass());
  pm.addNestedPass<KernelOp>(createDivideByReciprocalPass());
  pm.addPass(createJoinStagesPass());
  pm.addPass(createPruneEntriesPass());
  pm.addNestedPass<KernelOp>(createUnrollPrivatePass());
  pm.addNestedPass<KernelOp>(createBatchChecksPass());
  pm.addNestedPass<KernelOp>(createOverlapLoadsPass());
  pm.addPass(createSimplifyPass());
}

static void addValueLowerings(OpPassManager &pm) {
  pm.addPass(createLowerArithmeticPass());
  pm.addPass(createLowerArraysPass());
}

void buildLowerPipeline(OpPassManager &pm) {
  pm.addNestedPass<KernelOp>(createExpandImagesPass());
  pm.addNestedPass<KernelOp>(createInferAccessPass());
  pm.addNestedPass<KernelOp>(createHideLoopStepsPass());
  pm.addNestedPass<KernelOp>(createHideNegationsPass());
  pm.addNestedPass<KernelOp>(createLowerChecksPass());
  addValueLowerings(pm);
  pm.addNestedPass<KernelOp>(createClearLocalArraysPass());
  pm.addPass(createConvertToGPUPass());
  pm.addPass(createSimplifyPass());
  pm.addPass(createFinalizeDeviceFormPass());
}

static void buildDeviceFormPipeline(OpPassManager &pm) {
  buildLowerPipeline(pm);
  pm.addPass(createExpandFaultRecordsPass());
  pm.addPass(createExpandHalvesPass());
  pm.addPass(createExpandShufflesPass());
  pm.addPass(createExpandFloatAtomicsPass());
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
  buildRacesPipeline(pm);
  buildOptimizePipeline(pm, {});
  buildDeviceFormPipeline(pm);
}

namespace {
struct OptimizeOptions : PassPipelineOptions<OptimizeOptions> {
  ListOption<std::string> targets{
      *this, "targets", llvm::cl::desc("The targets to schedule for")};
};
} // namespace

void registerPassesAndPipelines() {
  registerPasses();
  using Pipeline = PassPipelineRegistration<>;
  Pipeline("jtg-verify-input", "Refuse input that the passes cannot take",
           buildVerifyInputPipeline);
  Pipeline("jtg-structure", "Make each kernel one tree of scf ops",
           buildStructurePipeline);
  Pipeline("jtg-verify", "Refuse structured kernels that break a rule",
           buildVerifyPipeline);
  Pipeline("jtg-races", "Make shared updates atomic, and refuse other races",
           buildRacesPipeline);
  PassPipelineRegistration<OptimizeOptions>(
      "jtg-optimize", "Remove checks and add the guarded entry points",
      [](OpPassManager &pm, const OptimizeOptions &options) {
        buildOptimizePipeline(pm, llvm::to_vector(options.targets));
      });
  Pipeline("jtg-lower", "Lower structured kernels to the device form",
           buildDeviceFormPipeline);
  Pipeline("jtg-compile", "All of the steps, from input to the device form",
           buildCompilePipeline);
  Pipeline("jtg-library", "Lower unchecked functions to the device form",
           buildLibraryPipeline);
}

} // namespace mlir::jtg
