// Failure at every call that a launch makes of its driver, and of its journal.

#include "jtg/Harness.h"
#include "test/runtime/MockTest.h"

#include <csignal>
#include <fstream>
#include <set>

namespace jtg::test {
namespace {

class Failure : public MockTest {
protected:
  Diagnosis run(ContextOptions options = {}) {
    KernelInfo kernel = addKernel();
    kernel.modules = {ptx()};
    kernel.tables = {{1, 2, 3}};
    // A device that fails is no reason to try the next.
    options.policy.order = {"cuda", "spare"};
    options.extensions.push_back(harness::makeBackend("spare"));
    return diagnose(bundleOf(kernel), {}, {},
                    std::array<Argument, 3>{1, in, out}, options);
  }

  /// A letter for each receipt: `+`, `F`, `U`, or `-` for a skipped stage.
  static std::string outline(const std::vector<Receipt> &receipts) {
    std::string letters;
    for (const Receipt &receipt : receipts) {
      EXPECT_EQ(receipt.stage, static_cast<Stage>(letters.size()));
      letters += "+-UF"[static_cast<int>(receipt.status)];
    }
    return letters;
  }
};

TEST_F(Failure, OfAnyDriverCallHasACodeAndARemedyAndLeaksNothing) {
  const std::pair<int, const char *> troubles[] = {{2, "out-of-device-memory"},
                                                   {719, "device-lost"},
                                                   {999, "cuda-driver-error"}};
  for (auto [result, blocker] : troubles) {
    std::set<std::string> outlines;
    for (int calls = 0;; ++calls) {
      SCOPED_TRACE(std::string(blocker) + " after " + std::to_string(calls));
      mock = {.callsBeforeFailure = calls, .failure = result};
      Diagnosis diagnosis = run();
      EXPECT_EQ(mock.liveObjects, 0);
      outlines.insert(outline(diagnosis.receipts).substr(0, 9));
      if (!diagnosis.failure)
        break;
      const ErrorDetails &details = diagnosis.failure->details();
      EXPECT_EQ(details.blocker, blocker);
      EXPECT_NE(details.help, "");
      EXPECT_NE(details.cause, "");
      ASSERT_EQ(diagnosis.receipts.size(), 10U);
      const Receipt &failed =
          diagnosis.receipts[static_cast<int>(details.phase.value())];
      EXPECT_EQ(failed.backend, "cuda");
      EXPECT_EQ(failed.fields.at("runtime.failure.code"),
                diagnosis.failure->code());
    }
    EXPECT_THAT(outlines,
                testing::UnorderedElementsAre(
                    "+F-------", "+++F-----", "++++F----", "+++++F---",
                    "++++++F--", "+++++++F-", "++++++++F", "+++++++++"));
  }
}

TEST_F(Failure, OfTheOtherStagesIsRecordedToo) {
  EXPECT_EQ(outline(run({.backend = "glide"}).receipts), "F---------");
  EXPECT_EQ(outline(run({.device = "radeon"}).receipts), "+F--------");

  Scratch scratch;
  std::filesystem::create_directory(scratch.path / "optimizer-report.txt");
  Diagnosis diagnosis = run({.dumpFolder = scratch.path});
  EXPECT_EQ(outline(diagnosis.receipts), "++F------+");
  EXPECT_EQ(diagnosis.failure->details().blocker, "dump-unwritable");

  std::vector<Receipt> receipts;
  auto keep = [&](const Receipt &receipt) { receipts.push_back(receipt); };
  {
    Context context({.backend = "cuda",
                     .extensions = {makeExtension("keep", Listener{keep})}});
    mock.failure = 2;
    mock.callsBeforeFailure = 0;
    EXPECT_THAT([&] { context.allocate<int>(1 << 20); },
                refuses("out-of-device-memory", "device: cuda:0"));
    EXPECT_EQ(receipts.back().status, Status::Failed);
    mock.callsBeforeFailure = -1;
    context.allocate<int>(1);
    mock.callsBeforeFailure = 0;
  }
  EXPECT_EQ(receipts.back().stage, Stage::Close);
  EXPECT_EQ(receipts.back().status, Status::Failed);
}

TEST_F(Failure, OfTheJournalOrTheRegistryIsStillADiagnosis) {
  for (const char *file : {"/dev/null/inside", "/dev/full"}) {
    Diagnosis diagnosis = run({.journal = file});
    EXPECT_EQ(outline(diagnosis.receipts), "F---------");
    EXPECT_THAT(diagnosis.receipts[0].blockers,
                ElementsAre("journal-unwritable"));
  }
  Diagnosis diagnosis = run({.extensions = {harness::makeBackend("cuda")}});
  EXPECT_EQ(outline(diagnosis.receipts), "F---------");
  EXPECT_EQ(diagnosis.failure->details().blocker, "extension-id-duplicate");
}

TEST_F(Failure, OfTheCallersOwnFunctionComesBackAsItWas) {
  auto filter = [](const DeviceInfo &) -> bool {
    throw std::domain_error("mine");
  };
  EXPECT_THROW(Context({.backend = "cuda", .filter = filter}),
               std::domain_error);
  Diagnosis diagnosis = run({.filter = filter});
  EXPECT_EQ(outline(diagnosis.receipts), "+F--------");
  EXPECT_EQ(diagnosis.failure->details().blocker, "host-exception");
}

TEST_F(Failure, SkipsStagesInTheJournalOnlyInADiagnosticRun) {
  Scratch scratch;
  auto journaled = [&](const char *name) {
    std::vector<Receipt> receipts;
    std::ifstream lines(scratch.path / name);
    for (std::string line; std::getline(lines, line);)
      receipts.push_back(parseReceipt(line));
    return receipts;
  };
  mock.failing = "cuModuleLoadDataEx";
  run({.journal = scratch.path / "diagnostic"});
  EXPECT_EQ(outline(journaled("diagnostic")), "+++F-----+");
  EXPECT_THROW(load(addKernel(), Context({.backend = "cuda",
                                          .journal = scratch.path / "strict"})),
               Error);
  EXPECT_EQ(journaled("strict").size(), 5U);
}

TEST_F(Failure, OfAProcessLeavesWholeLines) {
  Scratch scratch;
  // In a fresh process, since a child cannot use its parent's driver. It runs
  // this test from the start, and takes the parent's file.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  setenv("KILLED_JOURNAL", (scratch.path / "journal").c_str(), /*replace=*/0);
  mock.onLaunch = [](const MockLaunch &) { std::raise(SIGKILL); };
  EXPECT_EXIT(
      (remove(scratch.path), run({.journal = getenv("KILLED_JOURNAL")})),
      testing::KilledBySignal(SIGKILL), "");
  unsetenv("KILLED_JOURNAL");
  std::vector<Receipt> receipts;
  std::ifstream lines(scratch.path / "journal");
  for (std::string line; std::getline(lines, line);)
    receipts.push_back(parseReceipt(line));
  EXPECT_EQ(outline(receipts), "+++++++");
}

using Observers = MockTest;

TEST_F(Observers, OfOtherStagesCostALaunchNoAllocation) {
  Extension hook =
      makeExtension("hook", Hook{[](const Receipt &) { return Fields(); }});
  hook.phase = Phase::Compilation;
  Scratch scratch;
  Context context(
      {.backend = "cuda", .dumpFolder = scratch.path, .extensions = {hook}});
  Launch launch = load(addKernel(), context).prepare({}, 1, in, out);
  launch.run();
  std::size_t before = mock.hostAllocations;
  launch.run();
  EXPECT_EQ(mock.hostAllocations, before);
}

} // namespace
} // namespace jtg::test
