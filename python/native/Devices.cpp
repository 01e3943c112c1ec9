#include "python/native/Bindings.h"

namespace jtg::python {

void bindDevices(nb::module_ &module) {
  nb::class_<DeviceInfo>(module, "Device", "A device that a driver offers.")
      .def_ro("id", &DeviceInfo::id, "Such as `cuda:0`.")
      .def_ro("backend", &DeviceInfo::backend)
      .def_ro("name", &DeviceInfo::name)
      .def_ro("vendor", &DeviceInfo::vendor)
      .def_prop_ro(
          "device_class",
          [](const DeviceInfo &self) { return nameOf(self.deviceClass); },
          "`dGPU`, `iGPU`, `accelerator` or `CPU`.")
      .def_ro("version", &DeviceInfo::version)
      .def_ro("driver_version", &DeviceInfo::driverVersion)
      .def_ro("uuid", &DeviceInfo::uuid)
      .def_ro("compute_units", &DeviceInfo::computeUnits)
      .def_ro("clock_megahertz", &DeviceInfo::clockMegahertz)
      .def_ro("global_memory_bytes", &DeviceInfo::globalMemoryBytes)
      .def_ro("local_memory_bytes", &DeviceInfo::localMemoryBytes)
      .def_ro("max_group_size", &DeviceInfo::maxGroupSize)
      .def_ro("max_group_shape", &DeviceInfo::maxGroupShape)
      .def_ro("features", &DeviceInfo::features)
      .def_ro("departures", &DeviceInfo::departures,
              "How its arithmetic differs from the JVM's.")
      .def_ro("facts", &DeviceInfo::facts)
      .def("__repr__", [](const DeviceInfo &self) {
        return "<jtg.Device " + self.label() + ">";
      });
  module.def("list_devices", &listDevices, Unlocked());
}

} // namespace jtg::python
