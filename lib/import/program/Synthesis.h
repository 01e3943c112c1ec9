// The classes that no class file holds. As in the JVM, a dynamic call links to
// a class made for it, so that the interpreters see only ordinary code.

#ifndef JTG_LIB_IMPORT_PROGRAM_SYNTHESIS_H
#define JTG_LIB_IMPORT_PROGRAM_SYNTHESIS_H

#include "lib/import/program/ObjectGraph.h"
#include "lib/import/program/Program.h"

namespace mlir::jtg::importer {

void defineObjectClass(Program &program);

/// A static method that does what an `invokedynamic` does: make a lambda,
/// compare records, or pick the case of a pattern switch.
Found<Method> linkDynamicCall(Program &program, const Method &caller,
                              const Instruction &call);

/// The class of a lambda that a JVM has made. Nothing leads from it to its call
/// site, but the JVM's class mentions the method that the site names.
Found<Class> defineLambda(Program &program, const GraphNode &lambda);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_PROGRAM_SYNTHESIS_H
