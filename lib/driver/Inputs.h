// Reads each kind of input.

#ifndef JTG_LIB_DRIVER_INPUTS_H
#define JTG_LIB_DRIVER_INPUTS_H

#include "jtg/Manifest.h"
#include "lib/driver/Compiler.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::jtg {

/// On a module: the version of the dialect that it is written in. A module
/// without it is taken to be of version 1.
inline constexpr StringLiteral versionAttribute = "jtg.version";
inline constexpr int32_t dialectVersion = 2;

struct Inputs {
  SmallVector<OwningOpRef<ModuleOp>> modules;
  /// The kernels of the bundles among the inputs.
  std::vector<::jtg::KernelInfo> compiled;
};

/// Reports on every input before it fails.
FailureOr<Inputs> readInputs(MLIRContext *context,
                             const CompileOptions &options);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_INPUTS_H
