// Turns the object file of a kernel into a module that the runtime only maps.

#ifndef JTG_LIB_EMIT_CPU_LINK_H
#define JTG_LIB_EMIT_CPU_LINK_H

#include "lib/emit/cpu/Entry.h"

namespace mlir::jtg::cpu {

/// Fails if the code refers to anything outside the object file.
llvm::Expected<std::vector<uint8_t>>
linkModule(StringRef objectFile, ArrayRef<EntryFunction> entries);

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_LINK_H
