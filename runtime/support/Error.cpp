#include "jtg/Error.h"

#include "runtime/support/Names.h"
#include "runtime/support/Text.h"

namespace jtg {

template <>
inline constexpr auto enumNames<ErrorKind> =
    nameList("JTG-RUNTIME-BUNDLE-001", "JTG-RUNTIME-OPTIONS-001",
             "JTG-RUNTIME-BACKEND-001", "JTG-RUNTIME-DEVICE-001",
             "JTG-RUNTIME-CAPABILITY-001", "JTG-RUNTIME-COMPILE-001",
             "JTG-RUNTIME-INVOKE-001", "JTG-RUNTIME-EXECUTE-001",
             "JTG-RUNTIME-VARIANT-001", "JTG-RUNTIME-EXTENSION-001");

/// As in a Java stack trace.
static std::string describe(const SourceFrame &frame) {
  std::string place =
      frame.line ? concat(frame.file, ":", frame.line) : frame.file;
  return frame.method.empty() ? place : concat(frame.method, "(", place, ")");
}

static std::string report(const ErrorDetails &details) {
  std::string text = details.summary;
  if (details.fault)
    for (const SourceFrame &frame : details.fault->site.frames)
      text += concat("\n    at ", describe(frame));
  for (const auto &[key, value] : details.context)
    text += concat("\n  ", key, ": ", value);
  if (!details.cause.empty())
    text += concat("\n  cause: ", details.cause);
  if (!details.help.empty())
    text += concat("\n  help: ", details.help);
  return concat(text, "\n  code: ", enumName(details.kind), " (",
                details.blocker, ")");
}

Error::Error(ErrorDetails details)
    : std::runtime_error(report(details)),
      shared(std::make_shared<const ErrorDetails>(std::move(details))) {}

Error::~Error() = default;

std::string_view Error::code() const { return enumName(kind()); }

std::string_view nameOf(Stage stage) { return enumName(stage); }

} // namespace jtg
