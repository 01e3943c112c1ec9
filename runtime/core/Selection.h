// Discovery of devices, and the choice of one.

#ifndef JTG_RUNTIME_CORE_SELECTION_H
#define JTG_RUNTIME_CORE_SELECTION_H

#include "jtg/Backend.h"
#include "jtg/Runtime.h"
#include "runtime/core/Journal.h"

namespace jtg::detail {

struct OpenDevice {
  DeviceInfo info;
  std::unique_ptr<backend::Device> device;

  /// Throws a `Capability` error if the device cannot run the kernel.
  const Module &moduleFor(const KernelInfo &kernel) const;
};

/// The DISCOVER and SELECT stages. `kernel` may be null.
OpenDevice selectDevice(const ContextOptions &options, const KernelInfo *kernel,
                        Journal &journal);

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_SELECTION_H
