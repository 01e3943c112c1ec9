// A kernel's place in a group of kernels that can stand in for each other.
//
//   jtg.kernel @blur(...) attributes {
//       jtg.variant = {group = "blur", id = "tiled", priority = 1 : i32}}

#ifndef JTG_DIALECTS_JTG_VARIANT_H
#define JTG_DIALECTS_JTG_VARIANT_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::jtg::variant {

/// A dictionary on a kernel, with these keys. Only the group is required.
inline constexpr StringLiteral attribute = "jtg.variant";
inline constexpr StringLiteral group = "group";
inline constexpr StringLiteral id = "id";
inline constexpr StringLiteral priority = "priority";
inline constexpr StringLiteral note = "note";

} // namespace mlir::jtg::variant

#endif // JTG_DIALECTS_JTG_VARIANT_H
