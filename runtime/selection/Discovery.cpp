#include "runtime/selection/Discovery.h"

#include "jtg/Options.h"
#include "runtime/platform/Platform.h"
#include "runtime/registry/Isolation.h"
#include "runtime/support/Names.h"

namespace jtg {

template <>
inline constexpr auto enumNames<DeviceClass> =
    nameList("dGPU", "iGPU", "accelerator", "CPU");
template <>
inline constexpr auto enumNames<Support> =
    nameList("discovery-only", "lowering-only", "full-pipeline");

std::string_view nameOf(DeviceClass deviceClass) {
  return enumName(deviceClass);
}
std::string_view nameOf(Support support) { return enumName(support); }

std::optional<DeviceClass> parseDeviceClass(std::string_view name) {
  for (std::string_view known : enumNames<DeviceClass>)
    if (lowerCase(known) == lowerCase(name))
      return parseEnum<DeviceClass>(known);
  return std::nullopt;
}

namespace detail {

static void load(const std::string &name, const BackendProvider &provider,
                 Discovery &found) {
  std::unique_ptr<backend::Driver> driver = provider.call();
  std::vector<DeviceInfo> devices;
  if (driver)
    devices = driver->devices();
  for (std::size_t i = 0; DeviceInfo &device : devices) {
    device.backend = name;
    device.id = concat(name, ":", i++);
    // The compiler emulates subgroups where the device has none.
    for (const char *feature : {"atomics", "subgroups"})
      if (!device.has(feature))
        device.features.emplace_back(feature);
  }
  found.info.devices = std::move(devices);
  found.forks = platform::countForks();
  if (driver && !driver->survivesFork()) {
    // The Vulkan drivers of Mesa 22.3 and NVIDIA 580 wait at exit for threads
    // that a child lacks.
    platform::skipExitHandlersAfterFork();
    found.afterFork = std::make_unique<Discovery>();
    found.afterFork->info = {
        .name = name,
        .unavailableReason = concat("its driver was loaded before the process "
                                    "forked, and does not work in the child; ",
                                    forkRemedy)};
  }
  found.driver = std::move(driver);
}

static const Discovery &inForkedChild(const Discovery &parents) {
  Discovery &left = *parents.afterFork;
  // Otherwise the CPU would take a GPU's place without a word.
  auto isGpu = [](const DeviceInfo &device) {
    return device.deviceClass != DeviceClass::Cpu;
  };
  if (std::ranges::any_of(parents.info.devices, isGpu))
    std::call_once(left.once, [&] {
      std::fprintf(stderr, "jtg: warning: %s is unavailable: %s\n",
                   left.info.name.c_str(), left.info.unavailableReason.c_str());
    });
  return left;
}

const Discovery &Provider::discover() const {
  Discovery &found = *entry->discovery;
  std::call_once(found.once, [&] {
    const auto &provider = std::get<BackendProvider>(entry->extension.role);
    std::optional<std::string> failure =
        provider.call ? failureOf([&] { load(info.id, provider, found); })
                      : "jtg compiles for it, but runs nothing on it";
    found.info.name = info.id;
    if (found.info.devices.empty())
      found.info.unavailableReason =
          failure.value_or("the driver lists no device");
  });
  return found.afterFork && found.forks != platform::countForks()
             ? inForkedChild(found)
             : found;
}

std::vector<Provider> providersOf(const Registry &registry) {
  std::vector<Provider> providers;
  for (const auto &entry : registry.entries()) {
    const Extension &extension = entry->extension;
    const auto *role = std::get_if<BackendProvider>(&extension.role);
    if (!role)
      continue;
    ProviderInfo info{extension.id,  extension.version, extension.order,
                      role->support, role->formats,     extension.capabilities};
    std::erase(info.capabilities, kindOf(extension));
    providers.push_back({std::move(info), entry.get()});
  }
  return providers;
}

void checkBackendName(const std::vector<Provider> &providers,
                      std::string_view name) {
  auto idOf = [](const Provider &provider) { return provider.info.id; };
  if (!name.empty() && std::ranges::count(providers, name, idOf) == 0)
    throw Error({.kind = ErrorKind::Options,
                 .blocker = "backend-unknown",
                 .summary = concat("there is no back end named '", name, "'"),
                 .help = "name one of: " + join(providers, ", ", idOf)});
}

bool isOfVendor(const DeviceInfo &device, std::string_view part) {
  std::string vendor = lowerCase(device.vendor);
  if (vendor.starts_with("advanced micro devices"))
    vendor += " amd";
  return vendor.find(lowerCase(part)) != std::string::npos;
}

} // namespace detail

bool DeviceMatch::matches(const DeviceInfo &device) const {
  return (id.empty() || lowerCase(id) == lowerCase(device.id)) &&
         detail::isOfVendor(device, vendor) &&
         lowerCase(device.label()).find(lowerCase(label)) !=
             std::string::npos &&
         deviceClass.value_or(device.deviceClass) == device.deviceClass;
}

std::vector<ProviderInfo> listProviders() {
  Registry registry = extensionsOf({});
  std::vector<ProviderInfo> catalog;
  for (const detail::Provider &provider : detail::providersOf(registry))
    catalog.push_back(provider.info);
  return catalog;
}

std::vector<BackendInfo> discoverBackends(std::string_view name) {
  Registry registry = extensionsOf({});
  std::vector<detail::Provider> providers = detail::providersOf(registry);
  detail::checkBackendName(providers, name);
  std::vector<BackendInfo> backends;
  for (const detail::Provider &provider : providers)
    if (name.empty() || name == provider.info.id)
      backends.push_back(provider.discover().info);
  return backends;
}

} // namespace jtg
