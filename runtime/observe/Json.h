// JSON's escapes, which Java's properties files share.

#ifndef JTG_RUNTIME_OBSERVE_JSON_H
#define JTG_RUNTIME_OBSERVE_JSON_H

#include "jtg/Manifest.h"

#include <string_view>

namespace jtg::detail {

/// A JSON string, with its quotation marks.
std::string quote(std::string_view text, bool ascii);
/// A key that may stand before `=`.
std::string escapeKey(std::string_view key);
/// A whole file, with its format's version.
std::string asProperties(const Fields &fields);

} // namespace jtg::detail

#endif // JTG_RUNTIME_OBSERVE_JSON_H
