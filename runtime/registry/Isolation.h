// Calls into extensions, which may throw anything.

#ifndef JTG_RUNTIME_REGISTRY_ISOLATION_H
#define JTG_RUNTIME_REGISTRY_ISOLATION_H

#include "jtg/Extension.h"
#include "runtime/support/Text.h"

namespace jtg::detail {

/// An error on one line: its summary, cause and remedy.
inline std::string brief(const ErrorDetails &details) {
  return concat(details.summary,
                details.cause.empty() ? "" : concat(" (", details.cause, ")"),
                details.help.empty() ? "" : concat("; ", details.help));
}

/// What `work` threw, if anything.
template <typename Work>
std::optional<std::string> failureOf(const Work &work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error &error) {
    return brief(error.details());
  } catch (const std::exception &error) {
    return error.what();
  } catch (...) {
    return "an exception of unknown type";
  }
}

inline ErrorDetails extensionFailed(const Extension &extension,
                                    std::string cause) {
  return {.kind = ErrorKind::Extension,
          .blocker = "extension-failed",
          .summary =
              concat("the ", kindOf(extension), " '", extension.id, "' failed"),
          .help = "repair the extension, or remove it",
          .cause = std::move(cause)};
}

/// The same on one line, for a failure that stops nothing.
inline std::string describeFailure(const Extension &extension,
                                   std::string cause) {
  ErrorDetails details = extensionFailed(extension, std::move(cause));
  return concat(brief(details), " [", details.blocker, "]");
}

/// Calls `visit(extension, role)` for each extension of one kind that is for
/// this back end, in order.
template <typename Role, typename Visit>
void forEach(const Registry &registry, std::string_view backend,
             const Visit &visit) {
  for (const auto &entry : registry.entries())
    if (const auto *role = std::get_if<Role>(&entry->extension.role);
        role && entry->extension.appliesTo(backend))
      visit(entry->extension, *role);
}

} // namespace jtg::detail

#endif // JTG_RUNTIME_REGISTRY_ISOLATION_H
