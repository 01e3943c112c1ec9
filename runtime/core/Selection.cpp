#include "runtime/core/Selection.h"

#include "runtime/Providers.h"
#include "runtime/bundle/Names.h"
#include "runtime/bundle/Text.h"

#include <mutex>

namespace jtg {

using backend::Provider;

template <>
inline constexpr auto enumNames<DeviceClass> =
    nameList("dGPU", "iGPU", "accelerator", "CPU");

std::string_view nameOf(DeviceClass deviceClass) {
  return enumName(deviceClass);
}

namespace {

/// A back end's driver and devices, found once for the whole process.
struct Discovery {
  BackendInfo info;
  std::unique_ptr<backend::Driver> driver;
};

struct Candidate {
  const Discovery *discovery;
  std::size_t index;

  const DeviceInfo &info() const { return discovery->info.devices[index]; }
};

std::string brief(const Error &error) {
  const ErrorDetails &details = error.details();
  return concat(details.summary,
                details.cause.empty() ? "" : concat(" (", details.cause, ")"),
                details.help.empty() ? "" : concat("; ", details.help));
}

Discovery ask(const Provider &provider) {
  Discovery found{.info = {.name = provider.name}};
  try {
    found.driver = provider.load();
    found.info.devices = found.driver->devices();
    if (found.info.devices.empty())
      found.info.unavailableReason = "the driver lists no device";
  } catch (const Error &error) {
    found.info.unavailableReason = brief(error);
  }
  for (std::size_t i = 0; DeviceInfo &device : found.info.devices) {
    device.backend = provider.name;
    // The compiler emulates them where the device has none.
    device.features.emplace_back("subgroups");
    device.id = concat(provider.name, ":", i++);
  }
  return found;
}

std::vector<const Discovery *> discover(std::string_view name) {
  static std::mutex mutex;
  // Never destroyed: a static object may hold a context until the very end.
  static auto &known = *new std::map<std::string, Discovery>;
  std::scoped_lock lock(mutex);

  std::vector<const Discovery *> found;
  for (const Provider &provider : backend::providers()) {
    if (!name.empty() && name != provider.name)
      continue;
    if (!known.contains(provider.name))
      known.emplace(provider.name, ask(provider));
    found.push_back(&known.at(provider.name));
  }
  if (found.empty())
    throw Error({.kind = ErrorKind::Options,
                 .blocker = "backend-unknown",
                 .summary = concat("there is no back end named '", name, "'"),
                 .help = "name one of: " +
                         join(backend::providers(), ", ", &Provider::name)});
  return found;
}

/// By class, then by back end, then in the driver's order.
std::vector<Candidate> rank(const std::vector<const Discovery *> &discoveries) {
  std::vector<Candidate> candidates;
  using enum DeviceClass;
  for (DeviceClass deviceClass : {DiscreteGpu, IntegratedGpu, Accelerator, Cpu})
    for (const Discovery *discovery : discoveries)
      for (std::size_t i = 0; i < discovery->info.devices.size(); ++i)
        if (discovery->info.devices[i].deviceClass == deviceClass)
          candidates.push_back({discovery, i});
  return candidates;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char &c : lower)
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

bool matches(const DeviceInfo &device, std::string_view filter) {
  std::string wanted = lowerCase(filter);
  return wanted == device.id ||
         wanted == lowerCase(nameOf(device.deviceClass)) ||
         lowerCase(device.name).find(wanted) != std::string::npos ||
         lowerCase(device.vendor).find(wanted) != std::string::npos;
}

/// `feature` is one of `KernelInfo::requiredFeatures`.
bool provides(const DeviceInfo &device, const std::string &feature) {
  if (feature.starts_with("vendor:")) {
    std::string vendor = lowerCase(device.vendor);
    if (vendor.starts_with("advanced micro devices"))
      vendor = "amd";
    return vendor.find(feature.substr(feature.find(':') + 1)) !=
           std::string::npos;
  }
  return feature == "backend:" + device.backend ||
         feature == "class:" + lowerCase(nameOf(device.deviceClass)) ||
         std::ranges::count(device.features, feature) != 0;
}

std::string labelOf(const DeviceInfo &device) {
  return concat(device.id, " (", device.name, ")");
}

void describeDevice(const DeviceInfo &device, Fields &fields) {
  fields["runtime.selection.status"] = "selected";
  fields["runtime.device.id"] = device.id;
  fields["runtime.device.class"] = nameOf(device.deviceClass);
  fields["runtime.device.driverVersion"] = device.driverVersion;
  fields["runtime.device.departures"] = join(device.departures, ",");
  for (const std::string &feature : device.features)
    fields["runtime.device.capability." + feature] = "true";
  for (const auto &[key, value] : device.facts)
    fields[concat("runtime.device.", device.backend, ".", key)] = value;
}

/// Opens the first candidate that passes, and keeps why the others did not.
class Selector {
public:
  Selector(const ContextOptions &options, const KernelInfo *kernel)
      : options(options), kernel(kernel) {}

  detail::OpenDevice select(const std::vector<const Discovery *> &discoveries) {
    for (const Discovery *discovery : discoveries)
      if (discovery->info.devices.empty())
        reject(discovery->info.name, discovery->info.unavailableReason);
    std::vector<Candidate> candidates = rank(discoveries);
    for (const Candidate &candidate : candidates)
      if (std::optional<detail::OpenDevice> open = tryToOpen(candidate))
        return std::move(*open);

    bool none = candidates.empty();
    throw Error({.kind = none ? ErrorKind::Backend : ErrorKind::Device,
                 .blocker = none ? "backend-unavailable" : "no-matching-device",
                 .summary = concat(kernel ? "no device can run the kernel"
                                          : "no device matches",
                                   "\n    ", join(rejections, "\n    ")),
                 .help = "'jtg devices' lists what this machine has"});
  }

  std::vector<std::string> rejections;

private:
  std::nullopt_t reject(std::string_view who, std::string_view why) {
    rejections.push_back(concat(who, ": ", why));
    return std::nullopt;
  }

  std::optional<detail::OpenDevice> tryToOpen(const Candidate &candidate) {
    const DeviceInfo &info = candidate.info();
    if (!matches(info, options.device))
      return reject(labelOf(info),
                    concat("it does not match '", options.device, "'"));
    if (options.filter && !options.filter(info))
      return reject(labelOf(info), "the caller's filter rejects it");
    // A device that fails to open is an error, not a reason to use a worse one.
    detail::OpenDevice open{info,
                            candidate.discovery->driver->open(candidate.index)};
    try {
      if (kernel)
        open.moduleFor(*kernel);
    } catch (const Error &error) {
      return reject(labelOf(info),
                    concat(brief(error), " [", error.details().blocker, "]"));
    }
    return open;
  }

  const ContextOptions &options;
  const KernelInfo *kernel;
};

} // namespace

std::vector<BackendInfo> discoverBackends(std::string_view name) {
  std::vector<BackendInfo> backends;
  for (const Discovery *discovery : discover(name))
    backends.push_back(discovery->info);
  return backends;
}

std::vector<DeviceInfo> listDevices(std::string_view backend) {
  std::vector<DeviceInfo> devices;
  for (const Candidate &candidate : rank(discover(backend)))
    devices.push_back(candidate.info());
  return devices;
}

namespace detail {

const Module &OpenDevice::moduleFor(const KernelInfo &kernel) const {
  // Features with the same prefix are alternatives.
  std::map<std::string, std::vector<std::string>> needs;
  for (const std::string &feature : kernel.requiredFeatures)
    needs[feature.substr(0, feature.find(':'))].push_back(feature);
  for (const auto &[kind, features] : needs)
    if (std::ranges::none_of(features, [&](const std::string &feature) {
          return provides(info, feature);
        }))
      throw Error(
          {.kind = ErrorKind::Capability,
           .blocker = "device-feature-missing",
           .summary = concat("the kernel needs ", join(features, " or "),
                             ", which the device lacks"),
           .help = "use another device"});
  return device->chooseModule(kernel);
}

OpenDevice selectDevice(const ContextOptions &options, const KernelInfo *kernel,
                        Journal &journal) {
  std::vector<const Discovery *> discoveries;
  journal.run(
      Stage::Discover, nullptr,
      [&] {
        discoveries =
            discover(options.backend.empty() ? environment("JTG_BACKEND")
                                             : options.backend);
      },
      [&](Receipt &receipt) {
        receipt.fields["runtime.device.discovery.available"] =
            rank(discoveries).empty() ? "false" : "true";
        for (const Discovery *discovery : discoveries) {
          const BackendInfo &info = discovery->info;
          receipt.diagnostics.push_back(
              concat(info.name, ": ", info.unavailableReason,
                     join(info.devices, ", ", labelOf)));
        }
      });

  Selector selector(options, kernel);
  OpenDevice chosen;
  Fields record;
  journal.run(
      Stage::Select, kernel,
      [&] {
        chosen = selector.select(discoveries);
        journal.setDevice(chosen.info.backend, labelOf(chosen.info));
        describeDevice(chosen.info, record);
        for (std::size_t i = 0; i < selector.rejections.size(); ++i)
          record[concat("runtime.selection.rejected.", i)] =
              selector.rejections[i];
        dump(options.dumpFolder, "runtime-device-selection.properties",
             asProperties(record));
      },
      [&](Receipt &receipt) { receipt.fields.merge(record); });
  return chosen;
}

} // namespace detail
} // namespace jtg
