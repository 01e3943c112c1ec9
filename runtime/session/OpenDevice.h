// The DISCOVER and SELECT stages of a context.

#ifndef JTG_RUNTIME_SESSION_OPENDEVICE_H
#define JTG_RUNTIME_SESSION_OPENDEVICE_H

#include "jtg/Runtime.h"
#include "runtime/observe/Journal.h"
#include "runtime/selection/Selector.h"

namespace jtg::detail {

struct OpenDevice {
  /// It keeps the driver alive.
  std::unique_ptr<const Selector> selector;
  Selection selection;
  DeviceInfo info;
  std::unique_ptr<backend::Device> device;
  bool survivesFork = false;
  /// What an empty array points to.
  std::unique_ptr<backend::Memory> placeholder;

  /// Throws a `Capability` error if the device cannot run the kernel.
  const Module &moduleFor(const KernelInfo &kernel) const {
    return selector->moduleFor(info, kernel);
  }
  /// The best of them for this device. A choice is a SELECT stage of its own.
  const KernelInfo &chooseVariant(Variants variants,
                                  const Journal &journal) const;
};

/// Opens the best device that can run one of the variants, if there are any.
OpenDevice selectDevice(const ContextOptions &options, Variants variants,
                        Journal &journal);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SESSION_OPENDEVICE_H
