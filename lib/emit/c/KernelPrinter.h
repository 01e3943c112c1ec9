// Prints one entry point or linked function: its signature, statements and
// control flow.

#ifndef JTG_LIB_EMIT_C_KERNELPRINTER_H
#define JTG_LIB_EMIT_C_KERNELPRINTER_H

#include "lib/emit/c/Language.h"
#include "lib/emit/c/Names.h"

#include "llvm/Support/Error.h"

namespace mlir::jtg::c {

/// `globalNames` maps each table's and function's symbol to its name in C.
llvm::Expected<std::string>
printFunction(FunctionOpInterface function, Language &language, Names &names,
              const llvm::StringMap<std::string> &globalNames);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_KERNELPRINTER_H
