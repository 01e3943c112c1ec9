include "mlir/Pass/PassBase.td"

// A pass's dialects are those that it may create ops of.
defvar kernelDialects = [
  "::mlir::jtg::JTGDialect", "::mlir::arith::ArithDialect",
  "::mlir::cf::ControlFlowDialect", "::mlir::math::MathDialect",
  "::mlir::scf::SCFDialect", "::mlir::ub::UBDialect",
  "::mlir::vector::VectorDialect"];

class ModulePass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = kernelDialects;
}
class KernelPass<string name> : Pass<name, "::mlir::jtg::KernelOp"> {
  let dependentDialects = kernelDialects;
}
// Runs on every kernel and helper under whatever it is given.
class BodyPass<string name> : Pass<name> {
  let dependentDialects = kernelDialects;
}

include "passes/verify/Passes.td"
include "passes/structure/Passes.td"
include "passes/races/Passes.td"
include "passes/peephole/Passes.td"
include "passes/optimize/Passes.td"
include "passes/schedule/Passes.td"
include "passes/tiles/Passes.td"
include "passes/lower/Passes.td"
