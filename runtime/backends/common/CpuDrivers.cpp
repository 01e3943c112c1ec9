// Drivers that can find nothing but a CPU, known by their names. They bring a
// compiler, which is slow to load and takes signal handlers.

#include "runtime/backends/common/Drivers.h"
#include "runtime/platform/Platform.h"

#include <algorithm>

namespace jtg::backend {

bool vulkanHasOnlyCpus() { return !platform::mayHaveGpu(); }

static bool namesAny(std::string_view library,
                     std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) {
    return library.find(part) != std::string_view::npos;
  });
}

static bool isForCpus(std::string_view library) {
  return namesAny(library, {"pocl", "libintelocl", "oclgrind"});
}

/// Accelerators have device files of their own, so an unknown driver is loaded.
static bool drivesOnlyCpus(std::string_view library) {
  return isForCpus(library) ||
         (namesAny(library,
                   {"Rusticl", "MesaOpenCL", "nvidia", "amdocl", "igdrcl"}) &&
          !platform::mayHaveGpu());
}

void restrainOpenClCpuDrivers() {
  for (const std::string &library : platform::listOpenClDrivers())
    if (isForCpus(library))
      platform::restrainDriver(library);
}

bool openClHasOnlyCpus() {
  // With these, the user has chosen drivers.
  for (const char *variable : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                               "OPENCL_VENDOR_PATH", "POCL_DEVICES"})
    if (!platform::environment(variable).empty())
      return false;
  std::vector<std::string> libraries = platform::listOpenClDrivers();
  return !libraries.empty() && std::ranges::all_of(libraries, drivesOnlyCpus);
}

} // namespace jtg::backend
