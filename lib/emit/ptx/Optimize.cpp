#include "lib/emit/ptx/Optimize.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"

namespace mlir::jtg {

/// It runs after the inliner. Each pass is linear, and none unrolls. Hoisting
/// is left to code generation, which spills less for it.
static constexpr llvm::StringLiteral scheduledPipeline =
    "nvvm-intr-range,sroa,early-cse,simplifycfg,"
    "instcombine<no-verify-fixpoint>,loop(loop-rotate),simplifycfg";

/// Whether a pass is about to work on a scheduled function or one of its loops.
static bool isScheduled(const llvm::Any &unit) {
  const llvm::Function *function = nullptr;
  if (const auto *whole = llvm::any_cast<const llvm::Function *>(&unit))
    function = *whole;
  else if (const auto *loop = llvm::any_cast<const llvm::Loop *>(&unit))
    function = (*loop)->getHeader()->getParent();
  return function && function->hasFnAttribute(scheduledMark);
}

/// The assembler would spend registers and instruction cache on it for nothing.
static void forbidUnrollingIfLong(llvm::Loop &loop) {
  constexpr size_t longBody = 200;
  size_t instructions = 0;
  for (const llvm::BasicBlock *block : loop.blocks())
    instructions += block->size();
  if (instructions >= longBody)
    loop.setLoopAlreadyUnrolled();
}

void optimizeForPtx(llvm::Module &module, llvm::TargetMachine &machine) {
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptPassGateInstrumentation gate(module.getContext());
  gate.registerCallbacks(callbacks);
  bool sparesScheduled = true;
  callbacks.registerShouldRunOptionalPassCallback(
      [&](llvm::StringRef, const llvm::Any &unit) {
        return !sparesScheduled || !isScheduled(unit);
      });
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine, {}, std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3)
      .run(module, modules);

  sparesScheduled = false;
  llvm::FunctionPassManager light;
  llvm::cantFail(builder.parsePassPipeline(light, scheduledPipeline));
  for (llvm::Function &function : module) {
    if (!function.hasFnAttribute(scheduledMark))
      continue;
    light.run(function, functions);
    for (llvm::Loop *loop :
         functions.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder())
      forbidUnrollingIfLong(*loop);
  }
}

} // namespace mlir::jtg
