#include "tools/jtg/Commands.h"

#include <iostream>

namespace jtg::cli {

std::string signatureOf(const KernelInfo &kernel) {
  return concat(kernel.qualifiedName, "(",
                join(kernel.parameters, ", ", declarationOf), ")");
}

static std::string dimensionName(std::int64_t dimension) {
  return {"xyz"[dimension]};
}

static void print(const Entry &entry, const KernelInfo &kernel) {
  std::cout << "  entry " << entry.name
            << (entry.target.empty() ? "" : " for " + entry.target) << ": "
            << entry.faultSites.size()
            << (entry.faultSites.size() == 1 ? " check" : " checks");
  if (entry.axes[0].dimension != 0)
    std::cout << ", threads along " << dimensionName(entry.axes[0].dimension);
  for (const Axis &axis : entry.axes)
    if (axis.items > 1)
      std::cout << ", " << axis.items << " work-items a thread in "
                << dimensionName(axis.dimension);
  if (entry.localBytes != 0)
    std::cout << ", " << entry.localBytes << " bytes of local memory";
  std::cout << "\n";
  std::vector<std::string> texts = spellSteps(entry.guard, kernel);
  for (std::uint32_t step : entry.guard.conditions)
    std::cout << "    if " << texts[step] << "\n";
  for (std::uint32_t step : entry.advice)
    std::cout << "    advised if " << texts[step] << "\n";
  for (auto [parameter, step] : entry.guard.overwrites)
    std::cout << "    overwrites " << kernel.parameterAt(parameter).name
              << " if " << texts[step] << "\n";
  for (std::uint32_t step : entry.scratch)
    std::cout << "    scratch bytes " << texts[step] << "\n";
  for (std::size_t i = 0; entry.isScheduled() && i < entry.countDispatches();
       ++i) {
    const std::array<Axis, 3> &axes = entry.dispatchAt(i).axes;
    std::cout << (i == 0 ? "    threads " : "    then threads ")
              << join(axes, " by ",
                      [&](const Axis &axis) { return texts[*axis.threads]; });
    if (axes[0].groupSize != 0)
      std::cout << ", in groups of " << join(axes, "x", &Axis::groupSize);
    std::cout << "\n";
  }
}

static std::string spell(const Fields &fields) {
  return join(fields, ", ", [](const auto &field) {
    return concat(field.first, "=", field.second);
  });
}

static void print(const Module &module) {
  std::cout << "  module " << nameOf(module.format) << ": ";
  if (module.code.empty())
    std::cout << "unsupported: " << module.unsupportedReason;
  else
    std::cout << module.code.size() << " bytes";
  for (const auto &[key, value] : module.fields)
    if (key != assemblerLogField)
      std::cout << ", " << key << "=" << value;
  if (!module.target.empty())
    std::cout << ", target=" << module.target;
  std::cout << "\n";
  auto log = module.fields.find(assemblerLogField);
  if (log == module.fields.end())
    return;
  std::vector<std::string> failures;
  for (const CompilerFeedback &report :
       parseFeedback(extensionsOf({}), {}, log->second, failures))
    std::cout << "    " << report.function << ": " << spell(fieldsOf(report))
              << "\n";
  for (const std::string &failure : failures)
    std::cerr << "jtg: warning: " << failure << "\n";
}

static void printFields(const Layout &layout, const std::string &indent) {
  for (const Layout &member : layout.members) {
    if (layout.kind == Layout::Kind::Struct)
      std::cout << indent << "+" << member.offset << " " << nameOf(member)
                << " " << member.name << "\n";
    printFields(member, indent + "  ");
  }
}

static void print(const KernelInfo &kernel) {
  auto line = [](const char *label, const std::string &text) {
    if (!text.empty())
      std::cout << "  " << label << ": " << text << "\n";
  };
  auto namesWith = [&](bool Parameter::*access) {
    return join(kernel.parameters | std::views::filter(access), ", ",
                &Parameter::name);
  };
  std::cout << "\nkernel " << signatureOf(kernel) << "\n";
  if (const std::optional<Variant> &variant = kernel.variant)
    line("variant", concat("'", variant->id, "' of '", variant->group,
                           "', priority ", variant->priority,
                           variant->note.empty() ? "" : ": ", variant->note));
  line("tests", join(kernel.tests, ", ", &MethodTest::id));
  for (const KernelInfo &proposal : kernel.proposal)
    line("proposal by", join(proposal.proposedBy, ", "));
  line("reads", namesWith(&Parameter::read));
  line("writes", namesWith(&Parameter::written));
  line("live static state",
       join(kernel.hidden | std::views::filter(&HiddenParameter::isStatic),
            ", ",
            [](const HiddenParameter &each) { return each.parameter.name; }));
  line("needs", join(kernel.requiredFeatures, ", "));
  line("observes its group", kernel.observesGroup ? "yes" : "no");
  if (kernel.requiredLocalSize)
    line("local size", join(*kernel.requiredLocalSize, "x"));
  line("estimates", spell(kernel.analysis));
  line("table bytes", join(kernel.tables, ", ", std::ranges::size));
  for (const Parameter &parameter : kernel.parameters)
    if (const std::optional<Layout> &layout = parameter.layout) {
      std::cout << "  layout of " << parameter.name << ": " << layout->size
                << " bytes, aligned to " << layout->alignment << "\n";
      printFields(*layout, "    ");
    }
  for (const Entry &entry : kernel.entries)
    print(entry, kernel);
  for (const Module &module : kernel.modules)
    print(module);
}

void inspect(const Bundle &bundle) {
  const Manifest &manifest = bundle.manifest();
  std::cout << "compiler: " << manifest.compiler << "\n";
  for (const std::string &diagnostic : manifest.lowerDiagnostics)
    std::cout << diagnostic << "\n";
  for (const KernelInfo &kernel : manifest.kernels)
    print(kernel);
}

} // namespace jtg::cli
