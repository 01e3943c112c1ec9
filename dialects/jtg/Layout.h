// Where the parts of an array's element lie. It is the same on every device,
// and the host learns it from the manifest.

#ifndef JTG_DIALECTS_JTG_LAYOUT_H
#define JTG_DIALECTS_JTG_LAYOUT_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// No element is larger, or aligned to more.
inline constexpr int64_t maxElementBytes = 1 << 20;

struct Layout {
  int64_t size;
  int64_t alignment;
};
Layout layoutOf(Type element);

/// A field of a struct, a lane of a vector, or an element of a fixed array.
struct Member {
  /// Signless, even for a `char`.
  Type type;
  int64_t offset;
};
/// None for a primitive.
int64_t countMembers(Type element);
Member memberOf(Type element, int64_t position);

/// The scalar that a device addresses an array of `element` in. Every primitive
/// in the element is a whole number of them, so no target needs to see one
/// piece of memory as two types.
Type unitOf(Type element);

} // namespace mlir::jtg

#endif // JTG_DIALECTS_JTG_LAYOUT_H
