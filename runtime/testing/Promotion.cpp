#include "jtg/Promotion.h"

#include "runtime/support/Text.h"
#include "runtime/testing/Attempt.h"
#include "runtime/testing/Compare.h"
#include "runtime/tokens/Digest.h"
#include "runtime/tokens/Tokens.h"

#include <algorithm>

namespace jtg {

using namespace detail;
using Outcome = TestResult::Outcome;

/// A bundle in which this form is all there is, so that no token decides.
static Bundle alone(KernelInfo form, const Bundle &source) {
  form.proposal.clear();
  return Bundle(
      {.compiler = source.manifest().compiler, .kernels = {std::move(form)}});
}

static TestResult proveOne(const Context &context, const Bundle &original,
                           const Bundle &proposed, const MethodTest &test,
                           const TestOptions &options, Fields &payload) {
  const KernelInfo &kernel = original.kernel();
  TestResult result;
  std::optional<Fixture> before = readOrExplain(kernel, test, options, result);
  if (!before)
    return result;
  Fixture after = *before;
  auto fails = [&](const char *who) {
    if (result.outcome != Outcome::Passed)
      result.message.insert(0, who);
    return result.outcome != Outcome::Passed;
  };
  result = attempt(context, original, kernel, test, *before);
  if (fails("the original: "))
    return result;
  result = attempt(context, proposed, proposed.kernel(), test, after);
  if (fails("the proposal: "))
    return result;

  for (std::size_t i = 0; i < after.values.size(); ++i)
    after.values[i].expected = before->values[i].bytes;
  compare(kernel, test, after, Zeros::Signed, result);
  fails("the proposal, against the original: ");
  payload[concat("test.", test.id, ".outputs.digest")] =
      digestOf(spellOutputs(kernel, *before));
  return result;
}

static Fields describeSafety(const KernelInfo &original) {
  const KernelInfo &proposal = original.proposal.front();
  auto checksOf = [](const KernelInfo &form) {
    return concat(form.entries.back().faultSites.size());
  };
  // The compiler bundles no proposal that fails them.
  return {{"verifiers", "passed"},
          {"proposedBy", join(proposal.proposedBy, ",")},
          {"original.check.count", checksOf(original)},
          {"proposal.check.count", checksOf(proposal)},
          {"original.requiredFeatures", join(original.requiredFeatures, ",")},
          {"proposal.requiredFeatures", join(proposal.requiredFeatures, ",")}};
}

Promotion promote(const Bundle &bundle, const KernelInfo &kernel,
                  const ContextOptions &options, const TestOptions &tests,
                  std::string_view acceptedBy) {
  if (kernel.proposal.empty() || kernel.tests.empty())
    throw Error(
        {.kind = ErrorKind::Options,
         .blocker = kernel.proposal.empty() ? "no-proposal" : "no-method-tests",
         .summary =
             concat("'", kernel.qualifiedName, "' has ",
                    kernel.proposal.empty() ? "no rewrite to promote"
                                            : "no test to prove its rewrite"),
         .help = kernel.proposal.empty()
                     ? "compile it with a --plugin that changes it"
                     : "give it a @GPUTest"});
  Bundle original = alone(kernel, bundle);
  Bundle proposed = alone(kernel.proposal.front(), bundle);
  Context context(kernel, options);
  Tokens tokens(options, context.device());

  Promotion promotion{.device = context.device().label(), .isProved = true};
  Fields equivalence;
  Fields payload{{"families", join(kernel.proposal.front().proposedBy, ",")}};
  for (const MethodTest &test : kernel.tests) {
    const TestResult &result = promotion.results.emplace_back(
        proveOne(context, original, proposed, test, tests, payload));
    promotion.isProved &= result.outcome == Outcome::Passed;
    equivalence[concat("test.", test.id, ".status")] = nameOf(result.outcome);
    equivalence[concat("test.", test.id, ".tolerance")] =
        test.tolerance.empty() ? "exact" : test.tolerance;
    if (!result.message.empty())
      equivalence[concat("test.", test.id, ".message")] = result.message;
  }

  // They hold no time, so that the same proof again keeps a token valid.
  std::array evidence{equivalence, payload, describeSafety(kernel)};
  for (Fields &file : evidence) {
    for (const auto &[key, value] : tokens.bindingOf(kernel))
      file[key] = value;
    file["status"] = promotion.isProved ? "proved" : "refuted";
  }
  promotion.folder = tokens.writeEvidence(kernel, evidence);
  if (promotion.isProved && !acceptedBy.empty())
    tokens.issue(kernel, acceptedBy);
  return promotion;
}

} // namespace jtg
