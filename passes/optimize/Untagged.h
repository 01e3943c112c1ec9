// Only a Java array of objects has tags, and copying it costs far more than any
// kernel. So the general entry point alone keeps the code for them.

#ifndef JTG_PASSES_OPTIMIZE_UNTAGGED_H
#define JTG_PASSES_OPTIMIZE_UNTAGGED_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// Guards `entry` for launches whose identity parameters are all empty.
void assumeNoTags(KernelOp entry);

} // namespace mlir::jtg

#endif // JTG_PASSES_OPTIMIZE_UNTAGGED_H
