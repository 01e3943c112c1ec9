// The runtime's own parts of a score. docs/selection.md has the points.

#ifndef JTG_RUNTIME_SELECTION_SCORES_H
#define JTG_RUNTIME_SELECTION_SCORES_H

#include "jtg/Extension.h"

namespace jtg::detail {

/// `given`, with what it leaves out taken from the kernel.
WorkloadHints inferHints(WorkloadHints given, const KernelInfo &kernel);

/// For the device's class and arithmetic, and its back end's place.
void scoreDevice(Candidate &candidate, std::size_t backendPlace);
void scoreHints(Candidate &candidate, const ProviderInfo &provider,
                const WorkloadHints &hints);
void scoreFeedback(Candidate &candidate,
                   const std::vector<CompilerFeedback> &feedback);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SELECTION_SCORES_H
