// The extensions that are built in. They register as a plug-in's do.

#ifndef JTG_RUNTIME_EXTENSIONS_BUILTINS_H
#define JTG_RUNTIME_EXTENSIONS_BUILTINS_H

#include "jtg/Extension.h"

namespace jtg::detail {

void addBackendProviders(Registry &registry);
void addFeedbackParsers(Registry &registry);
void addHostMemoryProviders(Registry &registry);

/// An extension with the runtime's own version.
inline Extension builtIn(std::string id, Extension::Role role, int order = 0) {
  Extension extension = makeExtension(std::move(id), std::move(role));
  extension.version = JTG_VERSION;
  extension.order = order;
  return extension;
}

} // namespace jtg::detail

#endif // JTG_RUNTIME_EXTENSIONS_BUILTINS_H
