// What the registry keeps of a back end once its driver has been loaded.

#ifndef JTG_RUNTIME_REGISTRY_DISCOVERY_H
#define JTG_RUNTIME_REGISTRY_DISCOVERY_H

#include "jtg/Backend.h"
#include "jtg/Extension.h"

#include <mutex>

namespace jtg::detail {

struct Discovery {
  std::once_flag once;
  BackendInfo info;
  /// Null where there are no devices.
  std::unique_ptr<backend::Driver> driver;
  /// `platform::countForks` when it was loaded.
  unsigned forks = 0;
  /// What a forked child finds, unless the driver works there too.
  std::unique_ptr<Discovery> afterFork;
  mutable std::once_flag firstOpened;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_REGISTRY_DISCOVERY_H
