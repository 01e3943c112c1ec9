// What jtg takes from the machine that compiles for NVIDIA GPUs.

#ifndef JTG_LIB_EMIT_PTX_TOOLKIT_H
#define JTG_LIB_EMIT_PTX_TOOLKIT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::jtg {

/// Runs ptxas. `report` gets what it says of each function's resources.
llvm::Expected<std::string> assembleCubin(StringRef ptx, StringRef arch,
                                          std::string &report);

/// Runs ptxas and fatbinary.
llvm::Expected<std::string> assembleFatbin(StringRef ptx, StringRef arch,
                                           std::string &report);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_TOOLKIT_H
