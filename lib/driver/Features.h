// What code asks of a device, in the words of `KernelInfo::requiredFeatures`.

#ifndef JTG_LIB_DRIVER_FEATURES_H
#define JTG_LIB_DRIVER_FEATURES_H

#include "dialects/jtg/Dialect.h"

namespace mlir::jtg {

/// Adds those that `function` needs and `features` lacks. It is a kernel whose
/// images are expanded, or a function of the device form.
void addFeaturesOf(Operation *function, std::vector<std::string> &features);

/// Erases each scheduled entry point that needs more than its kernel does,
/// since a driver takes or refuses a module as a whole. Every device of the
/// `cuda` target has all the features.
void dropDemandingEntries(ModuleOp module);

/// Erases those that an architecture such as `sm_75` cannot run, if one is
/// named.
void dropEntriesNewerThan(StringRef cudaArch, ModuleOp module);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_FEATURES_H
