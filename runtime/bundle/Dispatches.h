// Questions about all the dispatches of an entry point, or of a module.

#ifndef JTG_RUNTIME_BUNDLE_DISPATCHES_H
#define JTG_RUNTIME_BUNDLE_DISPATCHES_H

#include "jtg/Manifest.h"

#include <algorithm>

namespace jtg {

inline bool hasSlot(const Entry &entry, Slot::Kind kind) {
  for (std::size_t i = 0; i < entry.countDispatches(); ++i)
    if (std::ranges::count(entry.dispatchAt(i).slots, kind, &Slot::kind) != 0)
      return true;
  return false;
}

/// The entry points that `module` holds, each followed by its followers.
inline std::vector<const Entry *> dispatchesIn(const Module &module,
                                               const KernelInfo &kernel) {
  std::vector<const Entry *> all;
  for (const Entry &entry : kernel.entries)
    if (module.holds(entry))
      for (std::size_t i = 0; i < entry.countDispatches(); ++i)
        all.push_back(&entry.dispatchAt(i));
  return all;
}

} // namespace jtg

#endif // JTG_RUNTIME_BUNDLE_DISPATCHES_H
