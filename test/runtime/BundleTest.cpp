#include "test/runtime/Support.h"

namespace jtg::test {
namespace {

Manifest sample() {
  KernelInfo kernel = addKernel();
  kernel.requiredLocalSize = {{8, 4, 1}};
  kernel.tables = {{0, 255, 7}};
  kernel.entries[0].guard.steps = {{Op::Constant, INT64_MIN}};
  kernel.modules = {
      moduleOf(ModuleFormat::Ptx, "code", {{"ptx.version", "7.0"}}),
      {.format = ModuleFormat::SpirV, .unsupportedReason = "no"}};
  return {.compiler = "hand", .kernels = {kernel}};
}

TEST(Bundle, RoundTrips) {
  std::vector<std::uint8_t> bytes = encodeBundle(sample());
  Manifest read = decodeBundle(bytes);
  EXPECT_EQ(encodeBundle(read), bytes);
  const KernelInfo &kernel = read.kernels.at(0);
  EXPECT_EQ(kernel.requiredLocalSize, (Extent{8, 4, 1}));
  EXPECT_THAT(kernel.tables.at(0), ElementsAre(0, 255, 7));
  EXPECT_EQ(kernel.entries.at(0).guard.steps.at(0).a, INT64_MIN);
  EXPECT_EQ(kernel.entries[0].faultSites.at(0).frames.at(1).line, 12U);
  EXPECT_EQ(kernel.modules.at(1).unsupportedReason, "no");
}

TEST(Bundle, RefusesEveryChangedByteAndEveryCut) {
  const std::vector<std::uint8_t> bytes = encodeBundle(sample());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::vector<std::uint8_t> changed = bytes;
    changed[i] ^= 1;
    EXPECT_THROW(decodeBundle(changed), Error) << i;
    EXPECT_THROW(decodeBundle(std::span(bytes).first(i)), Error) << i;
  }
}

TEST(Bundle, RefusesANewerVersion) {
  std::vector<std::uint8_t> bytes = encodeBundle(sample());
  bytes[4] = 99;
  EXPECT_THAT([&] { decodeBundle(bytes); },
              refuses("bundle-version-unsupported", "version 99"));
}

TEST(Bundle, RefusesIndicesThatNameNothing) {
  const std::vector<std::function<void(Entry &)>> damages = {
      [](Entry &entry) { entry.slots[0] = {Kind::Value, 3}; },
      [](Entry &entry) { entry.slots[0] = {Kind::Array, 0}; },
      [](Entry &entry) { entry.slots[0] = {Kind::Table, 0}; },
      [](Entry &entry) { entry.slots.pop_back(); },
      [](Entry &entry) { entry.guard.steps = {{Op::Add, 0, 0}}; },
      [](Entry &entry) { entry.guard.overwrites = {{2, 0}}; },
      [](Entry &entry) { entry.axes[1].dimension = 0; },
      [](Entry &entry) { entry.target = "cuda"; },
      [](Entry &entry) { entry.axes[0].groupSize = 8; },
      [](Entry &entry) { entry.axes[0].items = 0; }};
  for (const auto &damage : damages) {
    KernelInfo kernel = addKernel();
    damage(kernel.entries[0]);
    EXPECT_THAT([&] { bundleOf(kernel); }, refuses("bundle-inconsistent"));
  }
}

TEST(Bundle, RefusesADamagedSchedule) {
  KernelInfo sound = addKernel();
  sound.entries.insert(sound.entries.begin(), twoPasses());
  Entry read =
      decodeBundle(encodeBundle({.kernels = {sound}})).kernels[0].entries[0];
  EXPECT_EQ(read.followers.at(0).axes[1].threads, 1U);

  const std::vector<std::function<void(Entry &)>> damages = {
      [](Entry &entry) { entry.advice = {4}; },
      [](Entry &entry) { entry.scratch = {4}; },
      [](Entry &entry) { entry.scratch = {}; },
      [](Entry &entry) { entry.axes[0].threads = 4; },
      [](Entry &entry) { entry.axes[0].threads.reset(); },
      [](Entry &entry) { entry.axes[2].threads.reset(); },
      [](Entry &entry) { entry.axes[0].items = 2; },
      [](Entry &entry) { entry.axes[0].groupSize = 1U << 31; },
      [](Entry &entry) { std::swap(entry.axes[0], entry.axes[1]); },
      [](Entry &entry) { entry.guard.steps[0] = {Op::Device, 2}; },
      [](Entry &entry) { entry.guard.steps[0] = {Op::LocalSize, 0}; },
      [](Entry &entry) { entry.followers[0].axes = Entry().axes; },
      [](Entry &entry) { entry.followers[0].axes[1].threads = 4; },
      [](Entry &entry) { entry.followers[0].slots[0] = {Kind::Computed, 4}; },
      [](Entry &entry) { entry.followers[0].slots[0] = {Kind::Scratch, 1}; },
      [](Entry &entry) { entry.followers[0].guard = entry.guard; },
      [](Entry &entry) { entry.followers[0].followers.emplace_back(); }};
  for (const auto &damage : damages) {
    KernelInfo kernel = sound;
    damage(kernel.entries[0]);
    EXPECT_THAT([&] { bundleOf(kernel); }, refuses("bundle-inconsistent"));
  }
  sound.entries.pop_back();
  EXPECT_THAT([&] { bundleOf(sound); }, refuses("bundle-inconsistent"));
}

TEST(Bundle, RefusesAFieldOutsideItsStruct) {
  KernelInfo kernel = addKernel();
  kernel.parameters[1].layout = {
      .kind = Layout::Kind::Struct,
      .size = 8,
      .members = {{.size = 4, .name = "x", .offset = 4}}};
  Manifest read = decodeBundle(encodeBundle({.kernels = {kernel}}));
  EXPECT_EQ(read.kernels[0].parameters[1].layout->members.at(0).name, "x");
  kernel.parameters[1].layout->members[0].offset = 5;
  EXPECT_THAT([&] { bundleOf(kernel); }, refuses("bundle-inconsistent"));
}

TEST(Bundle, RefusesLayoutsThatNoCompilerMakes) {
  using enum Layout::Kind;
  auto refusesLayout = [](const Layout &layout, const char *why) {
    KernelInfo kernel = addKernel();
    kernel.parameters[1].layout = layout;
    EXPECT_THAT([&] { bundleOf(kernel); }, refuses("bundle-inconsistent", why));
  };
  const Layout word{.size = 4};
  const Layout empty{.kind = Struct};
  for (const Layout &layout : std::vector<Layout>{
           {.kind = Array, .count = UINT32_MAX, .size = 4, .members = {empty}},
           {.kind = Array, .count = 0, .size = 4, .members = {word}},
           {.kind = Vector, .count = 17, .size = 68, .members = {word}},
           {.kind = Struct, .size = 4, .members = {word, word}}})
    refusesLayout(layout, "does not hold its members");
  refusesLayout({.kind = Struct, .size = 1 << 21, .members = {word}},
                "at most 1048576 bytes");
  Layout deep = word;
  for (int i = 0; i < 65; ++i)
    deep = {.kind = Struct, .size = 4, .members = {deep}};
  refusesLayout(deep, "at most 64 deep");

  KernelInfo kernel = addKernel();
  kernel.parameters[1].layout = deep.members[0];
  std::vector<std::uint8_t> bytes = encodeBundle({.kernels = {kernel}});
  EXPECT_EQ(encodeBundle(decodeBundle(bytes)), bytes);
}

TEST(Bundle, FindsKernelsByName) {
  Manifest manifest{.kernels = {addKernel(), addKernel()}};
  manifest.kernels[1].qualifiedName = "demo.Other.add";
  Bundle bundle(manifest);
  EXPECT_EQ(bundle.kernel("Other.add").qualifiedName, "demo.Other.add");
  EXPECT_THAT([&] { bundle.kernel("add"); }, refuses("kernel-ambiguous"));
  EXPECT_THAT([&] { bundle.kernel("her.add"); },
              refuses("kernel-not-found", "demo.Add.add, demo.Other.add"));
}

} // namespace
} // namespace jtg::test
