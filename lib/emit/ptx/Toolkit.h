// What jtg takes from the machine that compiles for NVIDIA GPUs.

#ifndef JTG_LIB_EMIT_PTX_TOOLKIT_H
#define JTG_LIB_EMIT_PTX_TOOLKIT_H

#include "dialects/jtg/NativeOps.h"

#include "llvm/Support/Error.h"

namespace mlir::jtg {

/// LLVM bitcode with the math functions that PTX has no instruction for.
struct MathLibrary {
  /// The CUDA toolkit's libdevice, else libclc, which is slower.
  static MathLibrary find();

  StringRef name() const { return isLibdevice ? "libdevice" : "libclc"; }
  std::string symbolOf(const NativeOp &function, Type type) const;

  std::string path;
  bool isLibdevice = false;
};

/// Runs ptxas. `report` gets what it says of each function's resources.
llvm::Expected<std::string> assembleCubin(StringRef ptx, StringRef arch,
                                          std::string &report);

/// Runs ptxas and fatbinary.
llvm::Expected<std::string> assembleFatbin(StringRef ptx, StringRef arch,
                                           std::string &report);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_TOOLKIT_H
