#include "runtime/selection/Selector.h"

#include "runtime/backends/common/DeviceLimits.h"
#include "runtime/platform/Platform.h"
#include "runtime/registry/Isolation.h"
#include "runtime/selection/Scores.h"

#include <utility>

namespace jtg {
namespace detail {

static WorkloadHints hintsFor(const ContextOptions &options,
                              Variants variants) {
  return variants.empty() ? options.hints
                          : inferHints(options.hints, *variants.front());
}

static bool reject(Candidate &candidate, std::string blocker,
                   std::string reason) {
  candidate.blocker = std::move(blocker);
  candidate.reason = std::move(reason);
  return false;
}

static void addFacts(Fields &to, const Extension &source, const Fields &facts) {
  for (const auto &[key, value] : facts)
    to[concat(source.id, ".", key)] = value;
}

Selector::Selector(ContextOptions given, Registry extensions, Variants variants,
                   bool listsAll)
    : options(std::move(given)), registry(std::move(extensions)),
      ranksByCatalog(!listsAll && options.backend.empty() &&
                     options.prefer.empty() && options.policy.order.empty() &&
                     !options.policy.rankByScore) {
  std::vector<Provider> providers = providersOf(registry);
  const std::vector<std::string> &order = options.policy.order;
  checkBackendName(providers, options.backend);
  for (const std::string &name : order)
    checkBackendName(providers, name);

  WorkloadHints hints = hintsFor(options, variants);
  for (std::size_t i = 0; i < providers.size(); ++i) {
    const std::string &name = providers[i].info.id;
    if (!options.backend.empty() && name != options.backend)
      continue;
    std::size_t place = std::ranges::find(order, name) - order.begin();
    if (!order.empty() && place == order.size())
      absent.push_back({name, "backend-not-in-policy",
                        "the policy's order is " + join(order, ", ")});
    else if (auto why = admit(providers[i], order.empty() ? i : place, hints))
      absent.push_back(std::move(*why));
  }
}

std::optional<AbsentBackend>
Selector::Backend::require(const Requirements &requirements) {
  const ProviderInfo &info = provider.info;
  if (info.support < requirements.support)
    return AbsentBackend{info.id, "backend-pipeline-unsupported",
                         concat("it is ", nameOf(info.support), ", not ",
                                nameOf(requirements.support))};
  if (const auto &wanted = requirements.formats; !wanted.empty()) {
    std::erase_if(formats, [&](ModuleFormat format) {
      return std::ranges::count(wanted, format) == 0;
    });
    if (formats.empty())
      return AbsentBackend{
          info.id, "backend-format-unsupported",
          "the policy requires " +
              join(wanted, " or ", [](ModuleFormat f) { return nameOf(f); })};
  }
  for (const std::string &capability : requirements.capabilities)
    if (std::ranges::count(info.capabilities, capability) == 0)
      neededFeatures.push_back(capability);
  return std::nullopt;
}

std::optional<AbsentBackend> Selector::admit(const Provider &provider,
                                             std::size_t place,
                                             const WorkloadHints &hints) {
  const ProviderInfo &info = provider.info;
  Backend backend{provider, place, info.formats};
  std::optional<AbsentBackend> lack =
      backend.require(options.policy.requirements);
  forEach<BackendAdvisor>(
      registry, info.id,
      [&](const Extension &extension, const BackendAdvisor &advisor) {
        BackendAdvice advice;
        if (lack || !consult(
                        extension, [&] { advice = advisor.call(info, hints); },
                        advisorFailures))
          return;
        if (advice.requirements)
          lack = backend.require(*advice.requirements);
        if (lack)
          lack->reason += concat(", for '", extension.id, "'");
        if (advice.score != 0)
          backend.scoreParts.push_back(
              {extension.id, advice.score, advice.reason});
        addFacts(backend.facts, extension, advice.facts);
      });
  if (lack)
    return lack;
  const auto &role = std::get<BackendProvider>(provider.entry->extension.role);
  backend.isLastResort =
      ranksByCatalog && role.hasOnlyCpus && role.hasOnlyCpus();
  if (backends.emplace_back(backend).isLastResort)
    return std::nullopt;
  const BackendInfo &found = backend.discovery().info;
  if (found.devices.empty())
    return AbsentBackend{info.id, "backend-unavailable",
                         found.unavailableReason};
  return std::nullopt;
}

bool Selector::consult(const Extension &policy,
                       const std::function<void()> &call,
                       std::vector<std::string> &failures) const {
  std::optional<std::string> cause = failureOf(call);
  if (!cause)
    return true;
  if (options.profile == Profile::Production)
    throw Error(extensionFailed(policy, *cause));
  if (std::string line = describeFailure(policy, *cause);
      std::ranges::count(failures, line) == 0)
    failures.push_back(std::move(line));
  return false;
}

std::size_t Selector::Backend::indexOf(const DeviceInfo &device) const {
  const std::vector<DeviceInfo> &devices = discovery().info.devices;
  return std::ranges::find(devices, device.id, &DeviceInfo::id) -
         devices.begin();
}

const Selector::Backend &Selector::backendOf(const DeviceInfo &device) const {
  return *std::ranges::find_if(backends, [&](const Backend &backend) {
    return backend.provider.info.id == device.backend;
  });
}

const backend::Driver &Selector::driverOf(const DeviceInfo &device) const {
  return *backendOf(device).discovery().driver;
}

std::vector<const BackendInfo *> Selector::discoveries() const {
  std::vector<const BackendInfo *> found;
  found.reserve(backends.size());
  for (const Backend &backend : backends)
    if (!backend.isLastResort)
      found.push_back(&backend.discovery().info);
  return found;
}

/// `feature` is one of `KernelInfo::requiredFeatures`.
static bool provides(const DeviceInfo &device, const std::string &feature) {
  if (feature.starts_with("vendor:"))
    return isOfVendor(device, feature.substr(feature.find(':') + 1));
  return feature == "backend:" + device.backend ||
         feature == "class:" + lowerCase(nameOf(device.deviceClass)) ||
         device.has(feature);
}

static void checkConstraint(const DeviceInfo &device,
                            const KernelInfo &kernel) {
  // Features with the same prefix are alternatives.
  std::map<std::string, std::vector<std::string>> needs;
  for (const std::string &feature : kernel.requiredFeatures)
    needs[feature.substr(0, feature.find(':'))].push_back(feature);
  for (const auto &[kind, features] : needs)
    if (std::ranges::none_of(features, [&](const std::string &feature) {
          return provides(device, feature);
        }))
      throw Error(
          {.kind = ErrorKind::Capability,
           .blocker = "device-feature-missing",
           .summary = concat("the kernel needs ", join(features, " or "),
                             ", which the device lacks"),
           .help = "use another device"});
}

static void checkFullPipeline(const ProviderInfo &provider) {
  if (provider.support != Support::FullPipeline)
    throw Error({.kind = ErrorKind::Capability,
                 .blocker = "backend-pipeline-unsupported",
                 .summary = concat("the back end '", provider.id, "' is ",
                                   nameOf(provider.support)),
                 .help = "let the policy require a full pipeline"});
}

const Module &Selector::moduleFor(const DeviceInfo &device,
                                  const KernelInfo &kernel) const {
  const Backend &backend = backendOf(device);
  checkFullPipeline(backend.provider.info);
  checkConstraint(device, kernel);
  if (kernel.observesGroup)
    backend::requireSoundBarriers(device);
  const backend::Driver &driver = driverOf(device);
  if (backend.formats == backend.provider.info.formats)
    return driver.chooseModule(backend.indexOf(device), kernel);

  // The driver sees no module of another format, and each in its old place.
  KernelInfo narrowed = kernel;
  for (Module &module : narrowed.modules)
    if (std::ranges::count(backend.formats, module.format) == 0)
      module = {.format = module.format,
                .unsupportedReason = "the policy requires another format"};
  return kernel
      .modules[&driver.chooseModule(backend.indexOf(device), narrowed) -
               narrowed.modules.data()];
}

std::unique_ptr<backend::Device>
Selector::open(const DeviceInfo &device) const {
  const Backend &backend = backendOf(device);
  checkFullPipeline(backend.provider.info);
  // A launch divides by these.
  const Extension &provider = backend.provider.entry->extension;
  if (device.maxGroupSize == 0 || std::ranges::min(device.maxGroupShape) == 0 ||
      std::ranges::min(device.maxGroupCount) == 0)
    throw Error(
        extensionFailed(provider, "its device has no limits for groups"));
  std::unique_ptr<backend::Device> opened =
      backend.discovery().driver->open(backend.indexOf(device));
  if (!opened)
    throw Error(extensionFailed(provider, "it opened no device"));
  // The first device starts more of its driver.
  if (const Discovery &found = backend.discovery(); found.afterFork)
    std::call_once(found.firstOpened, platform::skipExitHandlersAfterFork);
  return opened;
}

/// `text` is as for `ContextOptions::device`.
static bool matchesText(const DeviceInfo &device, const std::string &text) {
  std::string wanted = lowerCase(text);
  return wanted == lowerCase(device.id) ||
         parseDeviceClass(wanted) == device.deviceClass ||
         lowerCase(device.name).find(wanted) != std::string::npos ||
         isOfVendor(device, wanted);
}

static std::string describe(const DeviceMatch &match) {
  std::vector<std::string> parts;
  auto add = [&](const char *what, std::string_view value) {
    if (!value.empty())
      parts.push_back(concat(what, " '", value, "'"));
  };
  add("id", match.id);
  add("vendor", match.vendor);
  add("label", match.label);
  add("class", match.deviceClass ? nameOf(*match.deviceClass) : "");
  return parts.empty() ? "any device" : join(parts, " and ");
}

bool Selector::passesCaller(Candidate &candidate) const {
  const DeviceInfo &device = candidate.device;
  if (!matchesText(device, options.device))
    return reject(candidate, "device-override-mismatch",
                  concat("it does not match '", options.device, "'"));
  if (!options.require.matches(device))
    return reject(candidate, "device-override-mismatch",
                  "it does not match " + describe(options.require));
  for (const DeviceMatch &match : options.exclude)
    if (match.matches(device))
      return reject(candidate, "device-excluded",
                    "the caller excludes " + describe(match));
  if (options.filter && !options.filter(device))
    return reject(candidate, "device-filtered",
                  "the caller's filter rejects it");
  for (const std::string &feature : backendOf(device).neededFeatures)
    if (!device.has(feature))
      return reject(candidate, "policy-capability-missing",
                    "the policy requires " + feature);
  return true;
}

bool Selector::passesKernel(Candidate &candidate, const KernelInfo &kernel,
                            Selection &selection) const {
  const DeviceInfo &device = candidate.device;
  if (const auto &shape = kernel.requiredLocalSize;
      shape &&
      (std::uint64_t{(*shape)[0]} * (*shape)[1] * (*shape)[2] >
           device.maxGroupSize ||
       !std::ranges::equal(*shape, device.maxGroupShape, std::less_equal())))
    return reject(candidate, "group-too-large",
                  concat("the kernel's groups of ", join(*shape, "x"),
                         " are too large for it"));
  try {
    const Module &module = moduleFor(device, kernel);
    candidate.format = module.format;
    scoreFeedback(candidate,
                  parseFeedback(registry, device.backend,
                                backend::fieldOf(module, assemblerLogField),
                                selection.diagnostics));
    return true;
  } catch (const Error &error) {
    return reject(candidate, error.details().blocker, brief(error.details()));
  }
}

bool Selector::passesPolicies(Candidate &candidate, const KernelInfo *kernel,
                              Selection &selection) const {
  forEach<DevicePolicy>(
      registry, candidate.device.backend,
      [&](const Extension &extension, const DevicePolicy &policy) {
        DeviceAdvice advice;
        auto ask = [&] {
          advice = policy.call(candidate.device, kernel, selection.hints);
        };
        if (!candidate.blocker.empty() ||
            !consult(extension, ask, selection.diagnostics))
          return;
        addFacts(candidate.facts, extension, advice.facts);
        candidate.quirks.insert(candidate.quirks.end(), advice.quirks.begin(),
                                advice.quirks.end());
        if (advice.reject)
          reject(candidate, "device-policy-rejected",
                 concat("'", extension.id, "' rejects it",
                        advice.reason.empty() ? "" : ": ", advice.reason));
        else if (advice.score != 0)
          candidate.scoreParts.push_back(
              {extension.id, advice.score, advice.reason});
      });
  return candidate.blocker.empty();
}

void Selector::addScores(Candidate &candidate,
                         const WorkloadHints &hints) const {
  const Backend &backend = backendOf(candidate.device);
  scoreDevice(candidate, backend.place);
  scoreHints(candidate, backend.provider.info, hints);
  candidate.scoreParts.insert(candidate.scoreParts.end(),
                              backend.scoreParts.begin(),
                              backend.scoreParts.end());
  candidate.facts = backend.facts;
}

std::optional<std::string>
Selector::precedes(const Candidate &a, const Candidate &b, bool byScore) const {
  struct Criterion {
    bool applies;
    /// Less is better.
    std::int64_t (*key)(const Candidate &, const Backend &);
    const char *loss;
  };
#define KEY(expression)                                                        \
  [](const Candidate &of, const Backend &backend) -> std::int64_t {            \
    return expression;                                                         \
  }
  bool ordered = !options.policy.order.empty();
  const Criterion criteria[] = {
      {true, KEY(!of.preferred), "the caller prefers "},
      {byScore, KEY(-of.score()), "it scores less than "},
      {!byScore && ordered, KEY(backend.place),
       "the policy puts its back end after that of "},
      {!byScore, KEY(static_cast<int>(of.device.deviceClass)),
       "its class comes after that of "},
      {!byScore, KEY(of.device.departures.size()),
       "it departs further from the JVM's arithmetic than "},
      {!byScore, KEY(backend.place), "its back end comes after that of "}};
#undef KEY
  const Backend &ofA = backendOf(a.device);
  const Backend &ofB = backendOf(b.device);
  for (auto [applies, key, loss] : criteria)
    if (applies && key(a, ofA) != key(b, ofB))
      return key(a, ofA) < key(b, ofB) ? std::optional(loss + a.device.id)
                                       : std::nullopt;
  if (std::pair(a.device.backend, ofA.indexOf(a.device)) <
      std::pair(b.device.backend, ofB.indexOf(b.device)))
    return "it ties with, but its id comes after, " + a.device.id;
  return std::nullopt;
}

Selection Selector::rank(Variants variants, const DeviceInfo *only) const {
  Selection selection{.rankedByScore = options.policy.rankByScore,
                      .hints = hintsFor(options, variants),
                      .diagnostics = advisorFailures};
  if (!only)
    selection.absentBackends = absent;

  // A device contends with the first variant that it can run.
  std::vector<Candidate> contenders;
  std::vector<Candidate> outranked;
  std::vector<Candidate> rejected;
  /// Those that the caller would take, but that can run no variant.
  std::vector<Candidate> unable;
  const KernelInfo *const none = nullptr;
  auto consider = [&](const DeviceInfo &device) {
    Candidate base{device};
    if (!only && !passesCaller(base))
      return rejected.push_back(base);
    base.preferred = std::ranges::any_of(
        options.prefer, [&](auto &match) { return match.matches(device); });
    bool contends = false;
    for (const KernelInfo *kernel :
         variants.empty() ? Variants(&none, 1) : variants) {
      Candidate candidate = base;
      if (kernel) {
        candidate.kernel = kernel->qualifiedName;
        candidate.variant = kernel->variant ? kernel->variant->id : "";
      }
      bool passes = !kernel || passesKernel(candidate, *kernel, selection);
      if (passes)
        addScores(candidate, selection.hints);
      if (!passes || !passesPolicies(candidate, kernel, selection)) {
        rejected.push_back(candidate);
      } else if (std::exchange(contends, true)) {
        candidate.reason =
            concat("variant '", contenders.back().variant, "' comes first");
        outranked.push_back(candidate);
      } else {
        contenders.push_back(candidate);
      }
    }
    if (!contends)
      unable.push_back(base);
  };
  auto considerAll = [&](bool lastResorts) {
    for (const Backend &backend : backends) {
      const std::string &name = backend.provider.info.id;
      if (backend.isLastResort != lastResorts)
        continue;
      auto isBetter = [&](const Candidate &other) {
        return other.device.deviceClass != DeviceClass::Cpu ||
               (other.device.departures.empty() &&
                backendOf(other.device).place < backend.place);
      };
      if (lastResorts && std::ranges::any_of(contenders, isBetter)) {
        selection.absentBackends.push_back(
            {name, "backend-not-needed",
             "it has only CPUs, so its driver was not loaded"});
        continue;
      }
      const BackendInfo &found = backend.discovery().info;
      std::ranges::for_each(found.devices, consider);
      if (lastResorts && found.devices.empty())
        selection.absentBackends.push_back(
            {name, "backend-unavailable", found.unavailableReason});
    }
  };
  if (only) {
    consider(*only);
  } else {
    considerAll(/*lastResorts=*/false);
    considerAll(/*lastResorts=*/true);
  }

  std::ranges::sort(contenders, [&](const Candidate &a, const Candidate &b) {
    return precedes(a, b, selection.rankedByScore).has_value();
  });
  if (!contenders.empty()) {
    const Candidate &winner = contenders.front();
    for (Candidate &loser : std::span(contenders).subspan(1))
      loser.reason = *precedes(winner, loser, selection.rankedByScore);
    const std::vector<std::string> &order = options.policy.order;
    auto cameFirst = [&](const Candidate &other) {
      return precedes(other, winner, /*byScore=*/false).has_value();
    };
    if (!variants.empty() && winner.kernel != variants.front()->qualifiedName)
      selection.fallback = "variant";
    else if (!only && !order.empty() && options.backend.empty() &&
             std::ranges::count(contenders, order.front(), [](auto &other) {
               return other.device.backend;
             }) == 0)
      selection.fallback = "backend";
    else if (std::ranges::any_of(unable, cameFirst))
      selection.fallback = "device";
  }
  for (std::vector<Candidate> *part : {&contenders, &outranked, &rejected})
    std::ranges::move(*part, std::back_inserter(selection.candidates));
  return selection;
}

ContextOptions withEnvironment(ContextOptions options) {
  if (options.backend.empty())
    options.backend = platform::environment("JTG_BACKEND");
  return options;
}

static Selection explain(const ContextOptions &options, Variants variants) {
  return Selector(withEnvironment(options), extensionsOf(options), variants,
                  /*listsAll=*/true)
      .rank(variants);
}

} // namespace detail

Selection explainSelection(const ContextOptions &options) {
  return detail::explain(options, {});
}

Selection explainSelection(const Bundle &bundle, std::string_view name,
                           const ContextOptions &options) {
  return detail::explain(options, bundle.variants(name));
}

std::vector<DeviceInfo> listDevices(std::string_view backend) {
  // The machine's devices, whatever a policy thinks of them.
  Registry providers = extensionsOf({});
  for (const auto &entry : std::vector(providers.entries()))
    if (!entry->discovery)
      providers.remove(entry->extension.id);
  ContextOptions options{.backend = std::string(backend)};
  options.policy.requirements.support = Support::DiscoveryOnly;
  std::vector<DeviceInfo> devices;
  for (Candidate &candidate :
       detail::Selector(options, providers, {}, /*listsAll=*/true)
           .rank({})
           .candidates)
    devices.push_back(std::move(candidate.device));
  return devices;
}

} // namespace jtg
