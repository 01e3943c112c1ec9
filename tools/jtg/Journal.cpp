// `jtg journal`: a summary of each stage, and a trace for Chrome and Perfetto.

#include "tools/jtg/Commands.h"
#include "tools/jtg/Report.h"

#include <cstring>
#include <fstream>
#include <iomanip>
#include <numeric>
#include <sstream>

namespace jtg::cli {
namespace {

using Micros = std::chrono::duration<double, std::micro>;

/// A line that is no receipt, as a full disk leaves, costs only itself.
void forEachReceipt(const std::string &file,
                    const std::function<void(const Receipt &)> &visit) {
  std::ifstream lines(file);
  std::size_t number = 0;
  std::size_t good = 0;
  std::size_t bad = 0;
  std::string firstProblem;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.find_first_not_of(" \t\r") == std::string::npos)
      continue;
    try {
      visit(parseReceipt(line));
      ++good;
    } catch (const Error &error) {
      if (bad++ == 0)
        firstProblem = concat(file, ":", number, ": ", error.details().summary);
    }
  }
  if (!lines.eof())
    throw Failure(Exit::Refused,
                  concat("cannot read '", file, "': ", std::strerror(errno)));
  if (bad > 0 && good == 0)
    throw Failure(Exit::Refused, firstProblem +
                                     "\n  help: name a file that --journal or "
                                     "JTG_JOURNAL has written");
  if (bad > 0)
    std::cerr << "jtg: warning: " << firstProblem << "\n  left out: " << bad
              << " of " << good + bad << " lines\n";
}

std::string spellTime(double micros) {
  bool isLong = micros >= 1000;
  std::ostringstream text;
  text << std::fixed << std::setprecision(1)
       << (isLong ? micros / 1000 : micros) << (isLong ? " ms" : " us");
  return text.str();
}

class Summary {
public:
  void add(const Receipt &receipt) {
    Tally &tally = stages[receipt.stage];
    ++tally.byStatus.at(static_cast<std::size_t>(receipt.status));
    if (receipt.status != Status::Skipped)
      tally.micros.push_back(Micros(receipt.duration).count());
    for (const std::string &blocker : receipt.blockers)
      ++tally.blockers[blocker];
  }

  void print(bool asJson) {
    Json list = Json::array();
    Table rows{{"STAGE", "SUCCEEDED", "SKIPPED", "UNSUPPORTED", "FAILED",
                "TOTAL", "MEDIAN", "LONGEST", "BLOCKERS"}};
    for (auto &[stage, tally] : stages) {
      Json &object = list.emplace_back(Json{{"stage", nameOf(stage)}});
      auto &row = rows.emplace_back(1, concat(nameOf(stage)));
      for (std::size_t s = 0; s < tally.byStatus.size(); ++s) {
        object[lowerCase(nameOf(static_cast<Status>(s)))] = tally.byStatus[s];
        row.push_back(concat(tally.byStatus[s]));
      }
      std::vector<double> &times = tally.micros;
      bool ran = !times.empty();
      times.resize(std::max<std::size_t>(times.size(), 1));
      std::ranges::sort(times);
      for (auto [key, micros] :
           {std::pair{"totalMicros", std::reduce(times.begin(), times.end())},
            {"medianMicros", std::midpoint(times[(times.size() - 1) / 2],
                                           times[times.size() / 2])},
            {"longestMicros", times.back()}}) {
        object[key] = micros;
        row.push_back(ran ? spellTime(micros) : "");
      }
      object["blockers"] = tally.blockers;
      row.push_back(join(tally.blockers, ", ", [](const auto &blocker) {
        return concat(blocker.first, " (", blocker.second, ")");
      }));
    }
    asJson ? printJson({{"version", 1}, {"stages", list}}) : printTable(rows);
  }

private:
  struct Tally {
    std::array<std::size_t, 4> byStatus{};
    /// Of the stages that ran.
    std::vector<double> micros;
    std::map<std::string, std::size_t> blockers;
  };

  std::map<Stage, Tally> stages;
};

/// The Trace Event format: a slice for each receipt, on its context's track.
class Trace {
public:
  void add(const Receipt &receipt) {
    auto field = [&](const char *key) {
      auto found = receipt.fields.find(key);
      return found == receipt.fields.end() ? "" : found->second;
    };
    long process =
        std::strtol(field("runtime.process.id").c_str(), nullptr, 10);
    long context =
        std::strtol(field("runtime.context.id").c_str(), nullptr, 10);
    if (std::string device = field("runtime.device.label"); !device.empty())
      devices[{process, context}] = device;
    std::string kernel = field("runtime.kernel.name");
    Json arguments = receipt.fields;
    arguments["diagnostics"] = receipt.diagnostics;
    append({{"name",
             concat(nameOf(receipt.stage), kernel.empty() ? "" : " ", kernel)},
            {"cat", nameOf(receipt.status)},
            {"ph", "X"},
            {"ts", duration_cast<std::chrono::microseconds>(
                       receipt.start.time_since_epoch())
                       .count()},
            {"dur", Micros(receipt.duration).count()},
            {"pid", process},
            {"tid", context},
            {"args", arguments}});
  }

  void write(const std::string &file) {
    for (const auto &[track, device] : devices)
      append({{"name", "thread_name"},
              {"ph", "M"},
              {"pid", track.first},
              {"tid", track.second},
              {"args", {{"name", device}}}});
    writeFile(file, [&](std::ostream &out) {
      out << "{\"traceEvents\":[\n" << events << "\n]}\n";
    });
  }

private:
  void append(const Json &event) {
    events += concat(events.empty() ? "" : ",\n", event.dump());
  }

  std::string events;
  std::map<std::pair<long, long>, std::string> devices;
};

} // namespace

void summarizeJournal(const JournalOptions &options) {
  std::error_code absent;
  if (std::filesystem::equivalent(options.file, options.trace, absent))
    throw Failure(Exit::Usage, "the trace would overwrite the journal");
  Summary summary;
  Trace trace;
  forEachReceipt(options.file, [&](const Receipt &receipt) {
    summary.add(receipt);
    if (!options.trace.empty())
      trace.add(receipt);
  });
  if (!options.trace.empty())
    trace.write(options.trace);
  summary.print(options.json);
}

} // namespace jtg::cli
