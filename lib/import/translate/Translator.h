// Evaluates a method as far as is possible when compiling, and leaves the rest
// as IR. Calls are inlined, branches on constants are taken, and objects live
// only in the path's `State`.

#ifndef JTG_LIB_IMPORT_TRANSLATE_TRANSLATOR_H
#define JTG_LIB_IMPORT_TRANSLATE_TRANSLATOR_H

#include "lib/import/state/Session.h"

namespace mlir::jtg::importer {

/// Fills in a kernel or function that has only its empty entry block.
void translate(Session &session, const Method &method,
               FunctionOpInterface function);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_TRANSLATOR_H
