// Names the guarded entry points of a kernel, and tells them apart.

#ifndef JTG_PASSES_UTILS_ENTRIES_H
#define JTG_PASSES_UTILS_ENTRIES_H

#include "dialects/jtg/Dialect.h"
#include "dialects/utils/Target.h"

namespace mlir::jtg {

/// Makes `copy`, a copy of a kernel or of one of its entry points, the entry
/// point `entry`. They stand best first, and end with the general one.
void nameAsEntry(KernelOp copy, StringRef entry);

inline bool isForCpu(KernelOp entry) {
  return entry.getTarget() == cpuTarget.name;
}

/// Whether `entry` is `fast` for the targets that are not `cpu`.
inline bool isUnscheduledForGpus(KernelOp entry) {
  return entry.getSpecializes() && !entry.getThreads() && !isForCpu(entry);
}

} // namespace mlir::jtg

#endif // JTG_PASSES_UTILS_ENTRIES_H
