// The classes that no class file holds. As in the JVM, a dynamic call links to
// a class made for it, so that the interpreters see only ordinary code.

#ifndef JTG_LIB_IMPORT_SYNTHESIS_H
#define JTG_LIB_IMPORT_SYNTHESIS_H

#include "lib/import/Program.h"

namespace mlir::jtg::importer {

void defineObjectClass(Program &program);

/// A static method that does what an `invokedynamic` does: make a lambda,
/// compare records, or pick the case of a pattern switch.
Found<Method> linkDynamicCall(Program &program, const Method &caller,
                              const Instruction &call);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_SYNTHESIS_H
