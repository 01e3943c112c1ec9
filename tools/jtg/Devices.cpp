#include "tools/jtg/Commands.h"

#include <nlohmann/json.hpp>

#include <iomanip>
#include <iostream>

namespace jtg::cli {

using Json = nlohmann::ordered_json;

static void printJson() {
  Json report = {{"version", 1},
                 {"devices", Json::array()},
                 {"unavailable", Json::object()}};
  for (const DeviceInfo &device : listDevices())
    report["devices"].push_back(Json::parse(toJson(device)));
  for (const BackendInfo &backend : discoverBackends())
    if (backend.devices.empty())
      report["unavailable"][backend.name] = backend.unavailableReason;
  std::cout << report.dump(2, ' ', false, Json::error_handler_t::replace)
            << "\n";
}

static void printTable() {
  using Row = std::array<std::string, 7>;
  std::vector<Row> rows{
      {"ID", "CLASS", "UNITS", "MEMORY", "FEATURES", "DEPARTURES", "NAME"}};
  auto list = [](const std::vector<std::string> &names) {
    return names.empty() ? "-" : join(names, ",");
  };
  for (const DeviceInfo &device : listDevices())
    rows.push_back({device.id, concat(nameOf(device.deviceClass)),
                    device.computeUnits ? concat(device.computeUnits) : "-",
                    concat(device.globalMemoryBytes >> 20, " MiB"),
                    list(device.features), list(device.departures),
                    device.name});

  std::array<int, 6> widths{};
  for (const Row &row : rows)
    for (std::size_t c = 0; c < widths.size(); ++c)
      widths[c] = std::max<int>(widths[c], row[c].size() + 2);
  for (const Row &row : rows) {
    for (std::size_t c = 0; c < widths.size(); ++c)
      std::cout << std::left << std::setw(widths[c]) << row[c];
    std::cout << row.back() << "\n";
  }
  for (const BackendInfo &backend : discoverBackends())
    if (backend.devices.empty())
      std::cout << "\n"
                << backend.name
                << " is unavailable: " << backend.unavailableReason << "\n";
}

void printDevices(bool asJson) { asJson ? printJson() : printTable(); }

} // namespace jtg::cli
