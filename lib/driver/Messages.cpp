#include "lib/driver/Messages.h"

#include "dialects/jtg/Source.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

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
                   ArrayRef<std::string> inputs)
    : ScopedDiagnosticHandler(context), stream(stream), inputs(inputs) {
  context->printOpOnDiagnostic(false);
  setHandler([this](Diagnostic &diagnostic) { report(diagnostic); });
}

std::string Messages::sourceLine(StringRef file, unsigned line) const {
  auto matches = llvm::filter_to_vector(inputs, [&](StringRef input) {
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

void Messages::report(Diagnostic &diagnostic) {
  SmallVector<Frame> frames = framesOf(diagnostic.getLocation());
  SmallVector<std::string> lines;
  lines.push_back((frames.empty() ? "jtg" : placeOf(frames.front())) + ": " +
                  nameOf(diagnostic.getSeverity()).str() + ": " +
                  diagnostic.str());
  if (!frames.empty())
    if (std::string quoted = sourceLine(frames[0].file, frames[0].line);
        !quoted.empty())
      lines.push_back("    " + quoted);
  for (size_t n = 1; n < frames.size(); ++n)
    lines.push_back(
        "  called from " +
        (frames[n].method.empty() || frames[n].line == 0
             ? placeOf(frames[n])
             : frames[n].method.str() + " (" + placeOf(frames[n]) + ")"));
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
  if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
    advice.push_back(printable(lines.front()));
  if (diagnostic.getSeverity() != DiagnosticSeverity::Remark)
    stream << text;
}

} // namespace mlir::jtg
