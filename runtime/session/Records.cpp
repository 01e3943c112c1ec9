#include "runtime/session/Records.h"

#include "jtg/Backend.h"
#include "runtime/bundle/Dispatches.h"
#include "runtime/support/Text.h"

namespace jtg::detail {

constexpr const char *notRecorded = "not-recorded";

static Fields withPrefix(std::string_view prefix, const Fields &fields) {
  Fields prefixed;
  for (const auto &[key, value] : fields)
    prefixed[concat(prefix, key)] = value;
  return prefixed;
}

/// The kernels of a context share each file.
static void dumpFor(const KernelInfo &kernel, const std::string &file,
                    const Fields &fields, const Journal &journal) {
  journal.dumpProperties(
      file, withPrefix(concat("kernel.", kernel.qualifiedName, "."), fields));
}

void recordLowering(const Manifest &manifest, const Activation &activation,
                    const Journal &journal) {
  if (!journal.isOn(Stage::Lower) && !journal.isDumping())
    return;
  const KernelInfo &kernel = *activation.kernel;
  // A bundle may be merged from several, so the kernel's own word goes first.
  Fields known = kernel.analysis;
  known.insert(manifest.lowerFields.begin(), manifest.lowerFields.end());
  auto optimization = known.find("optimization");
  bool promoted = !activation.folder.empty();
  bool heldBack = !kernel.proposal.empty();
  const Fields mutation{
      {"runtime.ir.productionMutation.enabled", promoted ? "true" : "false"},
      {"runtime.ir.productionMutation.status", activation.status},
      {"runtime.ir.productionMutation.diagnostic", activation.diagnostic},
      {"runtime.production.activationGate.status", promoted ? "open"
                                                   : heldBack
                                                       ? "closed"
                                                       : "not-required"}};
  Fields fields = mutation;
  fields.insert(manifest.lowerFields.begin(), manifest.lowerFields.end());
  fields.merge(withPrefix("runtime.compilation.", manifest.lowerFields));
  fields.merge(withPrefix("runtime.ir.analysis.", kernel.analysis));
  fields["runtime.compilation.compiler"] = manifest.compiler;
  fields["runtime.irgpu.present"] = "false";
  fields["runtime.ir.fallbackDecision"] = heldBack ? "original" : "none";
  fields["runtime.ir.selectedStage"] =
      promoted                        ? "proposed"
      : optimization == known.end()   ? notRecorded
      : optimization->second == "off" ? "original"
                                      : "optimized";
  journal.note(std::move(fields), manifest.lowerDiagnostics);
  if (!journal.isDumping())
    return;

  journal.dump("optimizer-report.txt",
               join(manifest.lowerDiagnostics, "",
                    [](const std::string &line) { return line + "\n"; }));
  Fields analysis = kernel.analysis;
  analysis["status"] = analysis.empty() ? notRecorded : "recorded";
  analysis.try_emplace("registerPressure", notRecorded);
  dumpFor(kernel, "runtime-ir-analysis", analysis, journal);
  for (const char *file : evidenceFiles) {
    Fields where{{"status", promoted ? "recorded" : notRecorded}};
    if (promoted)
      where["file"] =
          (activation.folder / concat(file, ".properties")).string();
    dumpFor(kernel, file, where, journal);
  }
  dumpFor(kernel, "runtime-production-mutation-safety", mutation, journal);
}

void recordModule(const KernelInfo &kernel, const Module &module,
                  const Journal &journal) {
  Fields fields = withPrefix("runtime.module.", module.fields);
  fields.erase(concat("runtime.module.", assemblerLogField));
  fields["runtime.module.format"] = nameOf(module.format);
  fields["runtime.backend.source.status"] = "bundled";
  fields["runtime.backend.source.bytes"] = concat(module.code.size());
  journal.note(std::move(fields));

  std::string stem = kernel.qualifiedName;
  std::ranges::replace(stem, '/', '_');
  journal.dump(concat(stem, ".", nameOf(module.format)),
               backend::textOf(module));
}

void recordFeedback(const KernelInfo &kernel, const Module &module,
                    std::string_view backend, std::string_view driverLog,
                    const Journal &journal) {
  if (!journal.isOn(Stage::Compile) && !journal.isDumping())
    return;
  std::vector<std::string> failures;
  std::vector<CompilerFeedback> reports;
  for (std::string_view log :
       {driverLog, backend::fieldOf(module, assemblerLogField)})
    if (reports.empty())
      reports = parseFeedback(journal.extensions(), backend, log, failures);

  Fields fields{{"status", reports.empty() ? notRecorded : "recorded"}};
  std::vector<const Entry *> all = dispatchesIn(module, kernel);
  for (const CompilerFeedback &report : reports) {
    auto entry = std::ranges::find(all, report.function, &Entry::symbol);
    fields.merge(withPrefix(
        (entry == all.end() ? report.function : (*entry)->name) + ".",
        fieldsOf(report)));
  }
  dumpFor(kernel, "backend-compiler-feedback", fields, journal);
  fields = withPrefix("runtime.backend.compilation.feedback.", fields);
  if (!driverLog.empty())
    fields["runtime.backend.compilation.log"] = driverLog;
  journal.note(std::move(fields), std::move(failures));
}

} // namespace jtg::detail
