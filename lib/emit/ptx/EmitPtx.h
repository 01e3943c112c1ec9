// Compiles the device form for NVIDIA GPUs.

#ifndef JTG_LIB_EMIT_PTX_EMITPTX_H
#define JTG_LIB_EMIT_PTX_EMITPTX_H

#include "jtg/Manifest.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

struct PtxOptions {
  /// The oldest GPU that PTX runs on, and the one that a cubin is built for.
  std::string cudaArch;
  /// Whether instructions carry their source lines.
  bool lineInfo = false;
};

/// Adds what the emitters below need. A context must have it before they run.
void registerPtxDialects(DialectRegistry &registry);

/// Needs no CUDA toolkit.
::jtg::Module emitPtx(gpu::GPUModuleOp module, const PtxOptions &options);

/// Machine code for `cudaArch`, from the toolkit's ptxas.
::jtg::Module emitCubin(gpu::GPUModuleOp module, const PtxOptions &options);

/// The cubin, with the PTX beside it for later GPUs.
::jtg::Module emitFatbin(gpu::GPUModuleOp module, const PtxOptions &options);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_EMITPTX_H
