// Prints what the importer makes of class files.

#include "lib/import/Import.h"
#include "runtime/support/Files.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_os_ostream.h"

namespace cl = llvm::cl;

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cl::OptionCategory ours("jtg-translate options");
  cl::list<std::string> inputs(
      cl::Positional, cl::cat(ours),
      cl::desc("<class files, jars or class folders>"));
  cl::opt<bool> importClass("import-class", cl::cat(ours),
                            cl::desc("Import the inputs' kernels"));
  cl::opt<std::string> library(
      "import-library", cl::value_desc("class"), cl::cat(ours),
      cl::desc("Import the public static methods of a class as functions"));
  cl::list<std::string> classPath(
      "class-path", cl::value_desc("path"), cl::cat(ours),
      cl::desc("A jar or class folder with classes that the inputs use"));
  cl::opt<std::string> outputPath("o", cl::init("-"), cl::value_desc("file"),
                                  cl::cat(ours), cl::desc("Where to write"));
  mlir::registerAsmPrinterCLOptions();
  cl::HideUnrelatedOptions(ours);
  cl::ParseCommandLineOptions(argc, argv, "Java class files to MLIR\n");
  if (importClass == !library.empty()) {
    llvm::errs() << "error: give either --import-class or --import-library\n";
    return 2;
  }

  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  llvm::SourceMgr sources;
  mlir::SourceMgrDiagnosticHandler diagnostics(sources, &context);
  if (!importClass)
    llvm::for_each(inputs, [&](auto &input) { classPath.push_back(input); });
  mlir::OwningOpRef<mlir::ModuleOp> module =
      importClass ? mlir::jtg::importKernels(&context, inputs, classPath)
                  : mlir::jtg::importLibrary(&context, library, classPath);
  if (!module)
    return 1;

  if (outputPath == "-") {
    module->print(llvm::outs());
  } else if (std::error_code problem = jtg::detail::replaceFile(
                 outputPath.getValue(), [&](std::ostream &file) {
                   llvm::raw_os_ostream out(file);
                   module->print(out);
                 })) {
    llvm::errs() << "error: cannot write '" << outputPath
                 << "': " << problem.message() << '\n';
    return 1;
  }
}
