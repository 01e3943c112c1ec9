#ifndef JTG_PASSES_LOWER_OPAQUEZERO_H
#define JTG_PASSES_LOWER_OPAQUEZERO_H

#include "dialects/utils/Builder.h"

namespace mlir::jtg {

/// An `i32` that only the host knows to be zero.
inline Value opaqueZero(CodeBuilder &b) {
  return arith::ShRUIOp::create(b, GlobalSizeOp::create(b, 0), b.i32(31));
}

} // namespace mlir::jtg

#endif // JTG_PASSES_LOWER_OPAQUEZERO_H
