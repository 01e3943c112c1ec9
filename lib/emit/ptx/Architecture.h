// NVIDIA's architectures, by their names.

#ifndef JTG_LIB_EMIT_PTX_ARCHITECTURE_H
#define JTG_LIB_EMIT_PTX_ARCHITECTURE_H

#include "llvm/ADT/StringRef.h"

namespace mlir::jtg::architecture {

constexpr unsigned maxwell = 50;
constexpr unsigned volta = 70;
constexpr unsigned turing = 75;
constexpr unsigned ampere = 80;
/// With the instructions that no later GPU has.
constexpr llvm::StringLiteral hopper = "sm_90a";

/// 90 for `sm_90` or `sm_90a`, and 0 for what is no such name.
inline unsigned capabilityOf(llvm::StringRef name) {
  unsigned capability = 0;
  return name.consume_front("sm_") && !name.consumeInteger(10, capability)
             ? capability
             : 0;
}

} // namespace mlir::jtg::architecture

#endif // JTG_LIB_EMIT_PTX_ARCHITECTURE_H
