// What is particular to the Vulkan back end.

#include "runtime/backends/vulkan/Shader.h"
#include "test/runtime/Support.h"

#include <bit>
#include <cmath>
#include <random>

namespace jtg::test {
namespace {

const Bundle &kernels() {
  static const Bundle bundle =
      Bundle::load(std::filesystem::read_symlink("/proc/self/exe")
                       .replace_filename("jtg-vulkan-test.jtgb"));
  return bundle;
}

class Vulkan : public testing::Test {
protected:
  Kernel load(std::string_view name) const {
    return context.load(kernels(), name);
  }

  template <typename Float, typename Bits>
  void expectExactArithmetic(std::string_view kernel) const;

  Context context{ContextOptions{.backend = "vulkan"}};
};

int churned(int iterations, unsigned x) {
  for (int iteration = 0; iteration < iterations; ++iteration)
    x = x * 31 ^ iteration;
  return static_cast<int>(x);
}

TEST_F(Vulkan, ALongLoopIsRightOrAnError) {
  Kernel churn = load("churn");
  Ints data(3, 7);
  auto runLong = [&] { churn.run({}, 2000000, data); };
  if (context.device().facts.contains("loopIterationLimit")) {
    EXPECT_THAT(runLong, refuses("vulkan-loop-limit", "65,535"));
    EXPECT_THAT(data, Each(7));
  } else {
    runLong();
    EXPECT_THAT(data, Each(churned(2000000, 7)));
  }
  data.assign(3, 7);
  churn.run({}, 60000, data);
  EXPECT_THAT(data, Each(churned(60000, 7)));
}

TEST_F(Vulkan, AThreadThatLeavesALoopFirstKeepsItsResult) {
  // From each place, follow the links to the first negative one.
  Ints links{1, 2, 3, -10, 5, -20, -30, 0};
  Ints ends(links.size());
  load("chase").run({}, links, ends);
  EXPECT_THAT(ends, ElementsAre(-10, -10, -10, -10, -20, -20, -30, -10));
}

TEST_F(Vulkan, AGroupOfAnySizeMayFollowLinks) {
  // Zeros, which lavapipe's spare lanes read, would lead round for ever.
  Ints links(12, -1);
  for (int size : {1, 3, 12}) {
    Ints ends(links.size());
    load("chaseInGroups").run(Grid(12).withLocal(size), links, ends);
    EXPECT_THAT(ends, Each(-size));
  }
}

TEST_F(Vulkan, QueuedLaunchesKeepArgumentsPastThePushConstants) {
  constexpr int launches = 600;
  Buffer out = context.allocate<std::int64_t>(launches);
  auto argumentsFor = [&](int place) {
    std::vector<Argument> arguments{std::int8_t{-3}};
    for (int bit = 0; bit < 16; ++bit)
      arguments.emplace_back(std::int64_t{1} << (bit + 32));
    arguments.insert(arguments.end(),
                     {static_cast<std::int16_t>(-place), place, out});
    return arguments;
  };
  using Arguments = std::span<const Argument>;
  Launch launch = load("manyArguments").prepare(1, Arguments(argumentsFor(0)));
  std::vector<std::int64_t> expected;
  auto submitHalf = [&] {
    for (int count = 0; count < launches / 2; ++count) {
      int place = static_cast<int>(expected.size());
      launch.rebind(1, Arguments(argumentsFor(place)));
      launch.submit();
      expected.push_back(0x7FFF00000000 - 3 - (std::int64_t{place} << 47));
    }
  };
  submitHalf();
  context.time(submitHalf);
  EXPECT_EQ(out.toVector<std::int64_t>(), expected);
}

TEST_F(Vulkan, TransfersOfAnySizeArrive) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat.
  std::minstd_rand random(1);
  for (std::size_t size : {1, 3, 65536, 65540, 2 << 20, (7 << 20) + 1}) {
    std::vector<std::int8_t> bytes(size);
    std::ranges::generate(bytes,
                          [&] { return static_cast<std::int8_t>(random()); });
    EXPECT_TRUE(context.upload(bytes).toVector<std::int8_t>() == bytes) << size;
  }
}

/// Operands of every size, and mantissas with the long runs of equal bits that
/// bring quotients and roots close to ties.
template <typename Float, typename Bits>
std::vector<Float> operands(std::size_t count, unsigned seed) {
  constexpr int fractionBits = std::numeric_limits<Float>::digits - 1;
  constexpr Bits fraction = (Bits{1} << fractionBits) - 1;
  std::mt19937_64 random(seed);
  std::vector<Float> values(count);
  for (Float &value : values) {
    auto bits = static_cast<Bits>(random());
    Bits run = fraction >> (random() % 4) & ~Bits{0} << (random() % 6);
    if (random() % 2)
      bits = random() % 2 ? bits | run : bits & ~run;
    value = std::bit_cast<Float>(bits);
  }
  return values;
}

template <typename Float, typename Bits>
void Vulkan::expectExactArithmetic(std::string_view kernel) const {
  bool onCpu = context.device().deviceClass == DeviceClass::Cpu;
  std::size_t count = onCpu ? 1 << 17 : 1 << 24;
  std::vector<Float> a = operands<Float, Bits>(count, 1);
  std::vector<Float> b = operands<Float, Bits>(count, 2);
  std::vector<Float> out(3 * count);
  load(kernel).run(count, a, b, out);

  bool flushes = !context.device().departures.empty();
  auto excused = [&](Float x) {
    return flushes && std::fpclassify(x) == FP_SUBNORMAL;
  };
  for (std::size_t i = 0; i < count; ++i) {
    volatile Float product = a[i] * b[i];
    std::array<Float, 3> expected{a[i] / b[i], std::sqrt(a[i]),
                                  std::fma(a[i], b[i], -product)};
    for (std::size_t op = 0; op < expected.size(); ++op) {
      Float found = out[3 * i + op];
      // A product that only rounds up to a normal number may be flushed too.
      bool tinyProduct =
          flushes && std::abs(product) <= std::numeric_limits<Float>::min();
      if (excused(a[i]) || excused(b[i]) || excused(expected[op]) ||
          (op == 2 && tinyProduct) ||
          (std::isnan(found) && std::isnan(expected[op])))
        continue;
      ASSERT_EQ(std::bit_cast<Bits>(found), std::bit_cast<Bits>(expected[op]))
          << "result " << op << " of " << a[i] << " and " << b[i] << " at "
          << i;
    }
  }
}

TEST_F(Vulkan, FloatDivisionRootsAndFmaRoundOnce) {
  expectExactArithmetic<float, std::uint32_t>("floats");
}

TEST_F(Vulkan, DoubleDivisionRootsAndFmaRoundOnce) {
  expectExactArithmetic<double, std::uint64_t>("doubles");
}

Module moduleFor(std::string_view kernel) {
  return backend::requireModule(kernels().kernel(kernel), ModuleFormat::SpirV);
}

TEST(VulkanShader, EachMissingFeatureIsNamed) {
  vulkan::Hardware bare;
  EXPECT_THAT([&] { bare.requireBasics(); },
              refuses("vulkan-feature-missing", "Vulkan 1.2"));
  bare.properties.apiVersion = VK_API_VERSION_1_3;
  bare.features.shaderInt64 = VK_TRUE;
  EXPECT_THAT([&] { bare.requireBasics(); },
              refuses("vulkan-feature-missing",
                      "lacks: bufferDeviceAddress, vulkanMemoryModel"));
  EXPECT_THAT([&] { fitShader(moduleFor("manyArguments"), bare); },
              refuses("vulkan-feature-missing", "shaderInt8, shaderInt16"));
  for (const char *feature : {"shaderFloat64", "shaderRoundingModeRTEFloat64"})
    EXPECT_THAT([&] { fitShader(moduleFor("doubles"), bare); },
                refuses("vulkan-feature-missing", feature));
  EXPECT_THAT(fitShader(moduleFor("churn"), bare).entryPoints,
              testing::Contains(kernels().kernel("churn").entries[0].symbol));
}

TEST(VulkanShader, FloatsNeedNoDoubles) {
  vulkan::Hardware hardware;
  hardware.properties12.shaderSignedZeroInfNanPreserveFloat32 = VK_TRUE;
  hardware.properties12.shaderRoundingModeRTEFloat32 = VK_TRUE;
  EXPECT_NO_THROW(fitShader(moduleFor("floats"), hardware));
}

TEST(VulkanHardware, AQueueThatDoesNotDrawIsPreferred) {
  constexpr VkQueueFlags compute = VK_QUEUE_COMPUTE_BIT;
  std::vector<VkQueueFamilyProperties> families{
      {VK_QUEUE_TRANSFER_BIT, 1, 64}, {VK_QUEUE_GRAPHICS_BIT | compute, 1, 64}};
  vulkan::Hardware hardware;
  auto chosen = [&] {
    hardware.chooseQueue(families);
    return std::pair(hardware.queueFamily, hardware.timestampBits);
  };
  EXPECT_EQ(chosen(), std::pair(1U, 64U));
  families.push_back({compute, 1, 0});
  EXPECT_EQ(chosen(), std::pair(2U, 0U));
  families.push_back({compute, 1, 36});
  EXPECT_EQ(chosen(), std::pair(3U, 36U));
}

TEST(VulkanShader, SubnormalsAreKeptOrListedAsADeparture) {
  vulkan::Hardware hardware;
  hardware.properties12.shaderSignedZeroInfNanPreserveFloat32 = VK_TRUE;
  hardware.properties12.shaderRoundingModeRTEFloat32 = VK_TRUE;
  Module module = moduleFor("halve");
  EXPECT_LT(fitShader(module, hardware).words.size() * 4, module.code.size());
  EXPECT_THAT(hardware.describe().departures,
              ElementsAre("flushed-subnormals"));
  hardware.properties12.shaderDenormPreserveFloat32 = VK_TRUE;
  EXPECT_EQ(fitShader(module, hardware).words.size() * 4, module.code.size());
  EXPECT_THAT(hardware.describe().departures, testing::IsEmpty());
}

TEST(VulkanShader, ForeignCodeIsRefused) {
  Module module = moduleFor("churn");
  auto fit = [&] { vulkan::fitShader(module, {}); };
  module.code.resize(24);
  EXPECT_THAT(fit, refuses("vulkan-module-damaged"));
  module.fields["spirv.convention"] = "2";
  EXPECT_THAT(fit, refuses("vulkan-convention-unknown", "'2'"));
}

} // namespace
} // namespace jtg::test
