#include "test/runtime/Support.h"

#include "runtime/platform/Quota.h"

#include <fstream>

namespace jtg::test {
namespace {

template <auto find = platform::findQuota>
auto quotaWith(const Fields &files) {
  Scratch root;
  for (const auto &[name, text] : files) {
    std::filesystem::create_directories((root.path / name).parent_path());
    std::ofstream(root.path / name) << text << '\n';
  }
  return find(root.path);
}

TEST(Quota, TheLeastOfTheAncestorsCountsAndIsRoundedUp) {
  EXPECT_EQ(quotaWith({{"proc/self/cgroup", "0::/pods/one/main"},
                       {"sys/fs/cgroup/pods/cpu.max", "800000 100000"},
                       {"sys/fs/cgroup/pods/one/cpu.max", "250000 100000"},
                       {"sys/fs/cgroup/pods/one/main/cpu.max", "max 100000"}}),
            3U);
}

TEST(Quota, AContainerOfVersion1SeesItsGroupAtTheTop) {
  EXPECT_EQ(
      quotaWith({{"proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/1"},
                 {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000"},
                 {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"}}),
      1U);
}

TEST(Quota, MemoryHasALimitToo) {
  EXPECT_EQ(quotaWith<platform::findMemoryLimit>(
                {{"proc/self/cgroup", "0::/pod/main"},
                 {"sys/fs/cgroup/pod/memory.max", "8589934592"},
                 {"sys/fs/cgroup/pod/main/memory.max", "max"}}),
            std::uint64_t{8} << 30);
}

TEST(Quota, FreeMemoryIsTheLeastThatIsLeftAndCountsCachedFiles) {
  Fields files{{"proc/self/cgroup", "0::/pod"},
               {"proc/meminfo", "MemFree: 1 kB\nMemAvailable: 3 kB\n"
                                "HugePages_Total: 0\nSwapFree: 4 kB"}};
  EXPECT_EQ(quotaWith<platform::findFreeMemory>(files), 7U * 1024);
  files.insert({{"sys/fs/cgroup/pod/memory.max", "5000"},
                {"sys/fs/cgroup/pod/memory.current", "4900"},
                {"sys/fs/cgroup/pod/memory.stat",
                 "anon 4000\ninactive_file 500\nactive_file 400"}});
  EXPECT_EQ(quotaWith<platform::findFreeMemory>(files), 1000U);
}

TEST(Quota, ThereMayBeNone) {
  EXPECT_EQ(quotaWith({}), std::nullopt);
  EXPECT_EQ(quotaWith({{"proc/self/cgroup", "4:cpu:/"},
                       {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
                       {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"}}),
            std::nullopt);
}

} // namespace
} // namespace jtg::test
