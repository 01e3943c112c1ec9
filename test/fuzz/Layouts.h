// What the fuzzers read values as.

#ifndef JTG_TEST_FUZZ_LAYOUTS_H
#define JTG_TEST_FUZZ_LAYOUTS_H

#include "runtime/values/Values.h"

namespace jtg::test {

/// Each primitive, a vector, the struct of lit/cli/records.mlir, and a struct
/// that holds an array of those.
inline std::vector<Layout> makeLayouts() {
  using enum ScalarType;
  auto scalar = [](ScalarType type) {
    return values::layoutOf({.type = type});
  };
  auto field = [](Layout layout, const char *name, std::uint32_t offset) {
    layout.name = name;
    layout.offset = offset;
    return layout;
  };
  Layout float3{.kind = Layout::Kind::Vector,
                .count = 3,
                .size = 16,
                .members = {scalar(Float)}};
  Layout body{
      .kind = Layout::Kind::Struct,
      .size = 32,
      .members = {field(scalar(Char), "letter", 0), field(float3, "at", 16)}};
  Layout pair{
      .kind = Layout::Kind::Array, .count = 2, .size = 64, .members = {body}};
  Layout group{
      .kind = Layout::Kind::Struct,
      .size = 80,
      .members = {field(pair, "two", 0), field(scalar(Boolean), "é", 64)}};
  std::vector<Layout> layouts{float3, body, group};
  for (ScalarType type : {Boolean, Byte, Short, Char, Int, Long, Float, Double})
    layouts.push_back(scalar(type));
  return layouts;
}

inline const std::vector<Layout> layouts = makeLayouts();

} // namespace jtg::test

#endif // JTG_TEST_FUZZ_LAYOUTS_H
