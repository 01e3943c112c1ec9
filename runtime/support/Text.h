// Builds the text of messages.

#ifndef JTG_RUNTIME_SUPPORT_TEXT_H
#define JTG_RUNTIME_SUPPORT_TEXT_H

#include <functional>
#include <string>
#include <string_view>
#include <type_traits>

namespace jtg {

/// Strings and integers, one after another.
template <typename... Parts>
std::string concat(const Parts &...parts) {
  std::string text;
  auto append = [&]<typename Part>(const Part &part) {
    if constexpr (std::is_integral_v<Part>)
      text += std::to_string(part);
    else
      text += part;
  };
  (append(parts), ...);
  return text;
}

template <typename Range, typename Project = std::identity>
std::string join(Range &&items, std::string_view separator,
                 Project project = {}) {
  std::string text;
  std::string_view next;
  for (auto &&item : items) {
    text += concat(next, std::invoke(project, item));
    next = separator;
  }
  return text;
}

/// Of ASCII letters, whatever the locale.
inline std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char &c : lower)
    if (c >= 'A' && c <= 'Z')
      c += 'a' - 'A';
  return lower;
}

} // namespace jtg

#endif // JTG_RUNTIME_SUPPORT_TEXT_H
