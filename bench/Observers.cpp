// What observers add to a launch. The device does nothing, so that the times
// are the runtime's own.

#include "jtg/Harness.h"

#include <cstdio>

using namespace jtg;

/// The fastest of several rounds, in nanoseconds a call.
static double timeSubmit(ContextOptions options, int calls) {
  options.backend = "idle";
  options.extensions.push_back(harness::makeBackend(options.backend));
  Context context(options);
  Launch launch = context.load(Bundle({.kernels = {harness::sampleKernel()}}))
                      .prepare({}, 2.0F, context.allocate<float>(1024));
  Seconds fastest = Seconds::max();
  for (int round = 0; round < 200; ++round)
    fastest = std::min(fastest, context.time([&] {
      for (int call = 0; call < calls; ++call)
        launch.submit();
    }));
  return fastest.count() * 1e9 / calls;
}

int main() try {
  auto ignore = [](auto &&...) {};
  Extension hook = makeExtension("hook", Hook{[](auto &) { return Fields(); }});
  hook.phase = Phase::Compilation;
  Extension policy = makeExtension(
      "policy", DevicePolicy{[](auto &&...) { return DeviceAdvice(); }});
  auto row = [](const char *name, const ContextOptions &options, int calls) {
    std::printf("| %s | %.0f ns |\n", name, timeSubmit(options, calls));
  };
  std::puts("| Observers | A queued launch |\n|-|-|");
  row("None", {}, 10000);
  row("A device policy and a compilation hook", {.extensions = {hook, policy}},
      10000);
  row("A listener",
      {.extensions = {makeExtension("listener", Listener{ignore})}}, 100);
  row("A log sink", {.extensions = {makeExtension("sink", LogSink{ignore})}},
      100);
  row("A journal, to /dev/null", {.journal = "/dev/null"}, 100);
} catch (const std::exception &error) {
  std::fprintf(stderr, "jtg-bench-observers: %s\n", error.what());
  return 1;
}
