// What befalls a process: a fork, an interrupt, and memory that runs out.

#include "test/runtime/OnDevice.h"

#include <fstream>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jtg::test {
namespace {

TEST_P(OnDevice, AForkedChildWorksOrIsRefusedAndThenEnds) {
  std::optional add = load("add");
  const Ints one{1};
  std::optional buffer = context->upload(one);
  add->run({}, 1, *buffer, *buffer);
  std::fflush(nullptr);
  pid_t child = fork();
  if (child == 0) {
    alarm(20);
    auto again = [&] { add->run({}, 1, *buffer, *buffer); };
    if (context->device().backend == "cpu") {
      again();
      EXPECT_THAT(buffer->toVector<int>(), ElementsAre(3));
    } else {
      EXPECT_THAT(again, refuses("forked-process", "'spawn'"));
      EXPECT_THAT(discoverBackends(GetParam()).at(0).unavailableReason,
                  HasSubstr("forked"));
    }
    add.reset();
    buffer.reset();
    context.reset();
    std::exit(HasFailure());
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  add->run({}, 1, *buffer, *buffer);
  EXPECT_THAT(buffer->toVector<int>(), ElementsAre(3));
}

TEST_P(OnDevice, AnInterruptedWaitLosesNoWork) {
  if (context->device().backend == "cpu")
    GTEST_SKIP() << "its kernels are stopped, which CpuTest.cpp tests";
  bool onCpu = context->device().deviceClass == DeviceClass::Cpu;
  const std::int64_t iterations = onCpu ? 60000 : 4000000;
  const Ints steps{1, 2};
  Buffer step = context->upload(steps);
  Buffer data = context->allocate<int>(onCpu ? 2048 : 32);
  std::optional launch =
      load("spin").prepare(data.length(), iterations, step, data);

  // More each time, until the device is still at work when the wait asks.
  std::int64_t launches = 0;
  std::string blocker;
  for (int more = 1; blocker.empty() && more <= 64; more *= 2) {
    for (int i = 0; i < more; ++i, ++launches)
      launch->submit();
    Interruptible always([] { return true; }, Interruptible::Reach::Waits);
    try {
      context->wait();
    } catch (const Error &error) {
      blocker = error.details().blocker;
    }
  }
  EXPECT_EQ(blocker, "interrupted");
  launch.reset();

  std::uint32_t expected = 0;
  for (std::int64_t i = 0; i < launches * iterations; ++i)
    expected = expected * 3 + 1 + (i & 1);
  EXPECT_THAT(data.toVector<int>(), Each(static_cast<int>(expected)));
}

/// While it lives, the process can map only so many more bytes.
class AddressLimit {
public:
  explicit AddressLimit(std::size_t moreBytes) {
    getrlimit(RLIMIT_AS, &before);
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    rlimit tight{pages * getpagesize() + moreBytes, before.rlim_max};
    setrlimit(RLIMIT_AS, &tight);
  }
  AddressLimit(const AddressLimit &) = delete;
  ~AddressLimit() { setrlimit(RLIMIT_AS, &before); }

private:
  rlimit before{};
};

TEST_P(OnDevice, RunningOutOfMemoryIsAnErrorThatLeavesTheDeviceUsable) {
#ifdef JTG_SANITIZED
  GTEST_SKIP() << "a sanitizer ends the process when it runs out of addresses";
#endif
  Kernel add = load("add");
  const Ints one{1};
  Buffer kept = context->upload(one);
  add.run({}, 1, kept, kept);
  bool isHosts = context->device().deviceClass != DeviceClass::DiscreteGpu;
  if (isHosts && context->device().deviceClass != DeviceClass::Cpu)
    GTEST_SKIP() << "it would use up the machine's own memory";
  const std::size_t bytes = isHosts ? 100 << 20 : 1 << 30;
  const std::size_t most = context->device().globalMemoryBytes / bytes + 2;
  {
    std::optional<AddressLimit> limit;
    if (isHosts)
      limit.emplace(4 * bytes);
    std::vector<Buffer> held;
    auto fill = [&] {
      while (held.size() < most) {
        held.push_back(context->allocate<std::int8_t>(bytes));
        context->wait();
      }
    };
    EXPECT_THAT(fill, refuses("out-of-device-memory"));
    EXPECT_FALSE(held.empty());
    held.clear();
    EXPECT_NO_THROW(context->allocate<std::int8_t>(bytes));
  }
  add.run({}, 1, kept, kept);
  EXPECT_THAT(kept.toVector<int>(), ElementsAre(3));
}

} // namespace
} // namespace jtg::test
