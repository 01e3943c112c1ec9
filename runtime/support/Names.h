// The stored and printed name of each enumerator. Bundles and journals hold
// these names, so they never change.

#ifndef JTG_RUNTIME_SUPPORT_NAMES_H
#define JTG_RUNTIME_SUPPORT_NAMES_H

#include "jtg/Error.h"

#include <algorithm>
#include <string_view>

namespace jtg {

/// In the order of the enumerators.
template <typename Enum>
inline constexpr auto enumNames = nullptr;

template <typename... Names>
constexpr auto nameList(Names... names) {
  return std::array{std::string_view(names)...};
}

template <>
inline constexpr auto enumNames<ScalarType> =
    nameList("boolean", "byte", "short", "char", "int", "long", "float",
             "double", "float16", "bfloat16");
template <>
inline constexpr auto enumNames<ParameterKind> =
    nameList("value", "global", "constant", "local", "image", "sampler");
template <>
inline constexpr auto enumNames<ImageKind> =
    nameList("1d", "1d-array", "1d-buffer", "2d", "2d-array", "2d-mipmapped",
             "2d-multisampled", "3d");
template <>
inline constexpr auto enumNames<ChannelType> =
    nameList("float", "int", "uint", "unorm8");
template <>
inline constexpr auto enumNames<Layout::Kind> =
    nameList("scalar", "vector", "array", "struct");
template <>
inline constexpr auto enumNames<HiddenParameter::Role> =
    nameList("values", "elements", "lengths", "starts", "presence", "ordinals",
             "identities", "tags", "evicted", "counter");
template <>
inline constexpr auto enumNames<LaunchExpr::Op> =
    nameList("constant", "scalar", "length", "global-size", "local-size",
             "aligned", "disjoint", "add", "sub", "mul", "floor-div",
             "floor-mod", "min", "max", "equal", "less-equal", "device",
             "piece");
template <>
inline constexpr auto enumNames<Slot::Kind> =
    nameList("value", "array", "image", "width", "height", "depth",
             "channel-order", "channel-type", "length", "table", "global-size",
             "group-offset", "work-dim", "fault-record", "print-buffer",
             "computed", "scratch");
template <>
inline constexpr auto enumNames<FaultKind> =
    nameList("index-out-of-bounds", "division-by-zero", "null-reference",
             "assertion-failed", "thrown", "trap");
template <>
inline constexpr auto enumNames<ModuleFormat> =
    nameList("opencl-c", "cuda-c", "ptx", "cubin", "fatbin", "spir-v",
             "metal-shading-language", "native-binary", "unknown", "cpu");
template <>
inline constexpr auto enumNames<Stage> =
    nameList("DISCOVER", "SELECT", "LOWER", "COMPILE", "LOAD", "PREPARE",
             "BIND", "INVOKE", "READBACK", "CLOSE");

template <typename Enum>
constexpr std::string_view enumName(Enum value) {
  return enumNames<Enum>.at(static_cast<std::size_t>(value));
}

template <typename Enum>
constexpr std::optional<Enum> parseEnum(std::string_view name) {
  const auto &names = enumNames<Enum>;
  auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end())
    return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

} // namespace jtg

#endif // JTG_RUNTIME_SUPPORT_NAMES_H
