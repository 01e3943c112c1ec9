#ifndef JTG_PASSES_OPTIMIZE_PROMOTEELEMENTS_H
#define JTG_PASSES_OPTIMIZE_PROMOTEELEMENTS_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// What `jtg-promote-elements` does. Tells whether it changed anything.
bool promoteElements(KernelOp entry);

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_PROMOTEELEMENTS_H
