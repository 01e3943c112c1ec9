// `jtg extensions`: what is registered, and whether all of it may run.

#include "jtg/Harness.h"
#include "runtime/support/Files.h"
#include "runtime/support/TemporaryFolder.h"
#include "tools/jtg/Commands.h"
#include "tools/jtg/Report.h"
#include "tools/jtg/SampleKernels.h"

namespace jtg::cli {
namespace {

/// The compiler says why a plug-in fails.
std::vector<std::string>
exerciseInCompiler(const std::filesystem::path &plugin) {
  detail::TemporaryFolder folder;
  std::string samples = folder.path + "/samples.mlir";
  if (std::error_code problem = detail::writeWhole(samples, sampleKernels))
    throw std::system_error(problem, samples);
  try {
    compile({.inputs = {samples},
             .output = folder.path + "/samples.jtgb",
             .validation = Validation::Off,
             .plugins = {plugin},
             .exercisePlugins = true});
    return {};
  } catch (const Failure &failure) {
    return {*failure.what() ? failure.what()
                            : "its plug-in cannot compile the sample kernels"};
  }
}

struct Authorization {
  Json json = {{"version", 1},
               {"authorized", true},
               {"extensions", Json::array()},
               {"stages", Json::array()}};
  Table extensions{{"ID", "VERSION", "KIND", "PHASE", "ORDER", "PERMISSION",
                    "BACKENDS", "STATUS", "FROM"}};
  Table stages{{"STAGE", "HOOKS", "BLOCKED", "FIRST BLOCKER"}};
  std::vector<std::string> problems;

  void add(const Registry::Entry &entry, bool exercise);
  void addStage(const Registry &registry, Phase phase);
};

void Authorization::add(const Registry::Entry &entry, bool exercise) {
  const Extension &extension = entry.extension;
  std::string_view blocker = blockerOf(extension);
  std::string status = "authorized";
  std::vector<std::string> failures;
  if (!blocker.empty()) {
    status = "blocked";
    problems.push_back(concat("the hook '", extension.id, "' asks for ",
                              nameOf(extension.permission),
                              "; declare it read-only [", blocker, "]"));
  } else if (exercise && !entry.origin.empty()) {
    failures = isForCompiler(extension) ? exerciseInCompiler(entry.origin)
                                        : harness::exercise(extension).failures;
    status = failures.empty() ? "passed" : "failed";
    for (const std::string &failure : failures)
      problems.push_back(concat("'", extension.id, "' failed in the harness: ",
                                failure, " [extension-failed]"));
  }
  std::string origin =
      entry.origin.empty() ? "built-in" : entry.origin.string();
  extensions.push_back(
      {extension.id, extension.version, concat(kindOf(extension)),
       concat(nameOf(extension.phase)), concat(extension.order),
       concat(nameOf(extension.permission)),
       extension.backends.empty() ? "all" : join(extension.backends, ","),
       status, origin});
  json["extensions"].push_back({{"id", extension.id},
                                {"version", extension.version},
                                {"kind", kindOf(extension)},
                                {"phase", nameOf(extension.phase)},
                                {"order", extension.order},
                                {"permission", nameOf(extension.permission)},
                                {"capabilities", extension.capabilities},
                                {"backends", extension.backends},
                                {"status", status},
                                {"blocker", blocker},
                                {"failures", failures},
                                {"origin", origin}});
}

void Authorization::addStage(const Registry &registry, Phase phase) {
  std::size_t hooks = 0;
  std::size_t blocked = 0;
  std::string first;
  for (const auto &entry : registry.entries()) {
    const Extension &extension = entry->extension;
    if (!std::holds_alternative<Hook>(extension.role) ||
        extension.phase != phase)
      continue;
    ++hooks;
    if (!blockerOf(extension).empty() && blocked++ == 0)
      first = concat(extension.id, ": ", blockerOf(extension));
  }
  stages.push_back(
      {concat(nameOf(phase)), concat(hooks), concat(blocked), first});
  json["stages"].push_back({{"stage", nameOf(phase)},
                            {"hooks", hooks},
                            {"blocked", blocked},
                            {"firstBlocker", first}});
}

} // namespace

void printExtensions(const ExtensionsOptions &options) {
  for (const std::string &plugin : options.plugins)
    loadPlugin(plugin);
  const Registry registry = extensionsOf({});
  Authorization report;
  for (const auto &entry : registry.entries())
    report.add(*entry, options.exercise);
  using enum Phase;
  for (Phase phase : {Discovery, Lowering, Compilation, Invocation, Artifacts})
    report.addStage(registry, phase);

  if (options.json) {
    report.json["authorized"] = report.problems.empty();
    printJson(report.json);
  } else {
    printTable(report.extensions);
    std::cout << "\n";
    printTable(report.stages);
  }
  if (!report.problems.empty())
    throw Failure(Exit::Refused, join(report.problems, "\njtg: error: "));
}

} // namespace jtg::cli
