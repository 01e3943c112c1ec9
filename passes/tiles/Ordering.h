// Orders a thread's arithmetic with an eye on its registers. The back ends get
// long code, and keep much of the order that they are given.

#ifndef JTG_PASSES_TILES_ORDERING_H
#define JTG_PASSES_TILES_ORDERING_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

void orderForRegisters(KernelOp entry);

} // namespace mlir::jtg

#endif // JTG_PASSES_TILES_ORDERING_H
