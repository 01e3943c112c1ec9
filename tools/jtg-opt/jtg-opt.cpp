// Runs jtg's passes and pipelines on MLIR text.

#include "passes/Passes.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::jtg::registerKernelDialects(registry);
  mlir::registerTransformsPasses();
  mlir::jtg::registerPassesAndPipelines();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "jtg optimizer\n", registry));
}
