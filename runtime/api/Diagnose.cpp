// A diagnostic run: one launch whose failure is a result.

#include "runtime/extensions/BuiltIns.h"
#include "runtime/launch/PreparedLaunch.h"

#include <climits>

namespace jtg {

using namespace detail;

static bool isFailure(const Receipt &receipt) {
  return !receipt.blockers.empty();
}

/// For a failure that the journal could not record, such as its own.
static void addUnrecorded(std::vector<Receipt> &receipts, const Error &error) {
  std::erase_if(receipts, [](const Receipt &receipt) {
    return receipt.stage == Stage::Close;
  });
  // Such a failure strikes as a stage's receipt is written.
  if (receipts.empty())
    receipts.push_back({.start = std::chrono::system_clock::now()});
  markFailed(receipts.back(), error);
  std::ranges::move(skippedAfter(receipts.back().stage, Stage::Close),
                    std::back_inserter(receipts));
  for (Receipt &receipt : receipts)
    receipt.fields["runtime.status"] = nameOf(receipt.status);
}

Diagnosis diagnose(const Bundle &bundle, std::string_view name,
                   const Grid &grid, std::span<const Argument> arguments,
                   ContextOptions options) {
  Diagnosis diagnosis;
  auto keep = [&](const Receipt &receipt) {
    diagnosis.receipts.push_back(receipt);
  };
  options.extensions.push_back(
      builtIn("jtg.diagnosis", Listener{keep}, INT_MAX));
  try {
    std::vector<const KernelInfo *> variants = bundle.variants(name);
    auto session = Session::create(options, variants, /*diagnostic=*/true);
    const KernelInfo &kernel =
        **std::ranges::find(variants, session->open.selection.winner()->kernel,
                            &KernelInfo::qualifiedName);
    PreparedLaunch launch(LoadedKernel::get(session, bundle, kernel));
    launch.prepare(grid, arguments);
    launch.run();
  } catch (const Error &error) {
    diagnosis.failure = error;
  } catch (const std::exception &error) {
    diagnosis.failure = Error(hostException(error));
  }
  if (diagnosis.failure && std::ranges::none_of(diagnosis.receipts, isFailure))
    addUnrecorded(diagnosis.receipts, *diagnosis.failure);
  return diagnosis;
}

} // namespace jtg
