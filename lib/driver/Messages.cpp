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

static std::string placeOf(const Frame &frame) {
  return frame.line ? (frame.file + ":" + Twine(frame.line)).str()
                    : frame.file.str();
}

static StringRef nameOf(DiagnosticSeverity severity) {
  if (severity == DiagnosticSeverity::Error)
    return "error";
  return severity == DiagnosticSeverity::Warning ? "warning" : "remark";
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
    lines.push_back("  called from " +
                    (caller.method.empty() || caller.line == 0
                         ? placeOf(caller)
                         : caller.method.str() + " (" + placeOf(caller) + ")"));
  return lines;
}

std::string Messages::Finding::headline() const {
  return (place.empty() ? "jtg" : place) + ": " + nameOf(severity).str() +
         ": " + message + (rule.empty() ? "" : " [" + rule + "]");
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
  if (!frames.empty()) {
    finding.method = frames.front().method;
    finding.place = placeOf(frames.front());
  }
  std::optional<DiagnosticSeverity> severity =
      judge(diagnostic.getSeverity(), finding.rule, options.validation);
  if (!severity)
    return;
  finding.severity = *severity;
  bool fails = severity == DiagnosticSeverity::Error;

  SmallVector<std::string> lines{finding.headline()};
  if (fails || options.verbosity == Verbosity::Detailed)
    lines.append(contextOf(frames));
  for (Diagnostic &note : diagnostic.getNotes()) {
    SmallVector<Frame> at = framesOf(note.getLocation());
    bool elsewhere =
        !at.empty() && note.getLocation() != diagnostic.getLocation();
    lines.push_back(
        (elsewhere ? "  " + placeOf(at.front()) + ": " : "  help: ") +
        note.str());
  }
  std::string text;
  for (const std::string &line : lines)
    text += printable(line) + "\n";
  if (!reported.insert(text).second)
    return;

  findings.push_back(finding);
  bool wanted = severity == DiagnosticSeverity::Warning ||
                options.validation >= Validation::Diagnostic;
  if (fails || (wanted && options.verbosity != Verbosity::Quiet))
    stream << text;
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
      lines.push_back(printable(finding.headline()));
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
  for (auto [number, finding] : llvm::enumerate(findings))
    for (auto [key, value] :
         std::initializer_list<std::pair<StringRef, StringRef>>{
             {"severity", nameOf(finding.severity)},
             {"rule", finding.rule},
             {"method", finding.method},
             {"source", finding.place},
             {"message", finding.message}})
      text += llvm::formatv("finding.{0}.{1}={2}\n", number, key,
                            asPropertyValue(value));
  return text;
}

} // namespace mlir::jtg
