#include "tools/jtg/JUnit.h"

#include "runtime/support/Text.h"

#include <algorithm>

namespace jtg::cli {

using enum TestResult::Outcome;

static std::string attribute(std::string_view name, std::string_view value) {
  std::string text = concat(" ", name, "=\"");
  for (unsigned char c : value) {
    if (std::string_view("<>&\"\n\t").find(c) != std::string_view::npos)
      text += concat("&#", static_cast<int>(c), ";");
    else
      // XML has no way to write the other control characters.
      text += c < ' ' ? '?' : static_cast<char>(c);
  }
  return text + '"';
}

static std::string caseOf(const TestResult &result) {
  std::string text =
      concat("    <testcase", attribute("classname", result.kernel),
             attribute("name", result.test),
             attribute("time", std::to_string(result.time.count())));
  if (result.outcome == Passed)
    return text + "/>\n";
  const char *element = result.outcome == Failed    ? "failure"
                        : result.outcome == Invalid ? "error"
                                                    : "skipped";
  return concat(text, "><", element, attribute("message", result.message),
                "/></testcase>\n");
}

std::string
asJUnit(const std::map<std::string, std::vector<TestResult>> &results) {
  std::string text =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const auto &[device, suite] : results) {
    text += concat("  <testsuite", attribute("name", device),
                   attribute("tests", concat(suite.size())));
    for (auto [name, outcome] : {std::pair("failures", Failed),
                                 {"errors", Invalid},
                                 {"skipped", Unsupported}})
      text += attribute(name, concat(std::ranges::count(suite, outcome,
                                                        &TestResult::outcome)));
    text += concat(">\n", join(suite, "", caseOf), "  </testsuite>\n");
  }
  return text + "</testsuites>\n";
}

} // namespace jtg::cli
