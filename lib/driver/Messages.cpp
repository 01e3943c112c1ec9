#include "lib/driver/Messages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mlir::jtg {

/// Names come from the input, and must not steer a terminal or forge a line.
static std::string printable(StringRef text) {
  std::string shown;
  for (char c : text)
    if (llvm::isASCII(c) && !llvm::isPrint(c) && c != '\t')
      shown += "\\x" + llvm::toHex(StringRef(&c, 1));
    else
      shown += c;
  return shown;
}

static Finding::Place placeOf(const Frame &frame) {
  return {frame.method.str(), frame.file.str(), frame.line};
}

std::string Finding::Place::spell() const {
  return line ? file + ":" + std::to_string(line) : file;
}

StringRef Finding::severityName() const {
  if (severity == DiagnosticSeverity::Error)
    return "error";
  return severity == DiagnosticSeverity::Warning ? "warning" : "remark";
}

std::string Finding::headline() const {
  std::string place = places.empty() ? "" : places.front().spell();
  return printable((place.empty() ? "jtg" : place) + ": " +
                   severityName().str() + ": " + message +
                   (rule.empty() ? "" : " [" + rule + "]"));
}

Messages::Messages(MLIRContext *context, raw_ostream &stream,
                   const CompileOptions &options)
    : ScopedDiagnosticHandler(context), stream(stream), options(options) {
  context->printOpOnDiagnostic(false);
  setHandler([this](Diagnostic &diagnostic) { report(diagnostic); });
}

std::string Messages::sourceLine(StringRef file, unsigned line) const {
  auto matches = llvm::filter_to_vector(options.inputs, [&](StringRef input) {
    return llvm::sys::path::filename(input) == llvm::sys::path::filename(file);
  });
  if (matches.size() != 1)
    return "";
  auto text = llvm::MemoryBuffer::getFile(matches.front());
  if (!text)
    return "";
  constexpr size_t maxQuoted = 200;
  for (llvm::line_iterator at(**text); !at.is_at_end(); ++at)
    if (at.line_number() == line && at->size() <= maxQuoted)
      return at->trim().str();
  return "";
}

SmallVector<std::string> Messages::contextOf(ArrayRef<Frame> frames) const {
  SmallVector<std::string> lines;
  if (frames.empty())
    return lines;
  if (std::string quoted = sourceLine(frames[0].file, frames[0].line);
      !quoted.empty())
    lines.push_back("    " + quoted);
  for (const Frame &caller : frames.drop_front())
    // The code that runs a stream's lambdas is not the user's concern.
    if (!caller.method.starts_with("jtg.internal."))
      lines.push_back(
          "  called from " +
          (caller.method.empty() || caller.line == 0
               ? placeOf(caller).spell()
               : caller.method.str() + " (" + placeOf(caller).spell() + ")"));
  return lines;
}

/// The severity that `mode` gives a finding, or none if it ignores it.
static std::optional<DiagnosticSeverity>
judge(DiagnosticSeverity severity, StringRef rule, Validation mode) {
  bool aboutSpeed =
      severity == DiagnosticSeverity::Remark || rule == "uncoalesced-access";
  bool isGain =
      severity == DiagnosticSeverity::Remark && !rule.starts_with("not-");
  if (severity == DiagnosticSeverity::Error ||
      (mode == Validation::StrictOptimizer && !isGain) ||
      (mode == Validation::StrictSafety && !aboutSpeed))
    return DiagnosticSeverity::Error;
  return mode == Validation::Off ? std::nullopt : std::optional(severity);
}

void Messages::report(Diagnostic &diagnostic) {
  SmallVector<Frame> frames = framesOf(diagnostic.getLocation());
  Finding finding{.message = diagnostic.str()};
  if (SmallVector<StringRef> parts;
      llvm::Regex("^(.*) \\[([a-z][a-z0-9.-]*)\\]$")
          .match(finding.message, &parts)) {
    finding.rule = parts[2];
    finding.message.resize(parts[1].size());
  }
  llvm::append_range(finding.places, llvm::map_range(frames, placeOf));
  std::optional<DiagnosticSeverity> severity =
      judge(diagnostic.getSeverity(), finding.rule, options.validation);
  if (!severity)
    return;
  finding.severity = *severity;
  bool fails = severity == DiagnosticSeverity::Error;

  SmallVector<std::string> lines;
  if (fails || options.verbosity == Verbosity::Detailed)
    lines.append(contextOf(frames));
  for (Diagnostic &note : diagnostic.getNotes()) {
    SmallVector<Frame> at = framesOf(note.getLocation());
    bool elsewhere =
        !at.empty() && note.getLocation() != diagnostic.getLocation();
    lines.push_back(
        (elsewhere ? "  " + placeOf(at.front()).spell() + ": " : "  help: ") +
        note.str());
  }
  std::string text = finding.headline() + "\n";
  for (const std::string &line : lines)
    text += finding.details.emplace_back(printable(line)) + "\n";
  if (!reported.insert(text).second)
    return;

  bool wanted = severity == DiagnosticSeverity::Warning ||
                options.validation >= Validation::Diagnostic;
  finding.isShown = fails || (wanted && options.verbosity != Verbosity::Quiet);
  if (finding.isShown)
    stream << text;
  findings.push_back(std::move(finding));
}

bool Messages::hasErrors() const {
  return llvm::any_of(findings, [](const Finding &finding) {
    return finding.severity == DiagnosticSeverity::Error;
  });
}

std::vector<std::string> Messages::getAdvice() const {
  std::vector<std::string> lines;
  for (const Finding &finding : findings)
    if (finding.severity != DiagnosticSeverity::Error)
      lines.push_back(finding.headline());
  return lines;
}

/// `java.util.Properties` reads this back whatever charset it assumes.
static std::string asPropertyValue(StringRef text) {
  SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(llvm::json::fixUTF8(text), units);
  std::string value;
  for (llvm::UTF16 unit : units)
    if (unit < ' ' || unit > '~' || unit == '\\' ||
        (unit == ' ' && value.empty()))
      value += "\\u" + llvm::utohexstr(unit, /*LowerCase=*/true, /*Width=*/4);
    else
      value += static_cast<char>(unit);
  return value;
}

std::string Messages::asProperties() const {
  std::string text =
      llvm::formatv("format.version=1\nfindings={0}\n", findings.size());
  for (auto [number, finding] : llvm::enumerate(findings)) {
    Finding::Place place =
        finding.places.empty() ? Finding::Place() : finding.places.front();
    for (const auto &[key, value] :
         std::initializer_list<std::pair<StringRef, std::string>>{
             {"severity", finding.severityName().str()},
             {"rule", finding.rule},
             {"method", place.method},
             {"source", place.spell()},
             {"message", finding.message}})
      text += llvm::formatv("finding.{0}.{1}={2}\n", number, key,
                            asPropertyValue(value));
  }
  return text;
}

} // namespace mlir::jtg
