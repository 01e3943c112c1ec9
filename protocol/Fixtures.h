// A fixture on its way to and from jtg.internal.scope.Fixture: through JNI, or
// through a file when `jtg` records.

#ifndef JTG_PROTOCOL_FIXTURES_H
#define JTG_PROTOCOL_FIXTURES_H

#include "jtg/MethodTests.h"
#include "protocol/Layouts.h"

namespace jtg::jni {

inline void writeFixture(Writer &out, const KernelInfo &kernel,
                         const Fixture &fixture) {
  auto asText = [](const std::vector<std::byte> &bytes) {
    return std::string_view(reinterpret_cast<const char *>(bytes.data()),
                            bytes.size());
  };
  auto [x, y, z] = fixture.grid.global;
  auto [localX, localY, localZ] =
      fixture.grid.local.value_or(std::array<std::int64_t, 3>());
  out(fixture.grid.dimensions, x, y, z, localX, localY, localZ,
      fixture.values.size());
  for (std::size_t i = 0; i < fixture.values.size(); ++i) {
    const Fixture::Value &value = fixture.values[i];
    out(kernel.parameters[i].name, elementOf(kernel.parameters[i]),
        asText(value.bytes), value.expected.has_value());
    if (value.expected)
      out(asText(*value.expected));
  }
}

/// Takes what a reference has left in each value.
inline void readValues(Reader &in, Fixture &fixture) {
  for (Fixture::Value &value : fixture.values) {
    std::string text = in.text();
    std::span bytes = std::as_bytes(std::span(text));
    value.bytes.assign(bytes.begin(), bytes.end());
  }
}

} // namespace jtg::jni

#endif // JTG_PROTOCOL_FIXTURES_H
