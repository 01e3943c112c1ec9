// What is kept on disk: drivers' binaries, and the winners of tuning.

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
  std::vector<fs::path> binaries() const {
    return {fs::directory_iterator(folder.path / "binaries"), {}};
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

TEST_F(Cache, EachModuleIsCompiledOnce) {
  for (const char *code : {"// one", "// two", "// one", "// two"}) {
    loadAnew(withCode(code));
    EXPECT_THAT(mock.lastImage, HasSubstr(code));
  }
  EXPECT_EQ(mock.compilations, 2U);
}

TEST_F(Cache, ADamagedEntryIsAMissAndIsMended) {
  loadAnew();
  std::string good = mock.lastImage;
  fs::path file = binaries().at(0);
  std::uintmax_t size = file_size(file);
  for (std::uintmax_t at = 0; at < size; ++at) {
    std::fstream(file, std::ios::in | std::ios::out)
        .seekp(static_cast<std::streamoff>(at))
        .put('\xff');
    loadAnew();
    ASSERT_EQ(mock.lastImage, good);
    resize_file(file, at);
    loadAnew();
    ASSERT_EQ(mock.lastImage, good);
  }
  loadAnew();
  EXPECT_EQ(mock.compilations, 1 + 2 * size);
}

TEST_F(Cache, AnotherModulesEntryIsAMiss) {
  loadAnew(withCode("// one"));
  fs::path one = binaries().at(0);
  rename(one, folder.path / "kept");
  loadAnew(withCode("// two"));
  copy_file(binaries().at(0), one);
  loadAnew(withCode("// one"));
  EXPECT_THAT(mock.lastImage, HasSubstr("// one"));
}

TEST_F(Cache, ProcessesShareIt) {
  KernelInfo kernel = withCode(std::string(200000, ' '));
  std::string expected(kernel.modules[0].code.begin(),
                       kernel.modules[0].code.end());
  loadAnew(kernel);
  fs::path file = binaries().at(0);
  constexpr int processes = 4;
  for (int i = 0; i < processes; ++i)
    if (fork() == 0) {
      bool right = true;
      for (int turn = 0; turn < 40; ++turn) {
        loadAnew(kernel);
        right &= mock.lastImage == expected;
        if (turn % 2 == 0)
          unlink(file.c_str());
      }
      _exit(right ? 0 : 1);
    }
  for (int i = 0, status = -1; i < processes; ++i) {
    wait(&status);
    EXPECT_EQ(status, 0);
  }
  loadAnew(kernel);
  EXPECT_THAT(binaries(), ElementsAre(file));
}

TEST_F(Cache, TheOldestEntriesMakeRoom) {
  create_directory(folder.path / "binaries");
  fs::path old = folder.path / "binaries/old";
  std::ofstream(old).put('x');
  resize_file(old, 256 << 20);
  last_write_time(old,
                  fs::file_time_type::clock::now() - std::chrono::hours(1));
  loadAnew();
  EXPECT_THAT(binaries(), ElementsAre(testing::Ne(old)));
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
