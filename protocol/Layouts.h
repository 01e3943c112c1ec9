// Parameters and their layouts, as jtg.internal.values.Layout reads them.

#ifndef JTG_PROTOCOL_LAYOUTS_H
#define JTG_PROTOCOL_LAYOUTS_H

#include "jtg/Bundle.h"
#include "protocol/Message.h"

namespace jtg {

inline void put(jni::Writer &out, const Layout &layout) {
  out(layout.kind, layout.type, layout.count, layout.size, layout.name,
      layout.offset, layout.members);
}

inline Layout elementOf(const Parameter &parameter) {
  Layout scalar{.type =
                    isHalf(parameter.type) ? ScalarType::Short : parameter.type,
                .size = static_cast<std::uint32_t>(sizeOf(parameter.type))};
  return parameter.layout.value_or(scalar);
}

inline void put(jni::Writer &out, const Parameter &parameter) {
  out(parameter.read, parameter.written, elementOf(parameter));
}

} // namespace jtg

#endif // JTG_PROTOCOL_LAYOUTS_H
