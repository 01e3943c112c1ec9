// What to write in place of a part of the JDK that a kernel cannot use.

#ifndef JTG_LIB_IMPORT_PROGRAM_REMEDIES_H
#define JTG_LIB_IMPORT_PROGRAM_REMEDIES_H

#include "mlir/Support/LLVM.h"

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::jtg::importer {

/// `name` is that of a class or a member, as in `java.lang.Math.random()`.
std::string remedyForJdk(StringRef name);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_PROGRAM_REMEDIES_H
