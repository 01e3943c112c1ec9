// The back ends of a registry, and the devices that their drivers find.

#ifndef JTG_RUNTIME_SELECTION_DISCOVERY_H
#define JTG_RUNTIME_SELECTION_DISCOVERY_H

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

constexpr const char *forkRemedy =
    "start the child with exec, as Python's multiprocessing does with the "
    "start method 'spawn', or fork before jtg first looks for devices";

/// A back end in a registry, which must outlive it.
struct Provider {
  ProviderInfo info;
  const Registry::Entry *entry = nullptr;

  /// Loads the driver the first time. A driver that fails finds no device.
  const Discovery &discover() const;
};

std::vector<Provider> providersOf(const Registry &registry);

/// Throws an `Options` error unless `name` is empty or one of theirs.
void checkBackendName(const std::vector<Provider> &providers,
                      std::string_view name);

/// Whether `part` is in the vendor's name, in any case. `amd` finds its long
/// forms too.
bool isOfVendor(const DeviceInfo &device, std::string_view part);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SELECTION_DISCOVERY_H
