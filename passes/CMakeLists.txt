jtg_tablegen(Passes.td Passes.h.inc mlir-tblgen -gen-pass-decls)
jtg_tablegen(Passes.td Passes.md mlir-tblgen -gen-pass-doc)

jtg_compiler_library(jtg_passes SOURCES
  Pipelines.cpp
  analysis/Coalescing.cpp
  analysis/Conditions.cpp
  analysis/LaunchAlgebra.cpp
  analysis/RangeAnalysis.cpp
  analysis/RangeRules.cpp
  analysis/Uniformity.cpp
  analysis/ValueFlow.cpp
  lower/ClearLocalArrays.cpp
  lower/ConvertToGPU.cpp
  lower/EntryArguments.cpp
  lower/ExpandFaultRecords.cpp
  lower/ExpandShuffles.cpp
  lower/FinalizeDeviceForm.cpp
  lower/HideLoopSteps.cpp
  lower/LowerArithmetic.cpp
  lower/LowerArrays.cpp
  lower/LowerChecks.cpp
  lower/PrintRecords.cpp
  lower/UnitAccess.cpp
  optimize/BatchChecks.cpp
  optimize/Coarsen.cpp
  optimize/CountLoops.cpp
  optimize/Entries.cpp
  optimize/InferAccess.cpp
  optimize/Jam.cpp
  optimize/LanePlan.cpp
  optimize/LockStep.cpp
  optimize/OrderAxes.cpp
  optimize/PrivatizeAtomics.cpp
  optimize/PromoteElements.cpp
  optimize/RemoveChecks.cpp
  optimize/Tile.cpp
  optimize/TilePlan.cpp
  optimize/Unroll.cpp
  optimize/UnrollPrivate.cpp
  structure/Inline.cpp
  structure/LiftControlFlow.cpp
  structure/LoopPatterns.cpp
  structure/Normalize.cpp
  structure/ReduceBranches.cpp
  structure/Simplify.cpp
  structure/TidyControlFlow.cpp
  verify/VerifyBarriers.cpp
  verify/VerifyCalls.cpp
  verify/VerifyFeatures.cpp
  verify/VerifyFormats.cpp
  verify/VerifyMemory.cpp
  verify/VerifyOperations.cpp
  verify/WarnOfMistakes.cpp
  LINKS jtg_dialect
)
