// Lets a plug-in's rewrite of a kernel run, once it is proved and accepted.
// docs/compiler-plugins.md is the manual.

#ifndef JTG_PROMOTION_H
#define JTG_PROMOTION_H

#include "jtg/MethodTests.h"

namespace jtg {

struct Promotion {
  /// The label of the device that it is for.
  std::string device;
  /// One for each method test. It passes if the original and the proposal both
  /// do, and agree in every array.
  std::vector<TestResult> results;
  bool isProved = false;
  /// Holds the evidence, and the token if there is one.
  std::filesystem::path folder;
};

/// Runs the kernel's tests on its original and its proposal, on the device that
/// `options` choose, and writes the evidence in their token folder. If that is
/// proof, and `acceptedBy` names a person, it issues the token.
JTG_API Promotion promote(const Bundle &bundle, const KernelInfo &kernel,
                          const ContextOptions &options,
                          const TestOptions &tests,
                          std::string_view acceptedBy = {});

} // namespace jtg

#endif // JTG_PROMOTION_H
