// Compares the arrays of a method test, number by number.

#ifndef JTG_RUNTIME_TESTING_COMPARE_H
#define JTG_RUNTIME_TESTING_COMPARE_H

#include "jtg/MethodTests.h"

namespace jtg::detail {

enum class Zeros : std::uint8_t { Equal, Signed };

/// Fails `result` where a value is not the expected one. With no tolerance,
/// `zeros` says whether 0.0 and -0.0 differ.
void compare(const KernelInfo &kernel, const MethodTest &test,
             const Fixture &fixture, Zeros zeros, TestResult &result);

} // namespace jtg::detail

#endif // JTG_RUNTIME_TESTING_COMPARE_H
