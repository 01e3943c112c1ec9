// Valid PTX that NVIDIA's assembler (CUDA 13.0) gets wrong.

#ifndef JTG_LIB_EMIT_PTX_ASSEMBLERFAULTS_H
#define JTG_LIB_EMIT_PTX_ASSEMBLERFAULTS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::jtg {

/// Respells each such instruction. This works on the text, since LLVM forms
/// them only as it selects instructions.
std::string avoidAssemblerFaults(llvm::StringRef ptx);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_ASSEMBLERFAULTS_H
