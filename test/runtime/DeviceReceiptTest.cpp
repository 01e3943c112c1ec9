// Receipts, variants and several contexts, on the best device of each back end.

#include "test/runtime/OnDevice.h"

#include <sstream>
#include <thread>

namespace jtg::test {
namespace {

TEST_P(OnDevice, EveryBackendGivesTheSameKeys) {
  Scratch scratch;
  Ints in = iota(8);
  Ints out(8);
  auto run = [&](const Grid &grid) {
    return diagnose(bundle(), "add", grid, std::array<Argument, 3>{1, in, out},
                    {.backend = GetParam(), .dumpFolder = scratch.path});
  };
  Diagnosis good = run({});
  EXPECT_EQ(out, iota(8, 1));
  ASSERT_EQ(good.receipts.size(), 10U);
  Diagnosis bad = run(9);
  ASSERT_TRUE(bad.failure);
  Fields all = bad.receipts.at(8).fields;
  for (Receipt &receipt : good.receipts) {
    EXPECT_EQ(receipt.status, Status::Succeeded);
    all.merge(receipt.fields);
  }
  EXPECT_EQ(all["runtime.backend.target"], GetParam());
  std::istringstream keys(R"(
      status kernel.name backend.target module.format work.globalShape
      device.label device.capability.fp64 device.discovery.available
      selection.status backend.cache.mode backend.cache.compiledKernel.count
      backend.cache.compileHit.count backend.compile.count
      backend.invocation.count invocation.binding.buffer.count
      invocation.binding.local.count invocation.binding.scalar.count
      invocation.binding.argument.count backend.invoke.readback.bytes
      ir.selectedStage fallback.decision ir.productionMutation.enabled
      ir.productionMutation.status ir.productionMutation.diagnostic
      failure.code failure.phase failure.category failure.summary
      failure.context.kernel backend.hookExecution.count ir.fallbackDecision
      irgpu.present backend.selection.matched backend.source.status
      backend.source.decision backend.compilation.format
      backend.prepare.groupSize backend.invoke.dispatch.count
      compilation.compiler artifactDump.count production.activationGate.status)");
  for (std::string key; keys >> key;)
    EXPECT_NE(all["runtime." + key], "") << key;
  // A driver that finds the code in its own cache says nothing.
  const std::string &log = all["runtime.backend.compilation.log"];
  EXPECT_EQ(
      all.contains("runtime.backend.compilation.feedback.general.registers"),
      log.find(" registers") != std::string::npos)
      << log;
}

TEST_P(OnDevice, DescribesItself) {
  const DeviceInfo &device = context->device();
  EXPECT_GE(device.constantMemoryBytes, 16384U);
  EXPECT_GE(device.workItemDimensions, 3U);
  EXPECT_TRUE(device.has("atomics"));
  // CUDA's handle is a number from 0.
  EXPECT_TRUE(device.backend == "cuda" || device.backend == "cpu" ||
              device.nativeHandle != 0);
  // NVIDIA's drivers give one UUID through all three.
  std::vector<DeviceInfo> throughCuda = listDevices("cuda");
  if (!throughCuda.empty() && DeviceMatch{.vendor = "nvidia"}.matches(device))
    EXPECT_TRUE(std::ranges::any_of(throughCuda, [&](const DeviceInfo &other) {
      return device.isSameHardware(other);
    }));
}

TEST_P(OnDevice, RunsTheVariantForItsBackend) {
  Ints out(1);
  load("whoami").run({}, out);
  EXPECT_EQ(out[0], context->device().backend == "vulkan" ? 2 : 1);
}

TEST_P(OnDevice, WorksBesideAContextOnEveryOtherDevice) {
  std::vector<Context> contexts{*context};
  for (const DeviceInfo &device : listDevices())
    contexts.emplace_back(ContextOptions{device.backend, device.id});
  std::vector<Ints> results(contexts.size(), Ints(1000));
  std::vector<std::jthread> threads;
  threads.reserve(contexts.size());
  for (std::size_t i = 0; i < contexts.size(); ++i)
    threads.emplace_back([&, i] {
      Launch launch =
          load("add", contexts[i]).prepare({}, 1, results[i], results[i]);
      for (int iteration = 0; iteration < 20; ++iteration)
        launch.run();
    });
  threads.clear();
  EXPECT_THAT(results, Each(Each(20)));
}

} // namespace
} // namespace jtg::test
