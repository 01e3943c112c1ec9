#include "runtime/selection/Scores.h"

#include "runtime/support/Names.h"
#include "runtime/support/Text.h"

namespace jtg {

template <>
inline constexpr auto enumNames<Intensity> =
    nameList("unknown", "low", "medium", "high");

std::string_view nameOf(Intensity intensity) { return enumName(intensity); }

std::optional<Intensity> parseIntensity(std::string_view name) {
  return parseEnum<Intensity>(lowerCase(name));
}

std::int64_t Candidate::score() const {
  std::int64_t sum = 0;
  for (const ScorePart &part : scoreParts)
    sum += part.points;
  return sum;
}

namespace detail {

WorkloadHints inferHints(WorkloadHints given, const KernelInfo &kernel) {
  auto infer = [&](Intensity &intensity, const char *key) {
    if (auto found = kernel.analysis.find(key);
        intensity == Intensity::Unknown && found != kernel.analysis.end())
      intensity = parseIntensity(found->second).value_or(Intensity::Unknown);
  };
  infer(given.memoryIntensity, "memoryIntensity");
  infer(given.arithmeticIntensity, "arithmeticIntensity");
  if (const auto &shape = kernel.requiredLocalSize; shape && !given.groupSize)
    given.groupSize = (*shape)[0] * (*shape)[1] * (*shape)[2];
  if (given.capabilities.empty())
    for (const std::string &feature : kernel.requiredFeatures)
      if (feature.find(':') == std::string::npos)
        given.capabilities.push_back(feature);
  return given;
}

static void add(Candidate &candidate, std::string source, std::int64_t points,
                std::string reason) {
  if (points != 0)
    candidate.scoreParts.push_back(
        {std::move(source), points, std::move(reason)});
}

void scoreDevice(Candidate &candidate, std::size_t backendPlace) {
  const DeviceInfo &device = candidate.device;
  add(candidate, "class", 400 - 100 * static_cast<int>(device.deviceClass),
      concat(nameOf(device.deviceClass)));
  add(candidate, "backend", -20 * static_cast<std::int64_t>(backendPlace),
      concat("number ", backendPlace + 1, " in the order of back ends"));
  for (const std::string &departure : device.departures)
    add(candidate, "departure", -50, departure);
}

void scoreHints(Candidate &candidate, const ProviderInfo &provider,
                const WorkloadHints &hints) {
  constexpr std::uint64_t fewItems = 1 << 12;
  constexpr std::uint64_t manyItems = 1 << 20;
  const DeviceInfo &device = candidate.device;
  bool discrete = device.deviceClass == DeviceClass::DiscreteGpu;
  bool cpu = device.deviceClass == DeviceClass::Cpu;
  bool computes = hints.arithmeticIntensity == Intensity::High;

  if (cpu && !computes && hints.itemCount > 0 && hints.itemCount < fewItems)
    add(candidate, "hint.itemCount", 400,
        "too little work to repay a GPU's launch and copies");
  if (!cpu && hints.itemCount >= manyItems)
    add(candidate, "hint.itemCount", std::min(device.computeUnits, 160U) / 4,
        concat("enough work for its ", device.computeUnits, " compute units"));
  if (hints.groupSize > device.maxGroupSize)
    add(candidate, "hint.groupSize", -400,
        concat("its groups have at most ", device.maxGroupSize, " work-items"));
  if (discrete && hints.memoryIntensity == Intensity::High)
    add(candidate, "hint.memoryIntensity", 40, "it has memory of its own");
  if (!cpu && computes)
    add(candidate, "hint.arithmeticIntensity", discrete ? 80 : 40,
        "the kernel mostly computes");
  auto loads = [&](ModuleFormat format) {
    return candidate.format ? format == *candidate.format
                            : std::ranges::count(provider.formats, format) != 0;
  };
  if (auto found = std::ranges::find_if(hints.formats, loads);
      found != hints.formats.end())
    add(candidate, "hint.formats", 50, concat("it loads ", nameOf(*found)));
  for (const std::string &capability : hints.capabilities)
    if (device.has(capability) ||
        std::ranges::count(provider.capabilities, capability) != 0)
      add(candidate, "hint.capabilities", 30, "it has " + capability);
}

void scoreFeedback(Candidate &candidate,
                   const std::vector<CompilerFeedback> &feedback) {
  bool spills = false;
  std::uint32_t registers = 0;
  for (const CompilerFeedback &report : feedback) {
    spills |= report.spillStoreBytes > 0U || report.scalarSpills > 0U ||
              report.vectorSpills > 0U;
    registers = std::max({registers, report.registers.value_or(0),
                          report.vectorRegisters.value_or(0)});
  }
  // Together less than one place in the order of back ends: a back end without
  // a log has no fewer spills for that.
  add(candidate, "feedback", spills ? -10 : 0, "the code spills registers");
  add(candidate, "feedback", registers > 128 ? -5 : 0,
      concat("a thread takes ", registers, " registers"));
}

} // namespace detail
} // namespace jtg
