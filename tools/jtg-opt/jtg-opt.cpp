// Runs jtg's passes and pipelines on MLIR text.

#include "passes/Passes.h"
#include "runtime/support/Files.h"

#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"

/// MLIR's own driver empties its output before it has anything to put there.
static llvm::LogicalResult optimizeInto(const std::string &output,
                                        const std::string &input,
                                        mlir::DialectRegistry &registry) {
  std::string unread;
  std::unique_ptr<llvm::MemoryBuffer> source =
      mlir::openInputFile(input, &unread);
  if (!source) {
    llvm::errs() << unread << '\n';
    return llvm::failure();
  }
  std::string text;
  llvm::raw_string_ostream out(text);
  if (failed(MlirOptMain(out, std::move(source), registry,
                         mlir::MlirOptMainConfig::createFromCLOptions())))
    return llvm::failure();
  std::error_code problem = jtg::detail::replaceFile(output, text);
  if (problem)
    llvm::errs() << "cannot write '" << output << "': " << problem.message()
                 << '\n';
  return llvm::failure(static_cast<bool>(problem));
}

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::jtg::registerKernelDialects(registry);
  mlir::registerTransformsPasses();
  mlir::jtg::registerPassesAndPipelines();
  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "jtg optimizer\n", registry);
  if (output == "-")
    return mlir::asMainReturnCode(
        MlirOptMain(argc, argv, input, output, registry));
  llvm::InitLLVM init(argc, argv);
  return mlir::asMainReturnCode(optimizeInto(output, input, registry));
}
