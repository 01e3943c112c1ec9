#include "test/runtime/MockTest.h"

#include <nlohmann/json.hpp>

#include <fstream>

#include <unistd.h>

namespace jtg::test {
namespace {

using Json = nlohmann::json;

class Journal : public MockTest {
protected:
  ~Journal() override { std::filesystem::remove(file); }

  Context open() const { return Context({.backend = "cuda", .journal = file}); }

  /// The receipts of one stage, or of all.
  std::vector<Json> receipts(std::string_view stage = {}) const {
    std::vector<Json> found;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);)
      if (Json receipt = Json::parse(line);
          stage.empty() || receipt["stage"].get<std::string>() == stage)
        found.push_back(receipt);
    return found;
  }

  std::filesystem::path file =
      testing::TempDir() + "jtg-journal-" + std::to_string(getpid());
};

TEST_F(Journal, HoldsTheTenStagesInOrder) {
  load(addKernel(), open()).run({}, 1, in, out);
  std::vector<std::string> stages;
  for (Json &receipt : receipts()) {
    stages.push_back(receipt["stage"]);
    EXPECT_EQ(receipt["version"], 1);
    EXPECT_EQ(receipt["status"], "SUCCEEDED");
  }
  EXPECT_THAT(stages,
              ElementsAre("DISCOVER", "SELECT", "LOWER", "COMPILE", "LOAD",
                          "PREPARE", "BIND", "INVOKE", "READBACK", "CLOSE"));
  auto field = [&](const char *stage, const char *key) {
    return receipts(stage).at(0)["fields"].value(key, "absent");
  };
  EXPECT_EQ(field("SELECT", "runtime.device.cuda.computeCapability"), "8.6");
  EXPECT_EQ(field("COMPILE", "runtime.module.format"), "ptx");
  EXPECT_EQ(field("BIND", "runtime.invocation.binding.buffer.count"), "2");
  EXPECT_EQ(field("INVOKE", "runtime.kernel.name"), "demo.Add.add");
  EXPECT_EQ(field("INVOKE", "runtime.kernel.entry"), "general");
  EXPECT_EQ(field("INVOKE", "runtime.backend.target"), "cuda");
  EXPECT_EQ(field("INVOKE", "runtime.work.globalShape"), "8x1x1");
  EXPECT_EQ(field("READBACK", "runtime.backend.invoke.readback.bytes"), "32");
}

TEST_F(Journal, RecordsAFaultAndStillCloses) {
  mock.onLaunch = [](const MockLaunch &launch) {
    *launch.argument<FaultRecord *>(5) = {.site = 1, .index = 9, .length = 8};
  };
  EXPECT_THROW(load(addKernel(), open()).run({}, 1, in, out), Error);
  Json readback = receipts("READBACK").at(0);
  EXPECT_EQ(readback["status"], "FAILED");
  EXPECT_EQ(readback["blockers"], Json{"index-out-of-bounds"});
  EXPECT_EQ(readback["fields"]["runtime.failure.code"],
            "JTG-RUNTIME-EXECUTE-001");
  EXPECT_EQ(receipts().back()["stage"], "CLOSE");
}

TEST_F(Journal, ARefusedModuleIsUnsupported) {
  KernelInfo kernel = addKernel();
  kernel.qualifiedName = "odd\n\"name\xff";
  kernel.modules = {ptx("7.0", "sm_90")};
  EXPECT_THROW(load(kernel, open()), Error);
  Json compile = receipts("COMPILE").at(0);
  EXPECT_EQ(compile["status"], "UNSUPPORTED");
  EXPECT_EQ(compile["blockers"], Json{"cuda-ptx-target-too-new"});
}

TEST_F(Journal, ALoadedKernelIsNotCompiledAgain) {
  KernelInfo kernel = addKernel();
  kernel.modules = {ptx()};
  Bundle bundle = bundleOf(kernel);
  Context context = open();
  Kernel first = context.load(bundle);
  context.load(bundle);
  Json second = receipts("COMPILE").at(1);
  EXPECT_EQ(second["status"], "SKIPPED");
  EXPECT_EQ(second["fields"]["runtime.backend.compile.count"], "1");
  EXPECT_EQ(second["fields"]["runtime.backend.cache.compileHit.count"], "1");
}

TEST_F(Journal, IsAppendedTo) {
  open();
  open();
  EXPECT_EQ(receipts("CLOSE").size(), 2U);
}

TEST_F(Journal, MustBeWritable) {
  EXPECT_THAT([&] { Context({.backend = "cuda", .journal = file / "inside"}); },
              refuses("journal-unwritable"));
}

} // namespace
} // namespace jtg::test
