#ifndef JTG_RUNTIME_BUNDLE_VALIDATE_H
#define JTG_RUNTIME_BUNDLE_VALIDATE_H

#include "jtg/Error.h"

namespace jtg {

/// Throws an `Error` unless every index in the manifest names something of the
/// right kind. The rest of the runtime relies on this, and checks none again.
void validate(const Manifest &manifest);

/// Throws an `Error` if a bundle may not be so large.
void checkBundleSize(std::uintmax_t bytes);

/// Whether each call of the original is also a call of the proposal.
bool canStandIn(const KernelInfo &proposal, const KernelInfo &original);

/// Why two kernels that name the same fallback group cannot both be in it.
std::optional<ErrorDetails> findVariantConflict(const KernelInfo &earlier,
                                                const KernelInfo &later);

} // namespace jtg

#endif // JTG_RUNTIME_BUNDLE_VALIDATE_H
