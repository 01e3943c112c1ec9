// The drivers of the back ends that are built in.

#ifndef JTG_RUNTIME_BACKENDS_COMMON_DRIVERS_H
#define JTG_RUNTIME_BACKENDS_COMMON_DRIVERS_H

#include "jtg/Backend.h"

namespace jtg::backend {

std::unique_ptr<Driver> loadCpu();
std::unique_ptr<Driver> loadCuda();
std::unique_ptr<Driver> loadOpenCl();
std::unique_ptr<Driver> loadVulkan();

bool openClHasOnlyCpus();
/// Call it before the OpenCL loader starts them.
void restrainOpenClCpuDrivers();
bool vulkanHasOnlyCpus();

} // namespace jtg::backend

#endif // JTG_RUNTIME_BACKENDS_COMMON_DRIVERS_H
