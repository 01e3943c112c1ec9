// Turns Java class files into the jtg dialect.

#ifndef JTG_LIB_IMPORT_IMPORT_H
#define JTG_LIB_IMPORT_IMPORT_H

#include "lib/classfile/ClassPath.h"
#include "lib/import/program/ObjectGraph.h"
#include "lib/import/program/UsedClass.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>

namespace mlir::jtg {

/// The classes that every import has. They are unpacked once in a process.
const ::jtg::classfile::ClassPath &kernelApi();

/// Makes a `jtg.kernel` of every `@GPU` method in `inputs`. Inputs and class
/// path entries are class files, jars or class folders. Gives null after
/// reporting diagnostics.
OwningOpRef<ModuleOp> importKernels(MLIRContext *context,
                                    ArrayRef<std::string> inputs,
                                    ArrayRef<std::string> classPath);

/// The same for one class, such as `a/B`, which comes from `provider` as those
/// that it needs do. Its host is a JVM, so a kernel that needs live objects is
/// left out, with a remark.
OwningOpRef<ModuleOp> importKernels(MLIRContext *context, StringRef className,
                                    ::jtg::classfile::ClassProvider provider,
                                    std::vector<UsedClass> &used);

/// Makes the one kernel that `graph` is the arguments of. Gives null, without a
/// diagnostic, if the answer has requests.
OwningOpRef<ModuleOp> importKernel(MLIRContext *context,
                                   const ObjectGraph &graph,
                                   ::jtg::classfile::ClassProvider provider,
                                   GraphAnswer &answer);

/// Makes a `func.func` of every public static method of `className`, such as
/// `jtg.lib.SoftMath`, with no checks. Its name is the method's and the type of
/// its first parameter, as in `sin_f32`. Gives null after reporting
/// diagnostics.
OwningOpRef<ModuleOp> importLibrary(MLIRContext *context, StringRef className,
                                    ArrayRef<std::string> classPath);

} // namespace mlir::jtg

#endif // JTG_LIB_IMPORT_IMPORT_H
