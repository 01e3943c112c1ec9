// The back ends of a registry, and the devices that their drivers find.

#ifndef JTG_RUNTIME_SELECTION_DISCOVERY_H
#define JTG_RUNTIME_SELECTION_DISCOVERY_H

#include "runtime/registry/Discovery.h"

namespace jtg::detail {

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
