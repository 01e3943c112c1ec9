// What the process may use of the machine's processors.

#ifndef JTG_RUNTIME_CPU_PROCESSOR_H
#define JTG_RUNTIME_CPU_PROCESSOR_H

#include "runtime/cpu/Convention.h"

#include <filesystem>
#include <optional>
#include <string>

namespace jtg::backend::cpu {

/// The best that the machine has, up to `JTG_CPU_ISA`.
InstructionSet chooseInstructionSet();

/// `JTG_CPU_THREADS`, or else as many as the affinity and the quota allow.
unsigned countThreads();

/// The least quota of the process's control groups and their ancestors, in
/// processors, rounded up. The paths of Linux are looked for under `root`.
std::optional<unsigned> findQuota(const std::filesystem::path &root);

/// The same for the limit on memory, in bytes.
std::optional<std::uint64_t> findMemoryLimit(const std::filesystem::path &root);
/// The machine's memory, or that limit.
std::uint64_t usableMemoryBytes();

std::string processorName();
std::string processorVendor();

} // namespace jtg::backend::cpu

#endif // JTG_RUNTIME_CPU_PROCESSOR_H
