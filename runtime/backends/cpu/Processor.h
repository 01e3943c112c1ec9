// What the process may use of the machine's processors.

#ifndef JTG_RUNTIME_BACKENDS_CPU_PROCESSOR_H
#define JTG_RUNTIME_BACKENDS_CPU_PROCESSOR_H

#include "protocol/CpuConvention.h"

#include <string>

namespace jtg::backend::cpu {

/// The best that the machine has, up to `JTG_CPU_ISA`.
InstructionSet chooseInstructionSet();

/// `JTG_CPU_THREADS`, or else as many as the affinity and the quota allow.
unsigned countThreads();

std::string processorName();
std::string processorVendor();

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_BACKENDS_CPU_PROCESSOR_H
