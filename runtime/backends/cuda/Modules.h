// Which modules a CUDA driver and device can take, decided before the driver
// sees them.

#ifndef JTG_RUNTIME_BACKENDS_CUDA_MODULES_H
#define JTG_RUNTIME_BACKENDS_CUDA_MODULES_H

#include "jtg/Backend.h"

namespace jtg::backend::cuda {

struct Target {
  /// 12040 for CUDA 12.4.
  int driverVersion;
  /// 90 for compute capability 9.0.
  int capability;
};

/// A cubin made for the device, else a fatbin, else PTX. Throws a `Capability`
/// error if none suits.
const Module &chooseModule(const KernelInfo &kernel, const Target &target);

/// Throws if the PTX declares an entry point with other than one parameter for
/// each slot. The driver would read past the arguments.
void checkParameterCounts(const KernelInfo &kernel, const Module &ptx);

/// What the driver of a device with this compute capability is given.
std::string imageFor(const Module &module, int capability);

} // namespace jtg::backend::cuda

#endif // JTG_RUNTIME_BACKENDS_CUDA_MODULES_H
