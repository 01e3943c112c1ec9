// Receipts, devices and selections as JSON.

#include "runtime/observe/Json.h"

#include "jtg/Receipt.h"
#include "jtg/Selection.h"
#include "runtime/support/Names.h"
#include "runtime/support/Text.h"

#include <nlohmann/json.hpp>

namespace jtg {

using Json = nlohmann::ordered_json;
using std::chrono::microseconds;

template <>
inline constexpr auto enumNames<Status> =
    nameList("SUCCEEDED", "SKIPPED", "UNSUPPORTED", "FAILED");

std::string_view nameOf(Status status) { return enumName(status); }

/// Of each of these formats.
constexpr int version = 1;

static std::string oneLine(const Json &json, bool ascii = false) {
  return json.dump(-1, ' ', ascii, Json::error_handler_t::replace);
}

std::string detail::quote(std::string_view text, bool ascii) {
  return oneLine(text, ascii);
}

std::string toJson(const Receipt &receipt) {
  auto start = duration_cast<microseconds>(receipt.start.time_since_epoch());
  return oneLine({{"version", version},
                  {"stage", nameOf(receipt.stage)},
                  {"status", nameOf(receipt.status)},
                  {"backend", receipt.backend},
                  {"startMicros", start.count()},
                  {"durationNanos", receipt.duration.count()},
                  {"blockers", receipt.blockers},
                  {"diagnostics", receipt.diagnostics},
                  {"fields", receipt.fields}});
}

Receipt parseReceipt(std::string_view line) {
  auto refusal = [](std::string why) {
    return Error({.kind = ErrorKind::Options,
                  .blocker = "receipt-invalid",
                  .summary = "this is not a receipt: " + std::move(why),
                  .help = "name a file that a journal option has written"});
  };
  try {
    Json json = Json::parse(line);
    if (json.at("version") > version)
      throw refusal("it is of a newer version than this runtime");
    auto stage = parseEnum<Stage>(json.at("stage").get<std::string>());
    auto status = parseEnum<Status>(json.at("status").get<std::string>());
    if (!stage || !status)
      throw refusal("its stage or status is unknown");
    // Far beyond any real time, and yet sums of them do not overflow.
    auto timeOf = [&](const char *key) {
      if (json.at(key) < 0 || json.at(key) > std::int64_t{1} << 52)
        throw refusal(concat("its ", key, " is out of range"));
      return json.at(key).get<std::int64_t>();
    };
    Receipt receipt{.stage = *stage, .status = *status};
    receipt.start += microseconds(timeOf("startMicros"));
    receipt.duration = std::chrono::nanoseconds(timeOf("durationNanos"));
    json.at("backend").get_to(receipt.backend);
    json.at("blockers").get_to(receipt.blockers);
    json.at("diagnostics").get_to(receipt.diagnostics);
    json.at("fields").get_to(receipt.fields);
    return receipt;
  } catch (const Json::exception &error) {
    throw refusal(error.what());
  }
}

std::string toText(const Receipt &receipt) {
  std::string line =
      concat(nameOf(receipt.stage), " ", nameOf(receipt.status), " in ",
             duration_cast<microseconds>(receipt.duration).count(), " us");
  for (const auto &[key, value] : receipt.fields)
    line += concat(" ", detail::escapeKey(key), "=", oneLine(value));
  for (const std::string &diagnostic : receipt.diagnostics)
    line += " diagnostic=" + oneLine(diagnostic);
  return line;
}

std::string detail::asProperties(const Fields &fields) {
  std::string text = "format.version=1\n";
  for (const auto &[key, value] : fields) {
    std::string quoted = quote(value, /*ascii=*/true);
    text +=
        concat(escapeKey(key), "=", quoted.substr(1, quoted.size() - 2), "\n");
  }
  return text;
}

std::string detail::escapeKey(std::string_view key) {
  std::string quoted = quote(key, /*ascii=*/true);
  std::string escaped;
  for (char c : quoted.substr(1, quoted.size() - 2)) {
    if (c == ' ' || c == '=' || c == ':')
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

static Json describe(const DeviceInfo &device) {
  return {{"id", device.id},
          {"backend", device.backend},
          {"name", device.name},
          {"vendor", device.vendor},
          {"class", nameOf(device.deviceClass)},
          {"version", device.version},
          {"driverVersion", device.driverVersion},
          {"uuid", device.uuid},
          {"computeUnits", device.computeUnits},
          {"clockMegahertz", device.clockMegahertz},
          {"preferredFloatVectorWidth", device.preferredFloatVectorWidth},
          {"globalMemoryBytes", device.globalMemoryBytes},
          {"constantMemoryBytes", device.constantMemoryBytes},
          {"localMemoryBytes", device.localMemoryBytes},
          {"workItemDimensions", device.workItemDimensions},
          {"maxGroupSize", device.maxGroupSize},
          {"maxGroupShape", device.maxGroupShape},
          {"maxGroupCount", device.maxGroupCount},
          {"features", device.features},
          {"departures", device.departures},
          {"facts", device.facts},
          {"builtInKernels", device.builtInKernels}};
}

std::string toJson(const DeviceInfo &device) {
  return oneLine(describe(device));
}

template <typename Item, typename Describe>
static Json listOf(const std::vector<Item> &items, Describe describeOne) {
  Json list = Json::array();
  for (const Item &item : items)
    list.push_back(describeOne(item));
  return list;
}

static Json describeCandidate(const Candidate &candidate) {
  auto describePart = [](const ScorePart &part) -> Json {
    return {{"source", part.source},
            {"points", part.points},
            {"reason", part.reason}};
  };
  return {{"device", describe(candidate.device)},
          {"kernel", candidate.kernel},
          {"variant", candidate.variant},
          {"format", candidate.format ? nameOf(*candidate.format) : ""},
          {"preferred", candidate.preferred},
          {"score", candidate.score()},
          {"scoreParts", listOf(candidate.scoreParts, describePart)},
          {"facts", candidate.facts},
          {"quirks", candidate.quirks},
          {"blocker", candidate.blocker},
          {"reason", candidate.reason}};
}

std::string toJson(const Selection &selection) {
  auto describeAbsent = [](const AbsentBackend &backend) -> Json {
    return {{"name", backend.name},
            {"blocker", backend.blocker},
            {"reason", backend.reason}};
  };
  const WorkloadHints &hints = selection.hints;
  const Candidate *winner = selection.winner();
  return oneLine(
      {{"version", version},
       {"selected", winner ? Json(winner->device.id) : Json()},
       {"rankedByScore", selection.rankedByScore},
       {"fallback", selection.fallback},
       {"hints",
        {{"itemCount", hints.itemCount},
         {"groupSize", hints.groupSize},
         {"memoryIntensity", nameOf(hints.memoryIntensity)},
         {"arithmeticIntensity", nameOf(hints.arithmeticIntensity)},
         {"formats", listOf(hints.formats, enumName<ModuleFormat>)},
         {"capabilities", hints.capabilities}}},
       {"candidates", listOf(selection.candidates, describeCandidate)},
       {"absentBackends", listOf(selection.absentBackends, describeAbsent)},
       {"diagnostics", selection.diagnostics}});
}

} // namespace jtg
