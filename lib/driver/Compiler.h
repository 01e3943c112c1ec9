// From input files to a bundle, or to one module.

#ifndef JTG_LIB_DRIVER_COMPILER_H
#define JTG_LIB_DRIVER_COMPILER_H

#include "lib/classfile/ClassPath.h"
#include "lib/driver/Finding.h"
#include "lib/import/ObjectGraph.h"
#include "lib/import/UsedClass.h"

#include "mlir/Support/LLVM.h"

#include <string>
#include <vector>

namespace mlir::jtg {

/// What becomes of findings other than refusals; see docs/validation.md.
enum class Validation { Off, Warn, Diagnostic, StrictSafety, StrictOptimizer };
enum class Verbosity { Quiet, Summary, Detailed };

struct CompileOptions {
  /// `.java`, `.class`, `.jar`, `.mlir` or `.jtgb` files, and class folders.
  std::vector<std::string> inputs;
  std::vector<std::string> classPath;
  /// A file, or `-` for the standard output.
  std::string output;
  /// `mlir` or a format's name; empty for a bundle.
  std::string emit;
  /// The formats that a bundle holds; empty for the usual ones.
  std::vector<std::string> modules;
  bool optimize = true;
  /// Empty for the usual ones.
  std::string cudaArch;
  bool lineInfo = false;
  Validation validation = Validation::Warn;
  Verbosity verbosity = Verbosity::Summary;
  /// A properties file to list every finding in; empty for none.
  std::string validationReport;
  /// Where to write the IR after each pass; empty for nowhere.
  std::string dumpFolder;
  /// Shared libraries with validators, passes and rules.
  std::vector<std::string> plugins;
  /// Whether a plug-in that fails is an error, and what a validator finds is
  /// not.
  bool exercisePlugins = false;
  /// The jtg.jar that `.java` files are compiled against.
  std::string javaLibrary;
};

/// What is wrong with the options, whatever the inputs hold; empty if nothing.
std::string findUsageError(const CompileOptions &options);

/// Writes the output, or explains on `messages` and leaves it untouched.
LogicalResult compile(const CompileOptions &options, raw_ostream &messages);

struct CompiledClass {
  /// Empty if a finding is an error.
  std::string bundle;
  std::vector<Finding> findings;
  std::vector<UsedClass> used;
  GraphAnswer answer;
};

/// Compiles the kernels of one class, such as `a/B`, from memory and into
/// memory. The options' inputs and output play no part.
CompiledClass compileClass(const CompileOptions &options, StringRef className,
                           ::jtg::classfile::ClassProvider provider);

/// The same for one kernel, and the objects that a JVM calls it with.
CompiledClass compileForGraph(const CompileOptions &options,
                              const ObjectGraph &graph,
                              ::jtg::classfile::ClassProvider provider);

/// Does ahead of time what every compilation in this process would need.
void warmUp();

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_COMPILER_H
