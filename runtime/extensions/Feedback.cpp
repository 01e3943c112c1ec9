// Reads the logs of NVIDIA's and AMD's compilers.

#include "runtime/extensions/BuiltIns.h"
#include "runtime/registry/Isolation.h"

#include <charconv>

namespace jtg {
namespace {

using Number = std::optional<std::uint32_t>;
using Reports = std::vector<CompilerFeedback>;

/// A label in a log, and where the number beside it goes.
struct Label {
  std::string_view text;
  Number CompilerFeedback::*member;
};

constexpr std::string_view digits = "0123456789";

Number numberAtStart(std::string_view text) {
  std::uint32_t value = 0;
  auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  return result.ec == std::errc() ? Number(value) : std::nullopt;
}

std::vector<std::string_view> linesOf(std::string_view log) {
  std::vector<std::string_view> lines;
  while (!log.empty()) {
    lines.push_back(log.substr(0, log.find_first_of("\r\n")));
    log.remove_prefix(std::min(log.size(), lines.back().size() + 1));
  }
  return lines;
}

/// What follows `label` on the line, or nothing.
std::string_view after(std::string_view line, std::string_view label) {
  std::size_t at = line.find(label);
  return at == std::string_view::npos ? "" : line.substr(at + label.size());
}

/// The report on the function whose name starts `text`.
CompilerFeedback *reportOn(std::string_view text, Reports &reports) {
  text.remove_prefix(text.starts_with('\''));
  std::string name(text.substr(0, text.find_first_of("' \t")));
  auto found = std::ranges::find(reports, name, &CompilerFeedback::function);
  return found != reports.end() ? &*found
                                : &reports.emplace_back(CompilerFeedback{name});
}

/// `ptxas -v`, and the driver's JIT, which CUDA and OpenCL share.
Reports parseNvidia(std::string_view log) {
  using F = CompilerFeedback;
  static constexpr Label labels[] = {
      {" registers", &F::registers},
      {" bytes stack frame", &F::stackBytes},
      {" bytes spill stores", &F::spillStoreBytes},
      {" bytes spill loads", &F::spillLoadBytes},
      {" bytes smem", &F::localMemoryBytes},
      // The driver's linker has a shorter form.
      {" stack,", &F::stackBytes}};
  Reports reports;
  CompilerFeedback *current = nullptr;
  for (std::string_view line : linesOf(log)) {
    for (std::string_view opening :
         {"Compiling entry function ", "Function properties for "})
      if (std::string_view name = after(line, opening); !name.empty())
        current = reportOn(name, reports);
    // A warning may mention a number of registers too.
    if (!current || line.find("warning") != std::string_view::npos)
      continue;
    for (auto [text, member] : labels)
      if (std::size_t end = line.find(text); end != std::string_view::npos) {
        std::string_view before = line.substr(0, end);
        if (Number number = numberAtStart(
                before.substr(before.find_last_not_of(digits) + 1)))
          current->*member = number;
      }
  }
  return reports;
}

/// LLVM's AMDGPU target: its remarks on resources, and the comments in its
/// assembly.
Reports parseAmd(std::string_view log) {
  using F = CompilerFeedback;
  static constexpr Label labels[] = {
      {" SGPRs: ", &F::scalarRegisters},
      {" TotalSGPRs: ", &F::scalarRegisters},
      {" NumSgprs: ", &F::scalarRegisters},
      {" TotalNumSgprs: ", &F::scalarRegisters},
      {" VGPRs: ", &F::vectorRegisters},
      {" NumVgprs: ", &F::vectorRegisters},
      {" SGPRs Spill: ", &F::scalarSpills},
      {" VGPRs Spill: ", &F::vectorSpills},
      {" ScratchSize [bytes/lane]: ", &F::stackBytes},
      {" ScratchSize: ", &F::stackBytes},
      {" LDS Size [bytes/block]: ", &F::localMemoryBytes},
      {" LDSByteSize: ", &F::localMemoryBytes},
      {" Occupancy [waves/SIMD]: ", &F::occupancy},
      {" Occupancy: ", &F::occupancy}};
  Reports reports;
  CompilerFeedback *current = nullptr;
  for (std::string_view line : linesOf(log)) {
    for (std::string_view opening : {"Function Name: ", "-- Begin function "})
      if (std::string_view name = after(line, opening); !name.empty())
        current = reportOn(name, reports);
    for (auto [text, member] : labels)
      if (Number number = numberAtStart(after(line, text)); number && current)
        current->*member = number;
  }
  std::erase_if(reports, [](const CompilerFeedback &report) {
    return !report.vectorRegisters;
  });
  return reports;
}

} // namespace

void detail::addFeedbackParsers(Registry &registry) {
  // Late, so that a parser with the default order has the first say.
  registry.add(
      builtIn("jtg.nvidia-feedback", FeedbackParser{parseNvidia}, 900));
  registry.add(builtIn("jtg.amd-feedback", FeedbackParser{parseAmd}, 900));
}

Reports parseFeedback(const Registry &registry, std::string_view backend,
                      std::string_view log,
                      std::vector<std::string> &failures) {
  Reports reports;
  detail::forEach<FeedbackParser>(
      registry, backend,
      [&](const Extension &extension, const FeedbackParser &parser) {
        if (log.empty() || !reports.empty())
          return;
        if (auto cause = detail::failureOf([&] { reports = parser.call(log); }))
          failures.push_back(detail::describeFailure(extension, *cause));
      });
  return reports;
}

Fields fieldsOf(const CompilerFeedback &feedback) {
  Fields fields;
#define FIELD(member)                                                          \
  if (feedback.member)                                                         \
  fields[#member] = concat(*feedback.member)
  FIELD(registers);
  FIELD(scalarRegisters);
  FIELD(vectorRegisters);
  FIELD(spillStoreBytes);
  FIELD(spillLoadBytes);
  FIELD(scalarSpills);
  FIELD(vectorSpills);
  FIELD(stackBytes);
  FIELD(localMemoryBytes);
  FIELD(occupancy);
#undef FIELD
  return fields;
}

} // namespace jtg
