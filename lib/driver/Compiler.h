// From input files to a bundle, or to one module.

#ifndef JTG_LIB_DRIVER_COMPILER_H
#define JTG_LIB_DRIVER_COMPILER_H

#include "lib/classfile/ClassPath.h"
#include "lib/driver/Finding.h"
#include "lib/import/program/ObjectGraph.h"
#include "lib/import/program/UsedClass.h"
#include "protocol/CompileOptions.h"

#include "mlir/Support/LLVM.h"

#include <string>
#include <vector>

namespace mlir::jtg {

using ::jtg::CompileOptions;
using ::jtg::Validation;
using ::jtg::Verbosity;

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
