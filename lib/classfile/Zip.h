// Reads the entries of a jar that is in memory.

#ifndef JTG_LIB_CLASSFILE_ZIP_H
#define JTG_LIB_CLASSFILE_ZIP_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace jtg::classfile {

/// Gives the content of the entry that is being visited.
using ReadEntry = llvm::function_ref<llvm::Expected<std::string>()>;
using VisitEntry = llvm::function_ref<llvm::Error(llvm::StringRef name,
                                                  size_t size, ReadEntry)>;

llvm::Error forEachEntry(llvm::MemoryBufferRef jar, VisitEntry visit);

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_ZIP_H
