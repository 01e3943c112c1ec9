// The parameters that the importer adds after the author's, and the default
// grid. include/jtg/Manifest.h says what each key means.
//
//   jtg.kernel @apply(%x: !jtg.array<f32, global>,
//       %GAIN: !jtg.array<f32, constant> {jtg.static = {role = "elements",
//           places = array<i32: 0>, initial = dense<0> : tensor<2xi32>}})
//       attributes {
//           jtg.static_places = [{owner = "Mix", field = "GAIN", type = "[F"}]}

#ifndef JTG_DIALECTS_JTG_HIDDEN_H
#define JTG_DIALECTS_JTG_HIDDEN_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::jtg::hidden {

/// Dictionaries on a parameter: it is static state, or it keeps the identities
/// of objects. Both have a role.
inline constexpr StringLiteral staticState = "jtg.static";
inline constexpr StringLiteral identity = "jtg.identity";
inline constexpr StringLiteral role = "role";
inline constexpr StringLiteral places = "places";
inline constexpr StringLiteral subject = "subject";
/// The values' bits, as integers of their width.
inline constexpr StringLiteral initial = "initial";
inline constexpr StringLiteral unknownReason = "unknown";
inline constexpr StringLiteral pinned = "pinned";

/// A list of dictionaries on a kernel, with these keys.
inline constexpr StringLiteral staticPlaces = "jtg.static_places";
inline constexpr StringLiteral holder = "holder";
inline constexpr StringLiteral owner = "owner";
inline constexpr StringLiteral field = "field";
inline constexpr StringLiteral type = "type";
inline constexpr StringLiteral index = "index";
inline constexpr StringLiteral requiredClass = "class";
inline constexpr StringLiteral requiredLength = "length";

/// An integer on a kernel.
inline constexpr StringLiteral dimensions = "jtg.dimensions";

} // namespace mlir::jtg::hidden

#endif // JTG_DIALECTS_JTG_HIDDEN_H
