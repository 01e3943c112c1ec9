// Which of a kernel's modules a device can build, and with what options.

#ifndef JTG_RUNTIME_BACKENDS_OPENCL_MODULES_H
#define JTG_RUNTIME_BACKENDS_OPENCL_MODULES_H

#include "runtime/backends/opencl/Api.h"

namespace jtg::backend::opencl {

/// Throws a `Capability` error unless the device has what every kernel needs.
void requireBasics(const Hardware &hardware);

/// As `Driver::chooseModule`.
const Module &chooseModule(const Hardware &hardware, const KernelInfo &kernel);

std::string buildOptions(const Hardware &hardware, const KernelInfo &kernel,
                         const Module &module);

/// Whether its kernels end with a zero and the watch over loops.
inline bool isForMesa(const Module &module) {
  return fieldOf(module, "opencl.driver") == "mesa";
}

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_BACKENDS_OPENCL_MODULES_H
