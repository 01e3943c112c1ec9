// The CPU quota of a container, as Linux's control groups state it.

#include "runtime/cpu/Processor.h"

#include <fstream>

namespace jtg::backend::cpu {

namespace fs = std::filesystem;

/// A group without a quota has `max` or -1 in its place.
static std::optional<unsigned> quotaOf(const fs::path &group) {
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

std::optional<unsigned> findQuota(const fs::path &root) {
  std::optional<unsigned> least;
  std::ifstream memberships(root / "proc/self/cgroup");
  // A line is `number:controllers:path`, with no controllers in version 2.
  for (std::string number, controllers, path;
       std::getline(memberships, number, ':') &&
       std::getline(memberships, controllers, ':') &&
       std::getline(memberships, path);) {
    if (!controllers.empty() &&
        ("," + controllers + ",").find(",cpu,") == std::string::npos)
      continue;
    fs::path mount =
        root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    // A container may see only its own group, at the top of the mount.
    for (fs::path group = fs::path(path).relative_path();;
         group = group.parent_path()) {
      if (std::optional quota = quotaOf(mount / group))
        least = std::min(*quota, least.value_or(*quota));
      if (group.empty())
        break;
    }
  }
  return least;
}

} // namespace jtg::backend::cpu
