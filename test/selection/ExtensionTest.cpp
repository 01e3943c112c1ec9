#include "jtg/Backend.h"
#include "test/selection/Synthetic.h"

#include <atomic>
#include <fstream>
#include <sstream>
#include <thread>

namespace jtg::test {
namespace {

Extension quiet(std::string id, int order = 0) {
  Extension extension =
      makeExtension(std::move(id), Listener{[](const Receipt &) {}});
  extension.order = order;
  return extension;
}

Extension hook(std::string id, Phase phase, decltype(Hook::call) call) {
  Extension extension = makeExtension(std::move(id), Hook{std::move(call)});
  extension.phase = phase;
  return extension;
}

std::string textOf(const std::filesystem::path &file) {
  return (std::ostringstream() << std::ifstream(file).rdbuf()).str();
}

TEST(Registry, OrdersByOrderAndThenId) {
  Registry registry;
  for (const Extension &extension : {quiet("b"), quiet("z", -1), quiet("a")})
    registry.add(extension);
  Names ids;
  for (const auto &entry : registry.entries())
    ids.push_back(entry->extension.id);
  EXPECT_EQ(ids, (Names{"z", "a", "b"}));
}

TEST(Registry, RefusesWhatBreaksARule) {
  using Change = void (*)(Extension &);
  const std::pair<const char *, Change> faults[] = {
      {"extension-name-invalid", [](Extension &e) { e.id = ""; }},
      {"extension-name-invalid", [](Extension &e) { e.id = "two words"; }},
      {"extension-name-invalid", [](Extension &e) { e.id = "line\n"; }},
      {"extension-name-invalid", [](Extension &e) { e.version = "\x7f"; }},
      {"extension-id-duplicate", [](Extension &e) { e.id = "first"; }},
      {"extension-phase-wrong",
       [](Extension &e) { e.phase = Phase::Lowering; }},
      {"extension-capability-missing",
       [](Extension &e) { e.capabilities = {"hook"}; }},
      {"extension-permission-excess",
       [](Extension &e) { e.permission = Permission::MutationProposal; }},
      {"extension-permission-missing",
       [](Extension &e) {
         e = harness::makeBackend("modest");
         e.permission = Permission::ReadOnly;
       }},
      {"extension-empty", [](Extension &e) { e.role = Listener{}; }}};
  Registry registry;
  registry.add(quiet("first"));
  for (const auto &fault : faults) {
    Extension extension = quiet("second");
    fault.second(extension);
    EXPECT_THAT([&] { registry.add(extension); }, refuses(fault.first));
  }
  EXPECT_EQ(registry.entries().size(), 1U);
}

TEST(Registry, OfTheProcessReachesContextsThatOpenLater) {
  ContextOptions options = twoBackends();
  options.useProcessExtensions = true;
  options.backend = "a";
  std::vector<Receipt> receipts;
  Context before(options);
  registerExtension(keeping(receipts));
  before.wait();
  EXPECT_EQ(receipts.size(), 0U);
  Context during(options);
  EXPECT_TRUE(unregisterExtension("keep"));
  EXPECT_FALSE(unregisterExtension("keep"));
  during.wait();
  EXPECT_EQ(receipts.size(), 3U);
}

TEST(Registry, TakesAllOfAPluginOrNothing) {
  Registry registry;
  setenv("MISBEHAVE", "start", /*replace=*/1);
  EXPECT_THAT([&] { registry.load(JTG_PLUGIN_FILE); },
              refuses("plugin-failed", "start broke"));
  unsetenv("MISBEHAVE");
  EXPECT_EQ(registry.entries().size(), 0U);
  registry.load(JTG_PLUGIN_FILE);
  registry.add(quiet("zed"));
  ASSERT_EQ(registry.entries().size(), 3U);
  EXPECT_EQ(registry.entries()[0]->origin.filename(), "libmisbehaving.so");
  EXPECT_EQ(registry.entries()[2]->origin, "");
}

TEST(Observers, ThatThrowAreRecordedAndIsolated) {
  Scratch scratch;
  std::vector<Receipt> receipts;
  ContextOptions options = with(keeping(receipts));
  options.journal = scratch.path / "journal";
  options.profile = Profile::Production;
  auto fail = [](auto &&...) { throw std::runtime_error("out of ink"); };
  options.extensions.push_back(makeExtension("listener", Listener{fail}));
  options.extensions.push_back(makeExtension("sink", LogSink{fail}));
  options.extensions.push_back(
      hook("hook", Phase::Invocation, [](auto &) -> Fields { throw 1; }));
  runSample(options);

  ASSERT_EQ(receipts.size(), 10U);
  for (const Receipt &receipt : receipts)
    EXPECT_EQ(receipt.status, Status::Succeeded);
  Fields invoke = fieldsAt(receipts, Stage::Invoke);
  EXPECT_EQ(invoke["runtime.extension.failure.listener"], "out of ink");
  EXPECT_EQ(invoke["runtime.backend.hookExecution.0.status"], "failed");
  EXPECT_THAT(textOf(options.journal),
              HasSubstr("the log-sink 'sink' failed (out of ink); repair the "
                        "extension, or remove it [extension-failed]"));
}

TEST(Observers, HearOnlyOfTheirBackends) {
  std::vector<Receipt> receipts;
  Extension listener = keeping(receipts);
  listener.backends = {"b"};
  runSample(with(listener));
  ASSERT_EQ(receipts.size(), 1U);
  EXPECT_EQ(receipts[0].stage, Stage::Discover);
}

TEST(Hooks, SeeTheirPhaseAndWriteOnlyUnderTheirPrefix) {
  using enum Stage;
  const std::pair<Phase, std::vector<Stage>> phases[] = {
      {Phase::Discovery, {Discover}},
      {Phase::Lowering, {Lower}},
      {Phase::Compilation, {Compile, Load}},
      {Phase::Invocation, {Prepare, Bind, Invoke, Readback}},
      {Phase::Artifacts, {Select, Lower, Compile}}};
  for (const auto &[phase, stages] : phases) {
    Scratch scratch;
    std::vector<Stage> seen;
    ContextOptions options = with(hook("h", phase, [&](const Receipt &receipt) {
      seen.push_back(receipt.stage);
      return Fields{{"runtime.status", "FAILED"}};
    }));
    options.dumpFolder = scratch.path;
    runSample(options);
    EXPECT_EQ(seen, stages) << nameOf(phase);

    std::vector<Receipt> receipts;
    runSample(with(keeping(receipts), options));
    Fields fields = fieldsAt(receipts, stages[0]);
    EXPECT_EQ(fields["runtime.status"], "SUCCEEDED");
    EXPECT_EQ(fields["extension.h.runtime.status"], "FAILED");
  }
}

TEST(Hooks, ThatAskForMoreAreListedAndNotRun) {
  bool ran = false;
  Extension greedy = hook("greedy", Phase::Lowering, [&](auto &) {
    ran = true;
    return Fields();
  });
  greedy.permission = Permission::MutationProposal;
  std::vector<Receipt> receipts;
  runSample(with(greedy, with(keeping(receipts))));
  EXPECT_FALSE(ran);
  EXPECT_EQ(
      fieldsAt(receipts,
               Stage::Lower)["runtime.backend.hookExecution.blocked.count"],
      "1");
}

TEST(Receipts, SurviveTheirLineOfJson) {
  std::vector<Receipt> receipts;
  runSample(with(keeping(receipts)));
  receipts[0].fields["odd key\n"] = "\"\n";
  for (const Receipt &receipt : receipts) {
    EXPECT_EQ(toJson(parseReceipt(toJson(receipt))), toJson(receipt));
    EXPECT_EQ((toJson(receipt) + toText(receipt)).find('\n'),
              std::string::npos);
  }
  for (const char *line : {"", "[]", "{\"version\":1", "{\"version\":2}"})
    EXPECT_THAT([&] { parseReceipt(line); }, refuses("receipt-invalid"));
}

TEST(Feedback, OfPtxasAndOfAmdIsRead) {
  auto read = [](const char *file) {
    Names failures;
    std::string text;
    for (const CompilerFeedback &report : parseFeedback(
             extensionsOf({}), {},
             textOf(std::filesystem::path(JTG_LOGS) / file), failures)) {
      text += report.function + ":";
      for (const auto &[key, value] : fieldsOf(report))
        text.append(" ").append(key).append("=").append(value);
      text += "\n";
    }
    return text;
  };
  EXPECT_EQ(read("ptxas.txt"),
            "reverse: localMemoryBytes=1024 registers=10 spillLoadBytes=0 "
            "spillStoreBytes=0 stackBytes=0\n"
            "crowded: registers=24 spillLoadBytes=1560 spillStoreBytes=1220 "
            "stackBytes=776\n");
  EXPECT_EQ(
      read("amd-remarks.txt"),
      "reverse: localMemoryBytes=1024 occupancy=8 scalarRegisters=22 "
      "scalarSpills=0 stackBytes=2052 vectorRegisters=4 vectorSpills=0\n");
  EXPECT_EQ(read("amd-assembly.txt"),
            "reverse: localMemoryBytes=1024 occupancy=8 scalarRegisters=22 "
            "stackBytes=2052 vectorRegisters=4\n");
}

TEST(Feedback, ReachesTheReceiptPastAParserThatThrows) {
  std::vector<Receipt> receipts;
  ContextOptions options = with(keeping(receipts));
  options.useProcessExtensions = true;
  options.backend = "a";
  runSample(with(
      makeExtension(
          "bad",
          FeedbackParser{[](std::string_view) -> std::vector<CompilerFeedback> {
            throw std::runtime_error("cannot read");
          }}),
      options));
  const Receipt &compile = receipts.at(3);
  EXPECT_EQ(compile.fields.at(
                "runtime.backend.compilation.feedback.general.registers"),
            "32");
  EXPECT_THAT(compile.diagnostics, ElementsAre(HasSubstr("cannot read")));
}

TEST(HostMemory, ComesFromTheNamedProvider) {
  ContextOptions options = twoBackends();
  options.useProcessExtensions = true;
  options.backend = "a";
  options.hostMemory = "aligned";
  Context context(options);
  HostBuffer host = context.allocateHost<int>(9);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(host.values<int>().data()) % 4096,
            0U);
  Ints values = iota(4, 1);
  Buffer buffer = context.upload(values);
  host.slice(2, 4).copyFrom(buffer);
  buffer.copyFrom(host.slice(1, 4));
  EXPECT_EQ(buffer.toVector<int>(), (Ints{0, 1, 2, 3}));
  EXPECT_THAT(
      [&] { context.record([&] { host.slice(0, 4).copyFrom(buffer); }); },
      refuses("not-recordable"));

  options.hostMemory = "cuda";
  EXPECT_THAT([&] { Context(options).allocateHost<int>(1); },
              refuses("host-memory-unknown"));
}

TEST(Harness, DrivesEveryKind) {
  Registry builtIn = extensionsOf({});
  auto ignore = [](auto &&...) {};
  const std::pair<Extension, std::size_t> kinds[] = {
      {makeExtension("sink", LogSink{ignore}), 20},
      {quiet("listener"), 20},
      {hook("hook", Phase::Artifacts, [](auto &) { return Fields(); }), 6},
      {makeExtension("advisor", BackendAdvisor{[](auto &&...) {
                       return BackendAdvice();
                     }}),
       3},
      {makeExtension("policy",
                     DevicePolicy{[](auto &&...) { return DeviceAdvice(); }}),
       9},
      {*builtIn.find("jtg.amd-feedback"), 5},
      {harness::makeBackend("mine"), 4},
      {*builtIn.find("aligned"), 1},
      {*builtIn.find("pinned"), 1}};
  for (const auto &[extension, calls] : kinds) {
    harness::Report report = harness::exercise(extension);
    EXPECT_EQ(report.calls, calls) << extension.id;
    EXPECT_EQ(report.failures, Names()) << extension.id;
    EXPECT_EQ(report.receipts.at(15).status, Status::Failed);
  }
}

TEST(Harness, ReportsWhatGoesWrong) {
  harness::Report report = harness::exercise(
      makeExtension("careless", Listener{[](const Receipt &receipt) {
                      if (receipt.status == Status::Skipped)
                        throw std::runtime_error("unforeseen");
                    }}));
  EXPECT_EQ(report.failures, Names{"unforeseen"});
  report = harness::exercise(
      makeExtension("empty-handed", HostMemoryProvider{[](auto &, std::size_t) {
                      return std::make_unique<backend::Memory>();
                    }}));
  EXPECT_THAT(report.failures, ElementsAre(HasSubstr("no aligned memory")));
  report = harness::exercise(
      harness::makeBackend("vague", {.devices = {{.name = "Unmeasured"}}}));
  EXPECT_THAT(report.failures, ElementsAre(HasSubstr("no limits for groups")));
}

TEST(Threads, OpenContextsOnSeveralDevicesAndShareOneJournal) {
  Scratch scratch;
  std::atomic<int> heard = 0;
  ContextOptions options =
      with(makeExtension("count", Listener{[&](auto &) { ++heard; }}));
  options.journal = scratch.path / "journal";
  options.useProcessExtensions = true;
  options.policy.order = {"a", "b"};
  Context shared(options);
  std::vector<std::jthread> threads;
  for (const char *device : {"a:0", "a:2", "b:1", "b:2"})
    threads.emplace_back([=]() mutable {
      options.device = device;
      for (int i = 0; i < 10; ++i) {
        registerExtension(quiet(device));
        runSample(options);
        shared.mark().wait();
        unregisterExtension(device);
      }
    });
  threads.clear();
  EXPECT_EQ(heard, 2 + 4 * 10 * 11);
  int lines = 0;
  std::ifstream journal(options.journal);
  for (std::string line; std::getline(journal, line); ++lines)
    EXPECT_EQ(parseReceipt(line).status, Status::Succeeded);
  EXPECT_EQ(lines, heard);
}

} // namespace
} // namespace jtg::test
