// Test results in JUnit's XML.

#ifndef JTG_TOOLS_JTG_JUNIT_H
#define JTG_TOOLS_JTG_JUNIT_H

#include "jtg/MethodTests.h"

namespace jtg::cli {

/// Each device's results, by its label, are one suite.
std::string
asJUnit(const std::map<std::string, std::vector<TestResult>> &results);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_JUNIT_H
