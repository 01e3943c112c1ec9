// The options of a context, and the account of what they choose.

#include "python/native/Bindings.h"

#include <utility>

namespace jtg::python {

template <typename T>
static T known(std::optional<T> parsed, std::string_view name) {
  if (!parsed)
    throw std::invalid_argument("'" + std::string(name) + "' is unknown");
  return *parsed;
}

static std::vector<ModuleFormat>
formatsOf(const std::vector<std::string> &names) {
  std::vector<ModuleFormat> formats;
  formats.reserve(names.size());
  for (const std::string &name : names)
    formats.push_back(known(parseModuleFormat(name), name));
  return formats;
}

static void makeMatch(DeviceMatch *self, std::string id, std::string vendor,
                      std::string label, std::string_view deviceClass) {
  std::optional<DeviceClass> parsed;
  if (!deviceClass.empty())
    parsed = known(parseDeviceClass(deviceClass), deviceClass);
  new (self)
      DeviceMatch{std::move(id), std::move(vendor), std::move(label), parsed};
}

static void makeHints(WorkloadHints *self, std::uint64_t itemCount,
                      std::uint32_t groupSize, std::string_view memory,
                      std::string_view arithmetic,
                      const std::vector<std::string> &formats,
                      std::vector<std::string> capabilities) {
  new (self) WorkloadHints{itemCount,
                           groupSize,
                           known(parseIntensity(memory), memory),
                           known(parseIntensity(arithmetic), arithmetic),
                           formatsOf(formats),
                           std::move(capabilities)};
}

static void makePolicy(BackendPolicy *self, std::vector<std::string> order,
                       const std::vector<std::string> &formats,
                       std::vector<std::string> capabilities,
                       bool rankByScore) {
  new (self) BackendPolicy{
      std::move(order),
      {.formats = formatsOf(formats), .capabilities = std::move(capabilities)},
      rankByScore};
}

static void listen(ContextOptions &self,
                   std::function<void(std::string_view)> hear) {
  auto call = [hear = std::move(hear)](const Receipt &receipt) {
    try {
      hear(toJson(receipt));
    } catch (nb::python_error &error) {
      // The runtime goes on without a listener that fails. Show why it did.
      nb::gil_scoped_acquire locked;
      error.discard_as_unraisable("on_receipt");
    }
  };
  self.extensions.push_back(makeExtension("python.on-receipt", Listener{call}));
}

void bindOptions(nb::module_ &module) {
  using namespace nb::literals;
  const std::vector<std::string> none;
  nb::class_<DeviceMatch>(module, "DeviceMatch")
      .def("__init__", &makeMatch, "id"_a = "", "vendor"_a = "", "label"_a = "",
           "device_class"_a = "");
  nb::class_<WorkloadHints>(module, "WorkloadHints")
      .def("__init__", &makeHints, "item_count"_a = 0, "group_size"_a = 0,
           "memory_intensity"_a = "unknown",
           "arithmetic_intensity"_a = "unknown", "formats"_a = none,
           "capabilities"_a = none);
  nb::class_<BackendPolicy>(module, "BackendPolicy")
      .def("__init__", &makePolicy, "order"_a = none, "formats"_a = none,
           "capabilities"_a = none, "rank_by_score"_a = false);
  nb::enum_<Profile>(module, "Profile")
      .value("development", Profile::Development)
      .value("production", Profile::Production);

  nb::class_<ContextOptions>(module, "ContextOptions")
      .def(nb::init<>())
      .def_rw("backend", &ContextOptions::backend)
      .def_rw("device", &ContextOptions::device)
      .def_rw("filter", &ContextOptions::filter)
      .def_rw("require", &ContextOptions::require)
      .def_rw("prefer", &ContextOptions::prefer)
      .def_rw("exclude", &ContextOptions::exclude)
      .def_rw("policy", &ContextOptions::policy)
      .def_rw("hints", &ContextOptions::hints)
      .def_rw("profile", &ContextOptions::profile)
      .def_rw("journal", &ContextOptions::journal)
      .def_rw("dump_folder", &ContextOptions::dumpFolder)
      .def_rw("cache_folder", &ContextOptions::cacheFolder)
      .def_rw("token_folder", &ContextOptions::tokenFolder)
      .def_rw("host_memory", &ContextOptions::hostMemory)
      .def_rw("memory_budget", &ContextOptions::memoryBudget)
      .def_rw("other_devices", &ContextOptions::otherDevices)
      .def_rw("cpu_threads", &ContextOptions::cpuThreads)
      .def_rw("print", &ContextOptions::print)
      .def("listen", &listen);

  nb::class_<Selection>(module, "Selection")
      .def("text", [](const Selection &self) { return textOf(toText(self)); })
      .def("json", [](const Selection &self) { return toJson(self); });
  module.def(
      "explain",
      [](const ContextOptions &options, const Bundle *bundle,
         std::string_view name) {
        return bundle ? explainSelection(*bundle, name, options)
                      : explainSelection(options);
      },
      "options"_a, "bundle"_a.none(), "name"_a, Unlocked());
  module.def("load_plugin", &loadPlugin, Unlocked());
}

} // namespace jtg::python
