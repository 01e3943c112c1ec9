#ifndef JTG_RUNTIME_ENVIRONMENT_H
#define JTG_RUNTIME_ENVIRONMENT_H

#include <cstdlib>
#include <string>

namespace jtg::detail {

/// An environment variable's value, or nothing. A program with raised
/// privileges sees none, since they name files to write and code to load.
inline std::string environment(const char *name) {
  const char *value = secure_getenv(name);
  return value ? value : "";
}

} // namespace jtg::detail

#endif // JTG_RUNTIME_ENVIRONMENT_H
