#include "runtime/core/Journal.h"

#include "runtime/bundle/Names.h"
#include "runtime/bundle/Text.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <fstream>

namespace jtg {

template <>
inline constexpr auto enumNames<detail::Status> =
    nameList("SUCCEEDED", "SKIPPED", "UNSUPPORTED", "FAILED");

namespace detail {

using Json = nlohmann::ordered_json;
using std::chrono::duration_cast;
using std::chrono::microseconds;

constexpr int journalVersion = 1;

static std::string oneLine(const Json &json, bool ascii = false) {
  return json.dump(-1, ' ', ascii, Json::error_handler_t::replace);
}

static Error unwritable(std::string_view what,
                        const std::filesystem::path &path,
                        const std::string &reason) {
  return Error({.kind = ErrorKind::Options,
                .blocker = concat(what, "-unwritable"),
                .summary = concat("cannot write the ", what, " '",
                                  path.string(), "': ", reason),
                .help = "name a place that can be written"});
}

std::string environment(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

void Receipt::fail(const Error &error) {
  constexpr auto categories =
      nameList("bundle", "options", "backend", "device", "capability",
               "compile", "invocation", "execution");
  const ErrorDetails &details = error.details();
  status = details.kind == ErrorKind::Capability ? Status::Unsupported
                                                 : Status::Failed;
  blockers.push_back(details.blocker);
  diagnostics.emplace_back(error.what());
  fields["runtime.failure.code"] = error.code();
  fields["runtime.failure.phase"] = nameOf(stage);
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

Journal::Journal(std::filesystem::path given) : path(std::move(given)) {
  if (path.empty())
    path = environment("JTG_JOURNAL");
  if (!path.empty()) {
    file.reset(std::fopen(path.c_str(), "ae"));
    if (!file)
      throw unwritable("journal", path, std::strerror(errno));
    // One appending write a line keeps lines whole, across processes and kills.
    std::setvbuf(file.get(), nullptr, _IONBF, 0);
  }
  std::string sink = environment("JTG_LOG");
  if (!sink.empty() && sink != "0" && sink != "off")
    log = sink == "stdout" ? stdout : stderr;
}

void Journal::setDevice(std::string backendName, std::string deviceLabel) {
  backend = std::move(backendName);
  device = std::move(deviceLabel);
}

Receipt Journal::makeReceipt(Stage stage, const KernelInfo *kernel,
                             Clock::time_point start) {
  Receipt receipt{.stage = stage, .duration = Clock::now() - start};
  receipt.start = std::chrono::system_clock::now() -
                  duration_cast<microseconds>(receipt.duration);
  if (kernel)
    receipt.fields["runtime.kernel.name"] = kernel->qualifiedName;
  return receipt;
}

Error Journal::recordFailure(Stage stage, const KernelInfo *kernel,
                             Clock::time_point start,
                             const Error &error) const {
  ErrorDetails details = error.details();
  details.phase = details.phase.value_or(stage);
  if (kernel)
    details.context.try_emplace("kernel", kernel->qualifiedName);
  if (!device.empty())
    details.context.try_emplace("device", device);
  Error wrapped(std::move(details));
  if (isOn()) {
    Receipt receipt = makeReceipt(stage, kernel, start);
    receipt.fail(wrapped);
    write(std::move(receipt));
  }
  return wrapped;
}

void Journal::write(Receipt receipt) const {
  std::string_view status = enumName(receipt.status);
  if (log) {
    std::string line =
        concat("jtg: ", nameOf(receipt.stage), " ", status, " in ",
               duration_cast<microseconds>(receipt.duration).count(), " us");
    for (const auto &[key, value] : receipt.fields)
      line += concat(" ", key, "=", oneLine(value));
    std::fprintf(log, "%s\n", line.c_str());
  }
  if (!file)
    return;

  receipt.fields["runtime.status"] = status;
  if (!backend.empty()) {
    receipt.fields["runtime.backend.target"] = backend;
    receipt.fields["runtime.device.label"] = device;
  }
  std::string line = oneLine(
      {{"version", journalVersion},
       {"stage", nameOf(receipt.stage)},
       {"status", status},
       {"backend", backend},
       {"startMicros",
        duration_cast<microseconds>(receipt.start.time_since_epoch()).count()},
       {"durationNanos", receipt.duration.count()},
       {"blockers", receipt.blockers},
       {"diagnostics", receipt.diagnostics},
       {"fields", receipt.fields}});
  line += '\n';
  if (std::fwrite(line.data(), line.size(), 1, file.get()) != 1)
    throw unwritable("journal", path, std::strerror(errno));
}

void dump(const std::filesystem::path &folder, const std::string &name,
          std::string_view content) {
  if (folder.empty())
    return;
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem)
    throw unwritable("dump", folder, problem.message());
  std::ofstream out(folder / name, std::ios::binary);
  if (!(out << content << std::flush))
    throw unwritable("dump", folder / name, std::strerror(errno));
}

std::string asProperties(const Fields &fields) {
  std::string text;
  for (const auto &[key, value] : fields) {
    // Java reads JSON's escapes here.
    std::string quoted = oneLine(value, /*ascii=*/true);
    text += concat(key, "=", quoted.substr(1, quoted.size() - 2), "\n");
  }
  return text;
}

} // namespace detail
} // namespace jtg
