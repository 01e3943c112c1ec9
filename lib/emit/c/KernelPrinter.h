// Prints one entry point: its signature, statements and control flow.

#ifndef JTG_LIB_EMIT_C_KERNELPRINTER_H
#define JTG_LIB_EMIT_C_KERNELPRINTER_H

#include "lib/emit/c/Language.h"
#include "lib/emit/c/Names.h"

#include "llvm/Support/Error.h"

namespace mlir::jtg::c {

/// `tableNames` maps each table's symbol to its name in C.
llvm::Expected<std::string>
printKernel(gpu::GPUFuncOp kernel, Language &language, Names &names,
            const llvm::StringMap<std::string> &tableNames);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_KERNELPRINTER_H
