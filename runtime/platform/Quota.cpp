#include "runtime/platform/Quota.h"

#include <algorithm>
#include <fstream>
#include <limits>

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

/// Each fact has one file in version 2, and another in version 1.
static std::optional<std::uint64_t>
numberIn(const fs::path &group, std::initializer_list<const char *> files) {
  for (const char *file : files)
    if (std::uint64_t number = 0; std::ifstream(group / file) >> number)
      return number;
  return std::nullopt;
}

/// The sum over the lines that start with one of `keys`, if any does.
static std::optional<std::uint64_t>
sumIn(const fs::path &file, std::initializer_list<std::string_view> keys) {
  std::optional<std::uint64_t> sum;
  std::ifstream lines(file);
  std::string key;
  for (std::uint64_t number = 0; lines >> key >> number;
       lines.ignore(std::numeric_limits<std::streamsize>::max(), '\n'))
    if (std::ranges::count(keys, key) != 0)
      sum = sum.value_or(0) + number;
  return sum;
}

static std::optional<std::uint64_t> memoryLimitOf(const fs::path &group) {
  return numberIn(group, {"memory.max", "memory.limit_in_bytes"});
}

static std::optional<std::uint64_t> freeMemoryOf(const fs::path &group) {
  std::optional limit = memoryLimitOf(group);
  std::optional used =
      numberIn(group, {"memory.current", "memory.usage_in_bytes"});
  if (!limit || !used)
    return std::nullopt;
  fs::path details = group / "memory.stat";
  std::uint64_t cached =
      sumIn(details, {"total_active_file", "total_inactive_file"})
          .value_or(
              sumIn(details, {"active_file", "inactive_file"}).value_or(0));
  return *limit - std::min(*limit, *used - std::min(*used, cached));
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

std::optional<std::uint64_t> findFreeMemory(const fs::path &root) {
  std::optional least = findLeast(root, "memory", freeMemoryOf);
  if (fs::path machine = root / "proc/meminfo";
      sumIn(machine, {"MemAvailable:"}))
    least = std::min(least.value_or(UINT64_MAX),
                     1024 * *sumIn(machine, {"MemAvailable:", "SwapFree:"}));
  return least;
}

} // namespace jtg::platform
