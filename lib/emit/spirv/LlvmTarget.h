#ifndef JTG_LIB_EMIT_SPIRV_LLVMTARGET_H
#define JTG_LIB_EMIT_SPIRV_LLVMTARGET_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace mlir::jtg {

/// Runs LLVM's spirv64 target, and validates what it gives.
llvm::Expected<std::vector<uint8_t>> generateOpenClSpirV(llvm::Module &module);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_SPIRV_LLVMTARGET_H
