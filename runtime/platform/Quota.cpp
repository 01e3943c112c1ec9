#include "runtime/platform/Quota.h"

#include <fstream>

namespace jtg::platform {

namespace fs = std::filesystem;

/// A group without a quota has `max` or -1 in its place.
static std::optional<std::uint64_t> quotaOf(const fs::path &group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0)
    return std::nullopt;
  return (quota + period - 1) / period;
}

static std::optional<std::uint64_t> memoryLimitOf(const fs::path &group) {
  for (const char *file : {"memory.max", "memory.limit_in_bytes"})
    if (std::uint64_t bytes = 0; std::ifstream(group / file) >> bytes)
      return bytes;
  return std::nullopt;
}

static std::optional<std::uint64_t>
findLeast(const fs::path &root, const std::string &controller,
          std::optional<std::uint64_t> (*limitOf)(const fs::path &)) {
  std::optional<std::uint64_t> least;
  std::ifstream memberships(root / "proc/self/cgroup");
  // A line is `number:controllers:path`, with no controllers in version 2.
  for (std::string number, controllers, path;
       std::getline(memberships, number, ':') &&
       std::getline(memberships, controllers, ':') &&
       std::getline(memberships, path);) {
    if (!controllers.empty() &&
        ("," + controllers + ",").find("," + controller + ",") ==
            std::string::npos)
      continue;
    fs::path mount =
        root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller);
    // A container may see only its own group, at the top of the mount.
    for (fs::path group = fs::path(path).relative_path();;
         group = group.parent_path()) {
      if (std::optional limit = limitOf(mount / group))
        least = std::min(*limit, least.value_or(*limit));
      if (group.empty())
        break;
    }
  }
  return least;
}

std::optional<unsigned> findQuota(const fs::path &root) {
  return findLeast(root, "cpu", quotaOf);
}

std::optional<std::uint64_t> findMemoryLimit(const fs::path &root) {
  return findLeast(root, "memory", memoryLimitOf);
}

} // namespace jtg::platform
