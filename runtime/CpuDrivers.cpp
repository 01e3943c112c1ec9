// Tells, without loading a driver, that it could find nothing but a CPU. Such
// drivers bring a compiler, which is slow to load and takes signal handlers.

#include "runtime/Providers.h"
#include "runtime/platform/Platform.h"

#include <algorithm>

namespace jtg::backend {

bool vulkanHasOnlyCpus() { return !platform::mayHaveGpu(); }

/// Accelerators have device files of their own, so an unknown driver is loaded.
static bool drivesOnlyCpus(std::string_view library) {
  auto names = [&](const char *part) {
    return library.find(part) != std::string_view::npos;
  };
  constexpr std::array ofCpus{"pocl", "libintelocl", "oclgrind"};
  constexpr std::array ofGpus{"Rusticl", "MesaOpenCL", "nvidia", "amdocl",
                              "igdrcl"};
  return std::ranges::any_of(ofCpus, names) ||
         (std::ranges::any_of(ofGpus, names) && !platform::mayHaveGpu());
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
