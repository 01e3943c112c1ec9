// A container's share of processors and memory, as Linux's control groups state
// it.

#ifndef JTG_RUNTIME_PLATFORM_QUOTA_H
#define JTG_RUNTIME_PLATFORM_QUOTA_H

#include <filesystem>
#include <optional>

namespace jtg::platform {

/// The least quota of the process's control groups and their ancestors, in
/// processors, rounded up. The paths of Linux are looked for under `root`.
std::optional<unsigned> findQuota(const std::filesystem::path &root);

/// The same for the limit on memory, in bytes.
std::optional<std::uint64_t> findMemoryLimit(const std::filesystem::path &root);

/// The least that those groups and the machine have left. Cached files count as
/// free, since they are dropped first.
std::optional<std::uint64_t> findFreeMemory(const std::filesystem::path &root);

} // namespace jtg::platform

#endif // JTG_RUNTIME_PLATFORM_QUOTA_H
