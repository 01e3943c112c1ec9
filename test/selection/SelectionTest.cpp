#include "jtg/Backend.h"
#include "test/selection/Synthetic.h"

namespace jtg::test {
namespace {

/// The candidates that passed, best first.
std::string ranking(const Selection &selection) {
  std::string ids;
  for (const Candidate &candidate : selection.candidates)
    if (candidate.blocker.empty())
      ids += (ids.empty() ? "" : " ") + candidate.device.id;
  return ids;
}
std::string ranking(const ContextOptions &options) {
  return ranking(explainSelection(options));
}

const Candidate &candidate(const Selection &selection, std::string_view id) {
  for (const Candidate &candidate : selection.candidates)
    if (candidate.device.id == id)
      return candidate;
  throw std::out_of_range("no such candidate");
}

KernelInfo variant(const std::string &id, int priority, Names needs = {}) {
  KernelInfo kernel = harness::sampleKernel();
  kernel.name = id;
  kernel.qualifiedName = "Sample." + id;
  kernel.requiredFeatures = std::move(needs);
  kernel.variant = {"scaling", id, priority};
  return kernel;
}

Extension policy(decltype(DevicePolicy::call) call) {
  return makeExtension("policy", DevicePolicy{std::move(call)});
}

TEST(Order, IsByClassAndThenByBackend) {
  Selection selection = explainSelection(twoBackends());
  EXPECT_EQ(ranking(selection), "a:2 b:2 a:1 b:1 a:0 b:0");
  EXPECT_EQ(selection.winner()->reason, "");
  EXPECT_EQ(candidate(selection, "b:2").reason,
            "its back end comes after that of a:2");
  EXPECT_EQ(candidate(selection, "a:0").reason,
            "its class comes after that of a:2");
}

TEST(Order, PrefersTheJvmsArithmetic) {
  harness::Scenario flushing;
  flushing.devices[2].departures = {"flushed-subnormals"};
  ContextOptions options = twoBackends();
  options.extensions[0] = harness::makeBackend("a", flushing);
  EXPECT_EQ(Context(options).device().id, "b:2");
  options.policy.rankByScore = true;
  EXPECT_EQ(Context(options).device().id, "b:2");
}

TEST(Order, OfAPolicyGoesBeforeClassAndAllowsNoOtherBackend) {
  ContextOptions options = with(harness::makeBackend("c"));
  options.policy.order = {"c", "a"};
  Selection selection = explainSelection(options);
  EXPECT_EQ(ranking(selection), "c:2 c:1 c:0 a:2 a:1 a:0");
  EXPECT_EQ(selection.fallback, "none");
  EXPECT_EQ(selection.absentBackends.at(0).blocker, "backend-not-in-policy");
  options.policy.order = {"glide"};
  EXPECT_THAT([&] { ranking(options); }, refuses("backend-unknown"));
}

TEST(Order, FallsBackOnlyWhereThePolicySays) {
  ContextOptions options = with(harness::makeBackend("gone", {.devices = {}}));
  options.policy.order = {"gone", "b"};
  Context context(options);
  EXPECT_EQ(context.device().id, "b:2");
  EXPECT_EQ(context.selection().fallback, "backend");
  options.policy.order = {"gone"};
  EXPECT_THAT([&] { Context{options}; },
              refuses("backend-unavailable", "the driver lists no device"));
}

TEST(Order, BreaksTiesByIdAsANumber) {
  harness::Scenario twins;
  twins.devices.assign(11, twins.devices[2]);
  ContextOptions options = with(harness::makeBackend("t", twins));
  options.backend = "t";
  for (bool byScore : {false, true}) {
    options.policy.rankByScore = byScore;
    EXPECT_EQ(ranking(options), "t:0 t:1 t:2 t:3 t:4 t:5 t:6 t:7 t:8 t:9 t:10");
  }
}

TEST(Overrides, RequirePreferAndExclude) {
  auto under = [](auto change) {
    ContextOptions options = twoBackends();
    change(options);
    return ranking(options);
  };
  using O = ContextOptions;
  EXPECT_EQ(under([](O &o) { o.require.id = "B:1"; }), "b:1");
  EXPECT_EQ(under([](O &o) { o.require.vendor = "intel"; }), "a:1 b:1");
  EXPECT_EQ(under([](O &o) { o.require.label = "synthetic cpu"; }), "a:0 b:0");
  EXPECT_EQ(under([](O &o) {
              o.require = {.vendor = "intel", .deviceClass = DeviceClass::Cpu};
            }),
            "");
  EXPECT_EQ(under([](O &o) { o.prefer = {{.deviceClass = DeviceClass::Cpu}}; }),
            "a:0 b:0 a:2 b:2 a:1 b:1");
  EXPECT_EQ(under([](O &o) {
              o.prefer = {{.id = "a:2"}};
              o.exclude = {{.vendor = "nvidia"}, {.id = "a:1"}};
            }),
            "b:1 a:0 b:0");
  EXPECT_EQ(under([](O &o) {
              o.filter = [](const DeviceInfo &d) { return !d.has("fp64"); };
            }),
            "a:1 b:1");
}

TEST(Overrides, ThatMatchNothingListEveryReason) {
  ContextOptions options = twoBackends();
  options.require.vendor = "3dfx";
  EXPECT_EQ(explainSelection(options).winner(), nullptr);
  for (const char *who : {"a:0 (Synthetic CPU)", "b:2 (Synthetic dGPU)"})
    EXPECT_THAT(
        [&] { Context{options}; },
        refuses("no-matching-device",
                who + std::string(": it does not match vendor '3dfx'")));
}

TEST(Requirements, OfCapabilitiesAreMetByTheBackendOrTheDevice) {
  ContextOptions options = twoBackends();
  options.extensions[1].capabilities.emplace_back("tracing");
  options.policy.requirements.capabilities = {"tracing", "fp64"};
  EXPECT_EQ(ranking(options), "b:2 b:0");
  options.policy.requirements.capabilities = {"teleportation"};
  EXPECT_EQ(ranking(options), "");
}

TEST(Requirements, OfFormatsDecideTheBackendAndTheModule) {
  using enum ModuleFormat;
  KernelInfo kernel = harness::sampleKernel();
  kernel.modules = {moduleOf(Cubin, "binary"), moduleOf(Ptx, "text")};
  std::vector<Receipt> receipts;
  ContextOptions options = with(keeping(receipts));
  std::get<BackendProvider>(options.extensions[0].role).formats = {Cubin};
  options.policy.requirements.formats = {Ptx};
  Context context(kernel, options);
  context.load(bundleOf(kernel));
  EXPECT_EQ(context.device().id, "b:2");
  EXPECT_EQ(context.selection().absentBackends.at(0).blocker,
            "backend-format-unsupported");
  EXPECT_EQ(fieldsAt(receipts, Stage::Compile)["runtime.module.format"], "ptx");
}

TEST(Requirements, OpenNoDriverThatTheyRuleOut) {
  ContextOptions options = twoBackends();
  auto &provider = std::get<BackendProvider>(options.extensions[0].role);
  int loads = 0;
  provider.call = [&loads, load = provider.call] {
    ++loads;
    return load();
  };
  provider.support = Support::DiscoveryOnly;
  EXPECT_EQ(ranking(options), "b:2 b:1 b:0");
  EXPECT_EQ(loads, 0);
  options.policy.requirements.support = Support::DiscoveryOnly;
  EXPECT_EQ(explainSelection(options).winner()->device.id, "a:2");
  EXPECT_THAT([&] { Context{options}; },
              refuses("backend-pipeline-unsupported"));
}

TEST(Catalog, ListsTheBuiltInBackends) {
  Names rows;
  for (const ProviderInfo &provider : listProviders())
    rows.push_back(provider.id + " " + std::string(nameOf(provider.support)));
  EXPECT_EQ(rows, (Names{"cuda full-pipeline", "cpu full-pipeline",
                         "opencl full-pipeline", "vulkan full-pipeline",
                         "metal lowering-only"}));
  EXPECT_THAT([] { Context({.backend = "metal"}); },
              refuses("backend-unavailable", "it is lowering-only"));
}

TEST(Devices, AreOneIfTheirUuidsAre) {
  DeviceInfo cuda{.id = "cuda:0", .uuid = "ab"};
  EXPECT_TRUE(cuda.isSameHardware({.id = "vulkan:1", .uuid = "ab"}));
  EXPECT_FALSE(cuda.isSameHardware({.id = "cuda:1", .uuid = "cd"}));
  EXPECT_FALSE(DeviceInfo{.id = "a:0"}.isSameHardware({.id = "b:0"}));
  EXPECT_TRUE(DeviceMatch{.vendor = "AMD"}.matches(
      {.vendor = "Advanced Micro Devices, Inc."}));
}

TEST(Scores, RankOnlyWhenAskedFor) {
  ContextOptions options = twoBackends();
  options.hints.itemCount = 100;
  EXPECT_EQ(Context(options).device().id, "a:2");
  options.policy.rankByScore = true;
  EXPECT_EQ(Context(options).device().id, "a:0");
  options.hints.arithmeticIntensity = Intensity::High;
  EXPECT_EQ(Context(options).device().id, "a:2");
  options.hints.groupSize = 2048;
  EXPECT_EQ(Context(options).device().id, "a:0");
}

TEST(Scores, TakeHintsFromTheKernelWhereTheCallerGivesNone) {
  KernelInfo kernel = harness::sampleKernel();
  kernel.requiredLocalSize = {{32, 16, 1}};
  kernel.requiredFeatures = {"subgroups", "backend:a"};
  ContextOptions options = twoBackends();
  options.hints.arithmeticIntensity = Intensity::Medium;
  Selection selection = explainSelection(bundleOf(kernel), {}, options);
  EXPECT_EQ(selection.hints.groupSize, 512U);
  EXPECT_EQ(selection.hints.memoryIntensity, Intensity::High);
  EXPECT_EQ(selection.hints.arithmeticIntensity, Intensity::Medium);
  EXPECT_EQ(selection.hints.capabilities, Names{"subgroups"});
  EXPECT_EQ(selection.winner()->score(), 400 + 40 + 30);
  EXPECT_EQ(candidate(selection, "a:1").blocker, "group-too-large");
}

TEST(Scores, WeighCompilerFeedbackLightly) {
  KernelInfo kernel = harness::sampleKernel();
  kernel.modules[0].fields[assemblerLogField] = "anything";
  Extension parser =
      makeExtension("parser", FeedbackParser{[](std::string_view) {
                      return std::vector<CompilerFeedback>(
                          9, {.registers = 255, .spillStoreBytes = 1 << 30});
                    }});
  parser.backends = {"a"};
  ContextOptions options = with(parser);
  options.policy.rankByScore = true;
  Selection selection = explainSelection(bundleOf(kernel), {}, options);
  EXPECT_EQ(selection.winner()->device.id, "a:2");
  EXPECT_EQ(selection.winner()->score(), 400 + 40 - 15);
}

TEST(Policies, ScoreAndRejectAndARejectionBeatsAnyScore) {
  ContextOptions options = with(policy([](auto &device, auto *, auto &) {
    return DeviceAdvice{.reject = device.id == "a:0",
                        .score = device.vendor == "AMD" ? INT32_MAX : 0,
                        .reason = "ours",
                        .facts = {{"rack", "7"}},
                        .quirks = {"slow-start"}};
  }));
  options.policy.rankByScore = true;
  Selection selection = explainSelection(options);
  EXPECT_EQ(ranking(selection), "b:0 a:2 b:2 a:1 b:1");
  EXPECT_EQ(selection.winner()->facts.at("policy.rack"), "7");
  EXPECT_EQ(selection.winner()->quirks, Names{"slow-start"});
  EXPECT_THAT(toText(selection),
              AllOf(HasSubstr("+2147483647 policy: ours"),
                    HasSubstr("rejected: 'policy' rejects it: ours")));
  EXPECT_EQ(toJson(selection), toJson(explainSelection(options)));
}

TEST(Policies, OfBackendsAddRequirementsFactsAndScore) {
  ContextOptions options = with(makeExtension(
      "advisor", BackendAdvisor{[](const ProviderInfo &provider, auto &) {
        return BackendAdvice{.requirements = {{.capabilities = {"fp64"}}},
                             .score = provider.id == "b" ? 50 : 0,
                             .facts = {{"seen", provider.id}}};
      }}));
  options.policy.rankByScore = true;
  Selection selection = explainSelection(options);
  EXPECT_EQ(ranking(selection), "b:2 a:2 b:0 a:0");
  EXPECT_EQ(selection.winner()->facts.at("advisor.seen"), "b");
}

TEST(Policies, ThatThrowStopTheSelectionOnlyInProduction) {
  for (const Extension &failing :
       {policy([](auto &, auto *, auto &) -> DeviceAdvice { throw 7; }),
        makeExtension("advisor",
                      BackendAdvisor{[](auto &, auto &) -> BackendAdvice {
                        throw std::runtime_error("no licence");
                      }})}) {
    ContextOptions options = with(failing);
    EXPECT_THAT(Context(options).selection().diagnostics,
                ElementsAre(HasSubstr("'" + failing.id + "' failed")));
    options.profile = Profile::Production;
    EXPECT_THAT([&] { Context{options}; },
                refuses("extension-failed", "JTG-RUNTIME-EXTENSION-001"));
  }
}

TEST(Selecting, OpensOnlyTheWinnerAndNoOtherIfThatFails) {
  struct Broken : backend::Driver {
    explicit Broken(int &opened) : opened(opened) {}
    std::vector<DeviceInfo> devices() override {
      return harness::sampleDevices();
    }
    const Module &chooseModule(std::size_t,
                               const KernelInfo &kernel) const override {
      return kernel.modules.front();
    }
    std::unique_ptr<backend::Device> open(std::size_t) override {
      ++opened;
      throw Error({.kind = ErrorKind::Backend, .blocker = "busy"});
    }
    int &opened;
  };
  int opened = 0;
  ContextOptions options = twoBackends();
  std::get<BackendProvider>(options.extensions[0].role).call = [&] {
    return std::make_unique<Broken>(opened);
  };
  explainSelection(bundleOf(harness::sampleKernel()), {}, options);
  EXPECT_EQ(opened, 0);
  EXPECT_THAT([&] { Context{options}; }, refuses("busy"));
  EXPECT_EQ(opened, 1);
}

TEST(Variants, TheBestDeviceWinsThenPriorityThenId) {
  Bundle bundle(
      {.kernels = {variant("onCpu", 9, {"class:cpu"}), variant("y", 1),
                   variant("x", 1), variant("slow", -1)}});
  std::vector<Receipt> receipts;
  Context context(bundle, "scaling", with(keeping(receipts)));
  EXPECT_EQ(context.device().id, "a:2");
  EXPECT_EQ(context.load(bundle).info().name, "x");
  EXPECT_EQ(context.load(bundle, "slow").info().name, "slow");
  Fields select = fieldsAt(receipts, Stage::Select);
  EXPECT_EQ(select["runtime.fallback.decision"], "variant");
  EXPECT_EQ(select["runtime.fallback.variant"], "x");

  ContextOptions options = twoBackends();
  options.device = "cpu";
  EXPECT_EQ(Context(options).load(bundle, "scaling").info().name, "onCpu");
}

TEST(Variants, NeverMoveAnOpenContext) {
  Bundle bundle({.kernels = {variant("onCpu", 0, {"class:cpu"}),
                             variant("onIntel", 0, {"vendor:intel"})}});
  EXPECT_THAT([&] { Context(twoBackends()).load(bundle); },
              refuses("no-matching-variant", "JTG-RUNTIME-VARIANT-001"));
  Context context(bundle, {}, twoBackends());
  EXPECT_EQ(context.device().id, "a:1");
  EXPECT_EQ(Context(bundle, "onCpu", twoBackends()).selection().fallback,
            "device");
}

TEST(Variants, AreCheckedWhenBundlesAreMerged) {
  Bundle first = bundleOf(variant("x", 0));
  auto merged = [&](const KernelInfo &other) {
    return Bundle::merge(std::array{first, bundleOf(other)});
  };
  EXPECT_EQ(merged(variant("y", 1)).kernel("scaling").name, "y");
  EXPECT_EQ(merged(variant("x", 0)).variants().size(), 1U);
  EXPECT_THAT([&] { merged(variant("x", 1)); }, refuses("duplicate-kernel"));

  KernelInfo other = variant("y", 0);
  other.parameters[1].type = ScalarType::Int;
  EXPECT_THAT([&] { merged(other); },
              refuses("variant-mismatch",
                      "'global float[] data' and 'global int[] data'"));
  other = variant("y", 0);
  other.parameters[1].kind = ParameterKind::Constant;
  EXPECT_THAT([&] { merged(other); }, refuses("variant-mismatch"));
  other = variant("y", 0);
  other.parameters.push_back({"more"});
  EXPECT_THAT([&] { merged(other); }, refuses("variant-mismatch", "2 and 3"));
  other = variant("y", 0);
  other.variant->id = "x";
  EXPECT_THAT([&] { merged(other); }, refuses("duplicate-variant"));
}

} // namespace
} // namespace jtg::test
