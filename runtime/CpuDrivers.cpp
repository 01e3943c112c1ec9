// Tells, without loading a driver, that it could find nothing but a CPU. Such
// drivers bring a compiler, which is slow to load and takes signal handlers.

#include "runtime/Environment.h"
#include "runtime/Providers.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace jtg::backend {

namespace fs = std::filesystem;

static bool hasGpuDeviceFile() {
  return std::ranges::any_of(
      std::array{"/dev/dri", "/dev/nvidiactl", "/dev/kfd", "/dev/dxg"},
      [](const char *file) {
        std::error_code ignored;
        return fs::exists(file, ignored);
      });
}

bool vulkanHasOnlyCpus() { return !hasGpuDeviceFile(); }

/// Accelerators have device files of their own, so an unknown driver is loaded.
static bool drivesOnlyCpus(std::string_view library) {
  auto names = [&](const char *part) {
    return library.find(part) != std::string_view::npos;
  };
  constexpr std::array ofCpus{"pocl", "libintelocl", "oclgrind"};
  constexpr std::array ofGpus{"Rusticl", "MesaOpenCL", "nvidia", "amdocl",
                              "igdrcl"};
  return std::ranges::any_of(ofCpus, names) ||
         (std::ranges::any_of(ofGpus, names) && !hasGpuDeviceFile());
}

bool openClHasOnlyCpus() {
  // With these, the user has chosen drivers.
  for (const char *variable : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                               "OPENCL_VENDOR_PATH", "POCL_DEVICES"})
    if (!detail::environment(variable).empty())
      return false;
  std::error_code problem;
  bool foundAny = false;
  for (const fs::path &file :
       fs::directory_iterator("/etc/OpenCL/vendors", problem)) {
    std::string library;
    std::getline(std::ifstream(file), library);
    if (file.extension() == ".icd" && !drivesOnlyCpus(library))
      return false;
    foundAny = true;
  }
  return foundAny;
}

} // namespace jtg::backend
