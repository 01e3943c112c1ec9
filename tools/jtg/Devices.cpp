#include "tools/jtg/Commands.h"
#include "tools/jtg/Report.h"

#include <set>

namespace jtg::cli {

static void printDevicesAsJson(std::string_view name) {
  Json report = {{"version", 1},
                 {"devices", Json::array()},
                 {"unavailable", Json::object()}};
  for (const DeviceInfo &device : listDevices(name))
    report["devices"].push_back(Json::parse(toJson(device)));
  for (const BackendInfo &backend : discoverBackends(name))
    if (backend.devices.empty())
      report["unavailable"][backend.name] = backend.unavailableReason;
  printJson(report);
}

static void printDevicesAsTable(std::string_view name) {
  const std::vector<DeviceInfo> devices = listDevices(name);
  Table rows{
      {"ID", "CLASS", "UNITS", "MEMORY", "FEATURES", "DEPARTURES", "NAME"}};
  std::set<std::string> notes;
  for (const DeviceInfo &device : devices) {
    std::vector<std::string> features = device.features;
    // Every device has these.
    std::erase(features, "atomics");
    std::erase(features, "subgroups");
    rows.push_back({device.id, concat(nameOf(device.deviceClass)),
                    device.computeUnits ? concat(device.computeUnits) : "",
                    concat(device.globalMemoryBytes >> 20, " MiB"),
                    join(features, ","), join(device.departures, ","),
                    device.name});
    std::vector<std::string> ids;
    for (const DeviceInfo &other : devices)
      if (device.isSameHardware(other))
        ids.push_back(other.id);
    if (ids.size() > 1)
      notes.insert(join(ids, ", ") + " are one device");
  }
  for (const BackendInfo &backend : discoverBackends(name))
    if (backend.devices.empty())
      notes.insert(
          concat(backend.name, " is unavailable: ", backend.unavailableReason));
  printTable(rows);
  if (!notes.empty())
    std::cout << "\n" << join(notes, "\n") << "\n";
}

static void printProviders(bool asJson) {
  Json list = Json::array();
  Table rows{{"ID", "VERSION", "ORDER", "SUPPORT", "FORMATS", "CAPABILITIES"}};
  for (const ProviderInfo &provider : listProviders()) {
    std::vector<std::string> formats;
    formats.reserve(provider.formats.size());
    for (ModuleFormat format : provider.formats)
      formats.emplace_back(nameOf(format));
    rows.push_back({provider.id, provider.version, concat(provider.order),
                    concat(nameOf(provider.support)), join(formats, ","),
                    join(provider.capabilities, ",")});
    list.push_back({{"id", provider.id},
                    {"version", provider.version},
                    {"order", provider.order},
                    {"support", nameOf(provider.support)},
                    {"formats", formats},
                    {"capabilities", provider.capabilities}});
  }
  asJson ? printJson({{"version", 1}, {"providers", list}}) : printTable(rows);
}

static void explain(const RunOptions &options, const ContextOptions &choice,
                    bool asJson) {
  if (options.input.empty() && !options.kernel.empty())
    throw Failure(Exit::Usage, "--kernel needs an INPUT to look in");
  Selection selection =
      options.input.empty()
          ? explainSelection(choice)
          : explainSelection(bundleOf(options.input, options.compile),
                             options.kernel, choice);
  if (asJson)
    printJson(Json::parse(toJson(selection)));
  else
    std::cout << toText(selection);
  if (!selection.winner())
    throw Failure(Exit::NoDevice, "");
}

void printDevices(const RunOptions &options, const DevicesOptions &view) {
  ContextOptions choice = contextOptionsOf(options);
  if (view.providers)
    printProviders(view.json);
  else if (view.explain || !choice.policy.order.empty())
    explain(options, choice, view.json);
  else if (view.json)
    printDevicesAsJson(choice.backend);
  else
    printDevicesAsTable(choice.backend);
}

} // namespace jtg::cli
