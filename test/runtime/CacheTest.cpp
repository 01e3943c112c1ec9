// Tuning, and the folder that keeps its winners.

#include "test/runtime/MockTest.h"

#include <fstream>

#include <sys/wait.h>
#include <unistd.h>

namespace jtg::test {
namespace {

namespace fs = std::filesystem;

class Cache : public MockTest {
protected:
  Kernel loadAnew(KernelInfo kernel = addKernel()) const {
    return load(std::move(kernel),
                Context({.backend = "cuda", .cacheFolder = folder.path}));
  }
  void remember(const KernelInfo &kernel = addKernel()) {
    favour(512, 0.5);
    loadAnew(kernel).prepare(1 << 20, 1, in, out).tune();
  }
  /// 512 if it is remembered, and 256 if not.
  std::uint32_t groupOf(const KernelInfo &kernel = addKernel()) {
    return loadAnew(kernel).prepare(1 << 20, 1, in, out).groupSize()[0];
  }
  std::vector<fs::path> entries() const {
    return {fs::directory_iterator(folder.path / "tuning"), {}};
  }
  static KernelInfo withCode(const std::string &code) {
    KernelInfo kernel = addKernel();
    kernel.modules = {ptx("7.0", "sm_75", code)};
    return kernel;
  }
  /// Makes launches in groups of this size take `time`, and others 1.
  void favour(std::uint32_t size, float time) {
    mock.onLaunch = [=, this](const MockLaunch &launch) {
      mock.milliseconds = launch.groupSize[0] == size ? time : 1;
    };
  }

  Scratch folder;
};

TEST_F(Cache, ADamagedEntryIsAMissAndIsMended) {
  remember();
  fs::path file = entries().at(0);
  for (std::streamoff at = 0; at < static_cast<std::streamoff>(file_size(file));
       ++at) {
    std::fstream(file, std::ios::in | std::ios::out).seekp(at).put('\xff');
    ASSERT_EQ(groupOf(), 256U) << at;
    remember();
    resize_file(file, at);
    ASSERT_EQ(groupOf(), 256U) << at;
    remember();
    ASSERT_EQ(groupOf(), 512U);
  }
}

TEST_F(Cache, AnotherModulesEntryIsAMiss) {
  remember(withCode("// one"));
  fs::path one = entries().at(0);
  remove(one);
  remember(withCode("// two"));
  copy_file(entries().at(0), one);
  EXPECT_EQ(groupOf(withCode("// one")), 256U);
  EXPECT_EQ(groupOf(withCode("// two")), 512U);
}

TEST_F(Cache, AReaderNeverSeesAnotherProcessWriting) {
  KernelInfo kernel = withCode(std::string(200000, ' '));
  auto race = [&] {
    constexpr int processes = 4;
    bool whole = true;
    for (int i = 0; i < processes; ++i)
      if (fork() == 0) {
        for (int iteration = 0; iteration < 20; ++iteration) {
          remember(kernel);
          whole &= groupOf(kernel) == 512;
        }
        _exit(whole ? 0 : 1);
      }
    for (int i = 0, status = -1; i < processes; ++i)
      whole &= wait(&status) > 0 && status == 0;
    whole &= entries().size() == 1;
    remove_all(folder.path);
    _exit(whole ? 0 : 1);
  };
  // In a fresh process, since a child cannot use its parent's driver.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(race(), testing::ExitedWithCode(0), "");
}

TEST_F(Cache, TheOldestEntriesMakeRoom) {
  create_directory(folder.path / "tuning");
  fs::path old = folder.path / "tuning/old";
  std::ofstream(old).put('x');
  resize_file(old, 256 << 20);
  last_write_time(old,
                  fs::file_time_type::clock::now() - std::chrono::hours(1));
  remember();
  EXPECT_THAT(entries(), ElementsAre(testing::Ne(old)));
}

TEST_F(Cache, AnUnwritableFolderStopsOnlyTuning) {
  Launch launch =
      load(addKernel(),
           Context({.backend = "cuda", .cacheFolder = "/dev/null/cache"}))
          .prepare({}, 1, in, out);
  launch.run();
  EXPECT_EQ(mock.launches, 1U);
  EXPECT_THAT([&] { launch.tune(); },
              refuses("cache-unwritable", "/dev/null/cache"));
}

TEST_F(Cache, TheWinnerRunsGridsOfAboutItsSize) {
  favour(512, 0.5);
  Measurement best = loadAnew().prepare(1 << 20, 1, in, out).tune();
  EXPECT_EQ(best.groupSize, (Extent{512, 1, 1}));
  EXPECT_DOUBLE_EQ(best.time.count(), 0.5e-3);
  Kernel again = loadAnew();
  EXPECT_EQ(again.prepare(1000003, 1, in, out).groupSize()[0], 512U);
  EXPECT_EQ(again.prepare(1 << 16, 1, in, out).groupSize()[0], 256U);
}

TEST_F(Cache, NoiseDoesNotBeatTheDefault) {
  favour(512, 0.99);
  EXPECT_EQ(loadAnew().prepare(1 << 20, 1, in, out).tune().groupSize[0], 256U);
}

TEST_F(Cache, TuningKeepsAGroupSizeThatTheKernelCanSee) {
  KernelInfo kernel = addKernel();
  kernel.observesGroup = true;
  favour(512, 0.5);
  EXPECT_EQ(loadAnew(kernel).prepare(1 << 20, 1, in, out).tune().groupSize[0],
            256U);
}

TEST_F(Cache, ATunedEntryStillNeedsItsGuard) {
  KernelInfo kernel = addKernel();
  Entry fast = kernel.entries[0];
  fast.name = "fast";
  fast.guard = {.steps = {{Op::Disjoint, 1, 2}}, .conditions = {0}};
  kernel.entries.insert(kernel.entries.begin(), fast);
  favour(512, 0.5);
  EXPECT_EQ(loadAnew(kernel).prepare(1 << 20, 1, in, out).tune().entry, "fast");
  EXPECT_EQ(loadAnew(kernel).prepare(1 << 20, 1, out, out).entry().name,
            "general");
}

TEST_F(Cache, WithoutTuningOccupancyDecides) {
  mock.residentGroups = [](int threads) { return 896 / threads; };
  EXPECT_EQ(loadAnew().prepare(1 << 20, 1, in, out).groupSize()[0], 128U);
}

} // namespace
} // namespace jtg::test
