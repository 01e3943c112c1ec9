// Gives editors completion and diagnostics for kernels written in MLIR.

#include "dialects/jtg/Dialect.h"

#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::jtg::registerKernelDialects(registry);
  return mlir::failed(mlir::MlirLspServerMain(argc, argv, registry));
}
