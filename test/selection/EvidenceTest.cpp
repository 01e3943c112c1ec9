// Evidence and tokens, on made-up devices whose launches change nothing.

#include "jtg/Harness.h"
#include "jtg/Promotion.h"
#include "test/runtime/Support.h"

#include <fstream>

namespace jtg::test {
namespace {

namespace fs = std::filesystem;

class Evidence : public testing::Test {
protected:
  Evidence() {
    KernelInfo &kernel = scenario.kernel;
    kernel.tests = {
        {.id = "still", .inputs = {"in"}, .expectedOutputs = {"out"}}};
    KernelInfo proposal = kernel;
    proposal.modules.front().code.push_back(' ');
    proposal.proposedBy = {"rule@1"};
    kernel.proposal = {proposal};
  }

  Bundle bundle() const { return bundleOf(scenario.kernel); }
  ContextOptions options(std::string device = {}) const {
    return {.device = std::move(device),
            .cacheFolder = "off",
            .policy = {.rankByScore = true},
            .extensions = {harness::makeBackend("made-up", scenario)},
            .useProcessExtensions = false,
            .tokenFolder = folder.path / "tokens"};
  }

  TestResult runOn(const char *device) const {
    Bundle made = bundle();
    return runTest(Context(options(device)), made, made.kernel(),
                   made.kernel().tests[0], tests);
  }
  Selection select() const {
    ContextOptions asking = options();
    asking.extensions.push_back(evidencePolicy(tests));
    return explainSelection(bundle(), {}, asking);
  }
  /// What evidence gives the CPU, which comes last without it.
  std::int64_t points() const {
    for (const Candidate &candidate : select().candidates)
      for (const ScorePart &part : candidate.scoreParts)
        if (part.source == "jtg.method-tests" &&
            candidate.device.deviceClass == DeviceClass::Cpu)
          return part.points;
    return 0;
  }

  fs::path accept() const {
    Bundle made = bundle();
    return promote(made, made.kernel(), options(), tests, "reviewer").folder;
  }
  /// The receipt's word, which must agree with the form that is loaded.
  std::string status(std::string device = {}) const {
    std::string said;
    ContextOptions listening = options(std::move(device));
    listening.extensions.push_back(makeExtension(
        "ear", Listener{[&](const Receipt &receipt) {
          if (receipt.stage == Stage::Lower)
            said = receipt.fields.at("runtime.ir.productionMutation.status");
        }}));
    Kernel kernel = Context(listening).load(bundle());
    EXPECT_EQ(!kernel.info().proposedBy.empty(), said == "promoted");
    return said;
  }

  Scratch folder;
  harness::Scenario scenario;
  std::map<std::string, std::string> files{
      {"in", R"({"by": 1, "data": [1, 2]})"}, {"out", R"({"data": [1, 2]})"}};
  TestOptions tests{
      .readFixture = [this](const std::string &name) { return files.at(name); },
      .cacheFolder = folder.path};
};

TEST_F(Evidence, APassRaisesADeviceAndAFailureRejectsIt) {
  EXPECT_EQ(select().winner()->device.deviceClass, DeviceClass::DiscreteGpu);
  EXPECT_EQ(runOn("cpu").outcome, TestResult::Outcome::Passed);
  EXPECT_EQ(select().winner()->device.deviceClass, DeviceClass::Cpu);

  files["out"] = R"({"data": [1, 3]})";
  EXPECT_EQ(points(), 0);
  EXPECT_EQ(runOn("dgpu").differences.at(0).place, "data[1]");
  EXPECT_EQ(select().winner()->device.deviceClass, DeviceClass::IntegratedGpu);
  EXPECT_THAT(select().candidates.back().reason,
              HasSubstr("it failed the test 'still'"));
  scenario.kernel.tests[0].selectionProbe = false;
  EXPECT_EQ(select().winner()->device.deviceClass, DeviceClass::DiscreteGpu);
}

TEST_F(Evidence, ItIsForOneKernelAndDriver) {
  runOn("cpu");
  scenario.kernel.modules.front().code.push_back('\n');
  EXPECT_EQ(points(), 0);
  scenario.kernel.modules.front().code.pop_back();
  EXPECT_EQ(points(), 2000);
  for (DeviceInfo &device : scenario.devices)
    device.driverVersion += ".1";
  EXPECT_EQ(points(), 0);
}

TEST_F(Evidence, ItFadesAndExpires) {
  runOn("cpu");
  for (auto [days, expected] :
       {std::pair(15, 2000), {24, 800}, {31, 0}, {-1, 0}}) {
    tests.clock = [days] {
      return std::chrono::system_clock::now() + std::chrono::days(days);
    };
    EXPECT_NEAR(points(), expected, 1) << days;
  }
}

TEST_F(Evidence, ADamagedEntryIsAMiss) {
  runOn("cpu");
  tests.reuseEvidence = true;
  EXPECT_TRUE(runOn("cpu").fromEvidence);
  fs::path entry = *fs::directory_iterator(folder.path / "evidence");
  resize_file(entry, file_size(entry) - 1);
  EXPECT_EQ(points(), 0);
  EXPECT_FALSE(runOn("cpu").fromEvidence);
}

TEST_F(Evidence, ATokenIsForOneDeviceDriverKernelAndDigest) {
  EXPECT_EQ(status(), "no-token");
  accept();
  EXPECT_EQ(status(), "promoted");
  EXPECT_EQ(status("cpu"), "device-mismatch");

  const harness::Scenario accepted = scenario;
  auto statusAfter = [&](auto change) {
    scenario = accepted;
    change(scenario.kernel, scenario.kernel.proposal.front(),
           scenario.devices.back());
    return status();
  };
  EXPECT_EQ(statusAfter(
                [](auto &, auto &, DeviceInfo &device) { device.uuid = "ab"; }),
            "device-mismatch");
  EXPECT_EQ(statusAfter([](auto &, auto &, DeviceInfo &device) {
              device.driverVersion = "next";
            }),
            "driver-mismatch");
  EXPECT_EQ(statusAfter([](auto &original, auto &proposal, auto &) {
              original.qualifiedName = proposal.qualifiedName = "other";
            }),
            "kernel-mismatch");
  EXPECT_EQ(statusAfter([](auto &, auto &proposal, auto &) {
              proposal.modules.front().code.back() = '\n';
            }),
            "digest-mismatch");
  EXPECT_EQ(statusAfter([](auto &, auto &proposal, auto &) {
              proposal.entries.front().axes[0].items = 2;
            }),
            "digest-mismatch");
  EXPECT_EQ(statusAfter([](auto &...) {}), "promoted");
}

TEST_F(Evidence, TheGateClosesOnWhateverIsMissing) {
  for (const char *file :
       {"runtime-equivalence.properties",
        "runtime-production-mutation-safety.properties",
        "runtime-optimizer-family-equivalence-payload.properties"}) {
    remove(accept() / file);
    EXPECT_EQ(status(), "evidence-missing");
  }
  fs::path token = accept() / "token.json";
  for (const char *text : {"", "[]", "{}", R"({"version": 2})"}) {
    std::ofstream(token) << text;
    EXPECT_EQ(status(), "token-unreadable");
  }
  std::ofstream(token) << R"({"version": 1, "kernel": 7})";
  EXPECT_EQ(status(), "kernel-mismatch");

  // A later proof that fails takes the place of the evidence.
  accept();
  files["out"] = R"({"data": [0, 0]})";
  accept();
  EXPECT_EQ(status(), "evidence-missing");
}

TEST_F(Evidence, RemovingTheTokenRollsBackAtTheNextLoad) {
  fs::path token = accept();
  Context context(options());
  Bundle made = bundle();
  Kernel promoted = context.load(made);
  remove_all(token);
  EXPECT_FALSE(promoted.info().proposedBy.empty());
  EXPECT_TRUE(context.load(made).info().proposedBy.empty());
}

// jtg 0.1.0 wrote these files, and they are never made again.
TEST_F(Evidence, WhatVersion1StoredStillCounts) {
  copy(JTG_STORED, folder.path, fs::copy_options::recursive);
  scenario.kernel = Bundle::load(folder.path / "kernel.jtgb").kernel();
  tests.clock = [] {
    using namespace std::chrono;
    return system_clock::time_point(sys_days(2026y / December / 30));
  };
  EXPECT_EQ(status(), "promoted");
  EXPECT_EQ(points(), 2000);
}

} // namespace
} // namespace jtg::test
