// The attributes that lowering leaves on an entry point for the emitters.

#ifndef JTG_DIALECTS_UTILS_DEVICEFORM_H
#define JTG_DIALECTS_UTILS_DEVICEFORM_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// On a `gpu.func`: for each axis, whether surplus threads are ignored.
inline constexpr StringLiteral paddedAxesAttribute = "jtg.padded";

/// On a `gpu.func` that is not its kernel's general entry point.
inline constexpr StringLiteral guardedAttribute = "jtg.guarded";

/// On a `gpu.func` whose kernel has `threads`.
inline constexpr StringLiteral scheduledAttribute = "jtg.scheduled";

/// On a `gpu.func`: the kernel's `target`, `follows` and `registers`.
inline constexpr StringLiteral targetAttribute = "jtg.target";
inline constexpr StringLiteral followsAttribute = "jtg.follows";
inline constexpr StringLiteral registersAttribute = "jtg.registers";

/// On a `gpu.func`: the kernel's `opencl_attributes`.
inline constexpr StringLiteral openClAttributes = "jtg.opencl_attributes";

/// On a `gpu.func`: the expressions that its `computed` slots name by position.
inline constexpr StringLiteral computedAttribute = "jtg.computed";

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_DEVICEFORM_H
