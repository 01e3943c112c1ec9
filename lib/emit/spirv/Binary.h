// The steps that work on SPIR-V's words.

#ifndef JTG_LIB_EMIT_SPIRV_BINARY_H
#define JTG_LIB_EMIT_SPIRV_BINARY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace mlir::jtg {

/// The spirv dialect's arrays have literal lengths. An array of this length
/// plus `id` stands for one as long as the specialization constant `id`.
constexpr unsigned specializedLength = 0x7F000000;

/// Adds what the spirv dialect cannot say: those lengths, and that the module's
/// one composite specialization constant is the group size.
std::vector<uint32_t> applySpecialization(llvm::ArrayRef<uint32_t> words);

/// Checks a module against Vulkan 1.2's rules.
llvm::Error validateForVulkan(llvm::ArrayRef<uint32_t> words);

/// Checks a module against SPIR-V 1.2's rules.
llvm::Error validateForOpenCl(llvm::ArrayRef<uint32_t> words);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_SPIRV_BINARY_H
