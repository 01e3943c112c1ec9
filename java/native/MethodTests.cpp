// Method tests, for jtg.internal.scope.MethodTests.

#include "java/native/Callback.h"
#include "protocol/Fixtures.h"
#include "runtime/platform/CLibrary.h"

#include <algorithm>

namespace jtg {

static void put(jni::Writer &out, const MethodTest &test) {
  out(test.id, test.tolerance, test.inputs, test.expectedOutputs, test.tags,
      test.selectionProbe);
}

static void put(jni::Writer &out, const Difference &difference) {
  out(difference.place, difference.expected, difference.actual);
}

static void put(jni::Writer &out, const TestResult &result) {
  out(result.outcome, result.message, result.differences, result.fromEvidence);
}

} // namespace jtg

namespace jtg::jni {

TestOptions readTestOptions(Reader &in, jobject services) {
  Callback read{retain(services), in.number<jint>()};
  return {.readFixture =
              [read](const std::string &name) {
                Reader answer = read(name);
                return answer.number<bool>() ? std::optional(answer.text())
                                             : std::nullopt;
              },
          .cacheFolder = platform::pathOf(in.text()),
          .inMemory = in.number<bool>(),
          .maxAge =
              Seconds(in.number()) + std::chrono::nanoseconds(in.number()),
          .reuseEvidence = true};
}

namespace {

/// The start of each question about one test.
struct Request {
  Request(const Bundle &bundle, std::string message, jobject services)
      : in(std::move(message)), kernel(bundle.kernel(in.text())),
        test(find(in.text())), options(readTestOptions(in, services)) {}

  const MethodTest &find(const std::string &id) const {
    auto found = std::ranges::find(kernel.tests, id, &MethodTest::id);
    if (found == kernel.tests.end())
      throw Error(
          {.kind = ErrorKind::Options,
           .blocker = "test-not-found",
           .summary = kernel.qualifiedName + " has no test '" + id + "'"});
    return *found;
  }

  Reader in;
  const KernelInfo &kernel;
  const MethodTest &test;
  TestOptions options;
};

std::string tests(const Bundle &bundle, const std::string &kernel) {
  return Writer()(bundle.kernel(kernel).tests).bytes;
}

std::string fixture(const Bundle &bundle, std::string message,
                    Object<servicesClass> services) {
  auto [in, kernel, test, options] =
      Request(bundle, std::move(message), services.reference);
  std::string problem = problemWithFixture(kernel, test, options);
  Writer out;
  out(problem);
  if (problem.empty())
    writeFixture(out, kernel, loadFixture(kernel, test, options));
  return out.bytes;
}

std::string check(const Bundle &bundle, std::string message,
                  Object<servicesClass> services) {
  auto [in, kernel, test, options] =
      Request(bundle, std::move(message), services.reference);
  Fixture fixture = loadFixture(kernel, test, options);
  readValues(in, fixture);
  return Writer()(checkOutputs(kernel, test, fixture)).bytes;
}

std::string runOnDevice(const Context &context, const Bundle &bundle,
                        std::string message, Object<servicesClass> services) {
  auto [in, kernel, test, options] =
      Request(bundle, std::move(message), services.reference);
  return Writer()(runTest(context, bundle, kernel, test, options)).bytes;
}

} // namespace

Methods testingMethods() {
  return {method<tests>("tests"), method<fixture>("fixture"),
          method<check>("checkOutputs"), method<runOnDevice>("runTest")};
}

} // namespace jtg::jni
