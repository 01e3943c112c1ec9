// Runs a kernel's `@GPUTest`s, and lets their results choose a device.
// docs/method-tests.md is the manual.

#ifndef JTG_METHODTESTS_H
#define JTG_METHODTESTS_H

#include "jtg/Runtime.h"

namespace jtg {

struct TestOptions {
  /// The folders that hold fixtures.
  std::vector<std::filesystem::path> fixturePath;
  /// Asked for a fixture that none of them has, as in a jar.
  std::function<std::optional<std::string>(const std::string &name)>
      readFixture;
  /// Where results are kept; as for `ContextOptions::cacheFolder`.
  std::filesystem::path cacheFolder;
  /// Keeps them in this process instead.
  bool inMemory = false;
  /// An older result is no evidence.
  Seconds maxAge = std::chrono::days(30);
  /// Dates the evidence.
  std::function<std::chrono::system_clock::time_point()> clock =
      std::chrono::system_clock::now;
  /// Whether evidence that a test passed or failed stands in for running it.
  bool reuseEvidence = false;
};

/// A test's launch, as its files give it.
struct Fixture {
  struct Value {
    /// In the parameter's layout. A scalar is an array of one, and a local
    /// array is zeros.
    std::vector<std::byte> bytes;
    std::optional<std::vector<std::byte>> expected;
  };

  Grid grid;
  /// One for each parameter.
  std::vector<Value> values;
};

/// Throws an `Options` error that names the file, the key and the cause.
JTG_API Fixture loadFixture(const KernelInfo &kernel, const MethodTest &test,
                            const TestOptions &options);
/// What makes the test invalid; empty if its files are fit to run.
JTG_API std::string problemWithFixture(const KernelInfo &kernel,
                                       const MethodTest &test,
                                       const TestOptions &options);
/// The launch for recording a test, which expects nothing. Its earlier outputs,
/// if it has any, only size the arrays that no input gives.
JTG_API Fixture loadInputs(const KernelInfo &kernel, const MethodTest &test,
                           const TestOptions &options);
/// Where to record a test's outputs: where they are, or else where its first
/// input was found. Throws an `Options` error unless that is one file in a
/// folder.
JTG_API std::filesystem::path fileForOutputs(const KernelInfo &kernel,
                                             const MethodTest &test,
                                             const TestOptions &options);
/// The text of a file of expected outputs: the arrays that the kernel writes.
JTG_API std::string spellOutputs(const KernelInfo &kernel,
                                 const Fixture &fixture);

struct Difference {
  /// Such as `all[3].x`.
  std::string place;
  std::string expected;
  std::string actual;
};

struct TestResult {
  enum class Outcome : std::uint8_t {
    Passed,
    Failed,      ///< it gave other values, or faulted
    Invalid,     ///< its fixtures are wrong
    Unsupported, ///< the device cannot run it
  };

  std::string kernel;
  std::string test;
  Outcome outcome = Outcome::Passed;
  /// Unless it passed: why, with the differences.
  std::string message;
  /// The first five.
  std::vector<Difference> differences;
  Seconds time{};
  bool fromEvidence = false;
};

/// `passed`, `failed`, `invalid` or `unsupported`.
JTG_API std::string_view nameOf(TestResult::Outcome outcome);

/// Runs one test of a kernel of `bundle`, and keeps a pass or a failure as
/// evidence.
JTG_API TestResult runTest(const Context &context, const Bundle &bundle,
                           const KernelInfo &kernel, const MethodTest &test,
                           const TestOptions &options);
/// Compares with the expected outputs what a reference, such as the JVM, has
/// left in `fixture`.
JTG_API TestResult checkOutputs(const KernelInfo &kernel,
                                const MethodTest &test, const Fixture &fixture);

/// A device policy that reads the evidence of a kernel's selection probes, and
/// runs nothing. A failure rejects the device, and passes add to its score.
JTG_API Extension evidencePolicy(TestOptions options);

} // namespace jtg

#endif // JTG_METHODTESTS_H
