#include "python/native/Bindings.h"

using namespace jtg::python;

NB_MODULE(_native, module) {
  // A program need not close its contexts before it ends.
  nb::set_leak_warnings(false);
  module.attr("version") = JTG_VERSION;
  module.def("abandon_devices", [] { isAbandoned = true; });
  bindErrors(module);
  bindBundles(module);
  bindDevices(module);
  bindOptions(module);
  bindArguments(module);
  auto context = bindContexts(module);
  bindQueues(module, context);
  bindImages(module, context);
  bindTensors(module, context);
}
