#include "runtime/observe/Journal.h"

#include "runtime/observe/Json.h"
#include "runtime/platform/CLibrary.h"
#include "runtime/registry/Isolation.h"
#include "runtime/support/Files.h"
#include "runtime/support/Names.h"

#include <atomic>
#include <cstdio>
#include <utility>

namespace jtg::detail {

constexpr unsigned allStages = ~0U;

static Error unwritable(std::string_view what,
                        const std::filesystem::path &path,
                        const std::string &reason) {
  return Error({.kind = ErrorKind::Options,
                .blocker = concat(what, "-unwritable"),
                .summary = concat("cannot write the ", what, " '",
                                  path.string(), "': ", reason),
                .help = "name a place that can be written"});
}

/// The stages that a hook of this phase sees, as bits.
static unsigned stagesOf(Phase phase) {
  auto between = [](Stage first, Stage last) {
    return (2U << static_cast<unsigned>(last)) -
           (1U << static_cast<unsigned>(first));
  };
  using enum Stage;
  switch (phase) {
  case Phase::Discovery:
    return between(Discover, Discover);
  case Phase::Lowering:
    return between(Lower, Lower);
  case Phase::Compilation:
    return between(Compile, Load);
  case Phase::Invocation:
    return between(Prepare, Readback);
  default:
    return between(Select, Load);
  }
}

void markFailed(Receipt &receipt, const Error &error) {
  constexpr auto categories =
      nameList("bundle", "options", "backend", "device", "capability",
               "compile", "invocation", "execution", "variant", "extension");
  const ErrorDetails &details = error.details();
  receipt.status = details.kind == ErrorKind::Capability ? Status::Unsupported
                                                         : Status::Failed;
  receipt.blockers.push_back(details.blocker);
  receipt.diagnostics.emplace_back(error.what());
  Fields &fields = receipt.fields;
  fields["runtime.failure.code"] = error.code();
  fields["runtime.failure.phase"] = nameOf(receipt.stage);
  fields["runtime.failure.category"] =
      categories.at(static_cast<std::size_t>(details.kind));
  fields["runtime.failure.summary"] = details.summary;
  if (!details.help.empty())
    fields["runtime.failure.help.0"] = details.help;
  if (!details.cause.empty())
    fields["runtime.failure.cause.message"] = details.cause;
  for (const auto &[key, value] : details.context)
    fields["runtime.failure.context." + key] = value;
}

std::vector<Receipt> skippedAfter(Stage failed, Stage last) {
  std::vector<Receipt> skipped;
  for (int next = static_cast<int>(failed) + 1; next <= static_cast<int>(last);
       ++next)
    skipped.push_back({.stage = static_cast<Stage>(next),
                       .status = Status::Skipped,
                       .start = std::chrono::system_clock::now(),
                       .diagnostics = {concat(nameOf(failed), " failed")}});
  return skipped;
}

ErrorDetails hostException(const std::exception &error) {
  return {.blocker = "host-exception",
          .summary = concat("the host threw an exception: ", error.what()),
          .help = "look at the functions that the runtime was given, and at "
                  "the host's free memory"};
}

void Journal::openFile() {
  if (path.empty())
    path = platform::pathOf(platform::environment("JTG_JOURNAL"));
  if (path.empty())
    return;
  std::error_code problem;
  file.emplace(path, problem);
  if (problem)
    throw unwritable("journal", path, problem.message());
  heardStages = allStages;
}

Journal::Journal(const ContextOptions &options, bool diagnostic)
    : path(options.journal), dumpFolder(options.dumpFolder),
      diagnostic(diagnostic) {
  static std::atomic<unsigned> contexts;
  contextNumber = ++contexts;
  openFile();
  registry = guard(Stage::Discover, [&] { return extensionsOf(options); });
  for (const auto &entry : registry.entries()) {
    const Extension &extension = entry->extension;
    if (extension.phase == Phase::Lifecycle)
      heardStages = allStages;
    else if (std::holds_alternative<Hook>(extension.role) &&
             blockerOf(extension).empty())
      heardStages |= stagesOf(extension.phase);
  }
}

void Journal::setDevice(const DeviceInfo &info) {
  backend = info.backend;
  device = info.label();
}

void Journal::note(Fields fields, std::vector<std::string> diagnostics) const {
  if (!isOnAtAll())
    return;
  noted.fields.merge(fields);
  std::ranges::move(diagnostics, std::back_inserter(noted.diagnostics));
}

Journal::Clock::time_point Journal::begin() const {
  // Left by a stage that nobody heard.
  noted = {};
  artifacts.clear();
  return Clock::now();
}

Receipt Journal::makeReceipt(Stage stage, const KernelInfo *kernel,
                             Clock::time_point start) const {
  Receipt receipt = std::exchange(noted, {});
  receipt.stage = stage;
  receipt.duration = Clock::now() - start;
  receipt.start = std::chrono::system_clock::now() - receipt.duration;
  if (kernel)
    receipt.fields.try_emplace("runtime.kernel.name", kernel->qualifiedName);
  return receipt;
}

void Journal::rethrowRecorded(Stage stage, const KernelInfo *kernel,
                              Clock::time_point start) const {
  auto record = [&](ErrorDetails details) {
    details.phase = details.phase.value_or(stage);
    if (kernel)
      details.context.try_emplace("kernel", kernel->qualifiedName);
    if (!device.empty())
      details.context.try_emplace("device", device);
    Error error(std::move(details));
    if (isOn(stage)) {
      Receipt receipt = makeReceipt(stage, kernel, start);
      markFailed(receipt, error);
      // The caller hears of the first failure, not of the journal's own.
      failureOf([&] { write(std::move(receipt)); });
      // Once a device is open, closing it is a stage that still runs.
      Stage last = stage > Stage::Select ? Stage::Readback : Stage::Close;
      for (Receipt &skipped : skippedAfter(stage, diagnostic ? last : stage))
        failureOf([&] { write(std::move(skipped)); });
    }
    return error;
  };
  try {
    throw;
  } catch (const Error &error) {
    throw record(error.details());
  } catch (const std::exception &error) {
    // The caller may have thrown it, and expects it back as it was.
    record(hostException(error));
    throw;
  }
}

void Journal::warn(const std::string &subject, const std::string &line) const {
  if (!file && warnedOf.insert(subject).second)
    std::fprintf(stderr, "jtg: warning: %s\n", line.c_str());
}

bool Journal::isolate(const Extension &observer, Receipt &receipt,
                      const std::function<void()> &call) const {
  std::optional<std::string> cause = failureOf(call);
  if (!cause)
    return true;
  std::string line = describeFailure(observer, *cause);
  receipt.fields["runtime.extension.failure." + observer.id] = *cause;
  warn(observer.id, line);
  receipt.diagnostics.push_back(std::move(line));
  return false;
}

void Journal::runHooks(Receipt &receipt) const {
  const std::string prefix = "runtime.backend.hookExecution.";
  std::map<std::string, unsigned> counts{
      {"succeeded", 0}, {"failed", 0}, {"blocked", 0}};
  unsigned seen = 0;
  forEach<Hook>(
      registry, backend, [&](const Extension &extension, const Hook &hook) {
        if (extension.phase == Phase::Artifacts
                ? !receipt.fields.contains("runtime.artifactDump.count")
                : !(stagesOf(extension.phase) >>
                        static_cast<unsigned>(receipt.stage) &
                    1))
          return;
        Fields added;
        const char *outcome = "blocked";
        if (blockerOf(extension).empty())
          outcome =
              isolate(extension, receipt, [&] { added = hook.call(receipt); })
                  ? "succeeded"
                  : "failed";
        for (auto &[key, value] : added)
          receipt.fields.try_emplace(
              concat("extension.", extension.id, ".", key), std::move(value));
        ++counts[outcome];
        receipt.fields[concat(prefix, seen, ".id")] = extension.id;
        receipt.fields[concat(prefix, seen++, ".status")] = outcome;
      });
  receipt.fields[prefix + "count"] = concat(seen);
  for (const auto &[outcome, count] : counts)
    if (seen > 0)
      receipt.fields[concat(prefix, outcome, ".count")] = concat(count);
}

void Journal::write(Receipt receipt) const {
  Fields &fields = receipt.fields;
  fields["runtime.status"] = nameOf(receipt.status);
  fields["runtime.process.id"] = concat(platform::processId());
  fields["runtime.context.id"] = concat(contextNumber);
  if (!backend.empty()) {
    receipt.backend = fields["runtime.backend.target"] = backend;
    fields["runtime.device.label"] = device;
  }
  if (!artifacts.empty()) {
    fields["runtime.artifactDump.folder"] = folderForDumps().string();
    fields["runtime.artifactDump.count"] = concat(artifacts.size());
    for (unsigned i = 0; const std::string &name : std::exchange(artifacts, {}))
      fields[concat("runtime.artifactDump.", i++)] = name;
  }

  runHooks(receipt);
  forEach<Listener>(registry, backend,
                    [&](const Extension &extension, const Listener &role) {
                      isolate(extension, receipt, [&] { role.call(receipt); });
                    });
  LogLevel level = receipt.status == Status::Failed        ? LogLevel::Error
                   : receipt.status == Status::Unsupported ? LogLevel::Warning
                                                           : LogLevel::Info;
  forEach<LogSink>(
      registry, backend, [&](const Extension &extension, const LogSink &sink) {
        isolate(extension, receipt, [&] { sink.call(level, toText(receipt)); });
      });
  if (file || kernelAsks(&KernelInfo::journaled))
    append(receipt);
}

void Journal::append(const Receipt &receipt) const {
  constexpr const char *usualPath = "jtg-journal.jsonl";
  std::error_code problem;
  if (!file && !usualFile)
    usualFile = std::make_unique<platform::AppendedFile>(usualPath, problem);
  if (!problem)
    problem = (file ? *file : *usualFile).append(toJson(receipt) + '\n');
  if (!problem)
    return;
  usualFile.reset();
  throw unwritable("journal", file ? path : usualPath, problem.message());
}

std::filesystem::path Journal::folderForDumps() const {
  return dumpFolder.empty() ? "jtg-dump" : dumpFolder;
}

void Journal::dump(const std::string &name, std::string_view content) const {
  if (!isDumping())
    return;
  std::filesystem::path target = folderForDumps() / platform::pathOf(name);
  if (std::error_code problem = writeWhole(target, content))
    throw unwritable("dump", target, problem.message());
  if (isOnAtAll())
    artifacts.push_back(name);
}

void Journal::dumpProperties(const std::string &name,
                             const Fields &fields) const {
  if (!isDumping())
    return;
  Fields &all = properties[name];
  for (const auto &[key, value] : fields)
    all[key] = value;
  dump(name + ".properties", asProperties(all));
}

} // namespace jtg::detail
