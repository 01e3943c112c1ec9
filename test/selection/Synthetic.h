// Contexts on the harness's made-up devices, which need no driver.

#ifndef JTG_TEST_SELECTION_SYNTHETIC_H
#define JTG_TEST_SELECTION_SYNTHETIC_H

#include "jtg/Harness.h"
#include "test/runtime/Support.h"

namespace jtg::test {

using Names = std::vector<std::string>;

/// The back ends `a` and `b`. Each has a CPU (0), an iGPU (1) and a dGPU (2).
inline ContextOptions twoBackends() {
  return {.cacheFolder = "off",
          .extensions = {harness::makeBackend("a"), harness::makeBackend("b")},
          .useProcessExtensions = false};
}

inline ContextOptions with(Extension extension,
                           ContextOptions options = twoBackends()) {
  options.extensions.push_back(std::move(extension));
  return options;
}

/// Hears each receipt after every other observer of its kind.
inline Extension keeping(std::vector<Receipt> &receipts) {
  Extension listener = makeExtension(
      "keep", Listener{[&](const Receipt &r) { receipts.push_back(r); }});
  listener.order = 1000;
  return listener;
}

inline void runSample(const ContextOptions &options) {
  std::vector<float> data(8);
  Context(options).load(bundleOf(harness::sampleKernel())).run({}, 2.0F, data);
}

inline Fields fieldsAt(const std::vector<Receipt> &receipts, Stage stage) {
  auto found = std::ranges::find(receipts, stage, &Receipt::stage);
  return found == receipts.end() ? Fields() : found->fields;
}

} // namespace jtg::test

#endif // JTG_TEST_SELECTION_SYNTHETIC_H
