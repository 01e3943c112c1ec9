// How much memory the arrays of a work-item take, and may take.

#ifndef JTG_DIALECTS_UTILS_PRIVATEMEMORY_H
#define JTG_DIALECTS_UTILS_PRIVATEMEMORY_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

inline constexpr int64_t maxPrivateBytes = 1 << 16;
/// A CPU device keeps the arrays of a whole group on one thread's stack.
inline constexpr int64_t maxPrivateBytesOfGroup = 1 << 22;

inline int64_t privateBytesOf(Operation *op) {
  int64_t bytes = 0;
  op->walk([&](AllocOp alloc) {
    bytes +=
        int64_t{alloc.getLength()} * byteSizeOf(elementTypeOf(alloc.getType()));
  });
  return bytes;
}

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_PRIVATEMEMORY_H
