// One run of a method test.

#ifndef JTG_RUNTIME_TESTING_ATTEMPT_H
#define JTG_RUNTIME_TESTING_ATTEMPT_H

#include "jtg/MethodTests.h"

namespace jtg::detail {

/// Leaves the kernel's outputs in `fixture`, and compares them with the
/// expected ones.
TestResult attempt(const Context &context, const Bundle &bundle,
                   const KernelInfo &kernel, const MethodTest &test,
                   Fixture &fixture);

/// Nothing, and an invalid `result`, if the files are wrong or expect nothing.
std::optional<Fixture> readOrExplain(const KernelInfo &kernel,
                                     const MethodTest &test,
                                     const TestOptions &options,
                                     TestResult &result);

} // namespace jtg::detail

#endif // JTG_RUNTIME_TESTING_ATTEMPT_H
