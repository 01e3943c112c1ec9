// `jtg test` and `jtg promote`.

#include "jtg/Promotion.h"
#include "runtime/support/Files.h"
#include "tools/jtg/Commands.h"
#include "tools/jtg/JUnit.h"

#include <algorithm>
#include <iostream>

namespace jtg::cli {
namespace {

using Outcome = TestResult::Outcome;

std::vector<const KernelInfo *> kernelsOf(const Bundle &bundle,
                                          const std::string &name) {
  if (!name.empty())
    return bundle.variants(name);
  std::vector<const KernelInfo *> all;
  for (const KernelInfo &kernel : bundle.manifest().kernels)
    all.push_back(&kernel);
  return all;
}

std::vector<ChosenTest> chooseTests(const Bundle &bundle,
                                    const RunOptions &options,
                                    const TestingOptions &testing) {
  std::vector<ChosenTest> tests;
  for (const KernelInfo *kernel : kernelsOf(bundle, options.kernel))
    for (const MethodTest &test : kernel->tests)
      if (testing.tags.empty() ||
          std::ranges::find_first_of(test.tags, testing.tags) !=
              test.tags.end())
        tests.push_back({kernel, &test});
  if (tests.empty())
    throw Failure(Exit::Refused, testing.tags.empty()
                                     ? "found no test; give a kernel a @GPUTest"
                                     : "no test has such a tag");
  return tests;
}

void print(const TestResult &result, const std::string &device) {
  std::cout << nameOf(result.outcome) << ": " << result.kernel << " '"
            << result.test << "' on " << device << "\n";
  for (auto line : std::views::split(result.message, '\n'))
    std::cout << "    " << std::string_view(line.begin(), line.end()) << "\n";
  std::cout.flush();
}

/// The best device for the kernel, or each that can run it.
std::vector<Context> openFor(const KernelInfo &kernel, const Bundle &bundle,
                             ContextOptions options, bool all) {
  std::vector<Context> contexts{Context(kernel, options)};
  if (all)
    for (const Candidate &candidate :
         explainSelection(bundle, kernel.qualifiedName, options).candidates)
      if (candidate.blocker.empty() &&
          candidate.device.id != contexts.front().device().id) {
        options.require.id = candidate.device.id;
        contexts.emplace_back(kernel, options);
      }
  return contexts;
}

} // namespace

void test(const RunOptions &options, const TestingOptions &testing) {
  Bundle bundle = bundleOf(options.input, options.compile);
  std::vector<ChosenTest> tests = chooseTests(bundle, options, testing);
  if (testing.record)
    return record(options, tests);
  const ContextOptions choice = contextOptionsOf(options);
  const TestOptions fixtures = testOptionsOf(options);
  std::map<std::string, std::vector<TestResult>> results;
  std::map<Outcome, int> counts;
  for (auto first = tests.begin(), last = first; first != tests.end();
       first = last) {
    const KernelInfo &kernel = *first->kernel;
    last = std::find_if(first, tests.end(), [&](const ChosenTest &next) {
      return next.kernel != &kernel;
    });
    for (const Context &context :
         openFor(kernel, bundle, choice, testing.allDevices))
      for (const ChosenTest &chosen : std::span(first, last)) {
        TestResult result =
            runTest(context, bundle, kernel, *chosen.test, fixtures);
        print(result, context.device().id);
        ++counts[result.outcome];
        results[context.device().label()].push_back(std::move(result));
      }
  }
  std::cout << join(counts, ", ", [](const auto &count) {
    return concat(count.second, " ", nameOf(count.first));
  }) << "\n";
  if (!testing.junit.empty())
    if (std::error_code problem =
            detail::writeWhole(testing.junit, asJUnit(results)))
      throw Failure(Exit::Refused, concat("cannot write '", testing.junit,
                                          "': ", problem.message()));
  if (counts.contains(Outcome::Failed) || counts.contains(Outcome::Invalid))
    throw Failure(Exit::Refused, "");
  if (!counts.contains(Outcome::Passed))
    throw Failure(Exit::NoDevice, "no device could run a test");
}

void promote(const RunOptions &options, const TestingOptions &testing) {
  Bundle bundle = bundleOf(options.input, options.compile);
  std::vector<const KernelInfo *> kernels = kernelsOf(bundle, options.kernel);
  std::erase_if(kernels, [](const KernelInfo *kernel) {
    return kernel->proposal.empty();
  });
  if (kernels.empty())
    throw Failure(Exit::Refused, "there is no rewrite to promote; make a "
                                 "bundle with 'jtg compile --plugin LIB'");
  const ContextOptions choice = contextOptionsOf(options);
  bool allProved = true;
  for (const KernelInfo *kernel : kernels) {
    std::cout << kernel->qualifiedName << ", rewritten by "
              << join(kernel->proposal.front().proposedBy, ", ") << "\n";
    if (kernel->tests.empty()) {
      std::cout << "rejected: it has no @GPUTest to prove the rewrite\n";
      allProved = false;
      continue;
    }
    Promotion promotion = jtg::promote(
        bundle, *kernel, choice, testOptionsOf(options), testing.acceptedBy);
    for (const TestResult &result : promotion.results)
      print(result, promotion.device);
    allProved &= promotion.isProved;
    std::cout
        << (!promotion.isProved ? "rejected; the evidence is in "
            : testing.acceptedBy.empty()
                ? "proved; to promote it, add --accept NAME after reading "
                : "promoted; to roll back, remove ")
        << promotion.folder.string() << "\n";
  }
  if (!allProved)
    throw Failure(Exit::Refused, "");
}

} // namespace jtg::cli
