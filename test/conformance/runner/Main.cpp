// Registers every case once for each back end. docs/testing.md is the manual.

#include "bench/Nvcc.h"
#include "test/conformance/runner/Checks.h"

#include <CLI/CLI.hpp>
#include <gtest/gtest.h>

#include <deque>
#include <iostream>

using namespace jtg;
using namespace jtg::conformance;

namespace {

/// The exit status that tells CTest that nothing ran.
constexpr int skippedStatus = 77;

class FunctionTest : public testing::Test {
public:
  explicit FunctionTest(std::function<void()> body) : body(std::move(body)) {}
  void TestBody() override { body(); }

private:
  std::function<void()> body;
};

void addTest(const std::string &suite, const std::string &name,
             const std::function<void()> &body) {
  testing::RegisterTest(
      suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
      [body]() -> testing::Test * { return new FunctionTest(body); });
}

/// The kernel with one module: what nvcc makes of its CUDA C.
Bundle rebuildWithNvcc(KernelInfo kernel, const DeviceInfo &device) {
  auto source =
      std::ranges::find(kernel.modules, ModuleFormat::CudaC, &Module::format);
  if (source == kernel.modules.end())
    throw std::runtime_error("the bundle holds no CUDA C");
  // The source must stay exact under nvcc's default, which is to fuse.
  Module built = bench::compileWithNvcc(source->code, device, "-fmad=true");
  built.target = source->target;
  kernel.modules = {std::move(built)};
  return Bundle({.compiler = JTG_VERSION, .kernels = {std::move(kernel)}});
}

/// The tests of one back end. They share a context, which also shows that a
/// fault leaves it usable.
class BackendTests {
public:
  BackendTests(const Suite &suite, std::string backend, bool expected,
               bool throughNvcc, unsigned devices)
      : suite(suite), backend(std::move(backend)), expected(expected),
        throughNvcc(throughNvcc), devices(devices) {}

  void add() {
    for (bool optimized : {true, false}) {
      std::string prefix = backend + (optimized ? "/O2/" : "/O0/");
      for (const KernelRecord &kernel : suite.kernels)
        if (optimized || kernel.extent == Extent::BothLevels)
          addKernel(prefix + kernel.group, kernel.className, kernel.method,
                    optimized,
                    [this, &kernel, optimized](const Kernel &loaded) {
                      checkLaunches(loaded, kernel, optimized);
                    });
    }
    for (const auto &[method, functions] : suite.functions)
      addKernel(backend + "/O2/accuracy", "Accuracy", method, true,
                [this, &functions](const Kernel &loaded) {
                  checkAccuracy(*context, loaded, functions);
                });
  }

  void printCounts() const {
    for (const auto &[optimized, entries] : counts)
      for (const auto &[entry, count] : entries)
        std::cout << count.launches << " launches ran on " << backend
                  << (optimized ? "/O2/" : "/O0/") << entry << ", and "
                  << count.faults << " of them faulted\n";
  }

private:
  void addKernel(const std::string &group, const std::string &className,
                 const std::string &method, bool optimized,
                 const std::function<void(const Kernel &)> &check) {
    addTest(group, className + "_" + method, [=, this] {
      open();
      if (!context) {
        ASSERT_FALSE(expected) << absence << "\nInstall its driver, or leave "
                               << backend << " out of --expect";
        GTEST_SKIP() << absence;
      }
      if (const char *set = std::getenv("JTG_CPU_ISA");
          set && backend == "cpu" && context->device().version != set)
        GTEST_SKIP() << "the processor lacks " << set;
      Bundle bundle = suite.bundle(className, optimized);
      for (const std::string &feature : bundle.kernel(method).requiredFeatures)
        if (std::ranges::count(context->device().features, feature) == 0)
          GTEST_SKIP() << context->device().name << " lacks " << feature;
      if (throughNvcc && optimized)
        bundle = rebuildWithNvcc(bundle.kernel(method), context->device());
      try {
        check(context->load(bundle, method));
      } catch (const Error &error) {
        // It is not among the features, since other back ends always have it.
        if (error.details().summary.ends_with("a fence that other groups see"))
          GTEST_SKIP() << error.details().summary;
        throw;
      }
    });
  }

  /// Only a back end whose tests are selected has its driver loaded.
  void open() {
    if (context || !absence.empty())
      return;
    BackendInfo info = discoverBackends(backend).at(0);
    if (info.devices.empty()) {
      absence = backend + " has no device: " + info.unavailableReason;
      return;
    }
    ContextOptions options{
        .backend = backend,
        .print = [this](std::string_view text) { printed += text; }};
    if (devices > 1)
      options.otherDevices.assign(devices - 1, Context(options).device().id);
    const DeviceInfo &device = context.emplace(options).device();
    std::cout << device.id << " is " << device.name << ", driver "
              << device.driverVersion << ", departures "
              << testing::PrintToString(device.departures) << '\n';
  }

  void checkLaunches(const Kernel &loaded, const KernelRecord &kernel,
                     bool optimized) {
    constexpr std::string_view excuse = "the device lists flushed-subnormals";
    Subject subject{.context = *context,
                    .kernel = loaded,
                    .optimized = optimized,
                    .extent = kernel.extent,
                    .target =
                        backend == "cpu" || (backend == "cuda" && !throughNvcc)
                            ? backend
                            : "portable",
                    .printed = printed,
                    .counts = counts[optimized]};
    bool anyRan = false;
    for (const LaunchRecord &launch : kernel.launches) {
      if (launch.subnormals && flushesSubnormals(context->device())) {
        std::cout << "skipped a launch: " << excuse << '\n';
        continue;
      }
      (devices > 1 ? checkLaunchInPieces : checkLaunch)(subject, launch);
      anyRan = true;
    }
    if (!anyRan)
      GTEST_SKIP() << excuse;
  }

  const Suite &suite;
  std::string backend;
  bool expected;
  bool throughNvcc;
  /// How often its device is opened, to share each launch.
  unsigned devices;
  std::optional<Context> context;
  std::string absence;
  std::string printed;
  std::map<bool, std::map<std::string, EntryCount>> counts;
};

} // namespace

int main(int argc, char **argv) try {
  testing::InitGoogleTest(&argc, argv);
  const std::vector<std::string> backends{"cpu", "cuda", "opencl", "vulkan"};
  std::vector<std::string> expected{"cpu", "opencl", "vulkan"};
  CLI::App app("Checks each back end against the JVM's recorded answers");
  app.add_option("--expect", expected, "The back ends that must be present")
      ->delimiter(',')
      ->check(CLI::IsMember(backends))
      ->capture_default_str();
  auto program = std::filesystem::read_symlink("/proc/self/exe");
  auto folder = program.parent_path() / "../share/jtg/conformance";
  app.add_option("--suite", folder, "The folder of recorded answers");
  bool throughNvcc = false;
  app.add_flag("--through-nvcc", throughNvcc,
               "In cuda/O2, run the emitted CUDA C rather than the PTX");
  unsigned devices = 1;
  app.add_option("--devices", devices,
                 "Split each launch over so many openings of the device")
      ->check(CLI::Range(1, 16));
  bool countEntries = false;
  app.add_flag("--count-entries", countEntries,
               "Print how many launches ran through each entry point");
  CLI11_PARSE(app, argc, argv);

  Suite suite(folder);
  std::deque<BackendTests> tests;
  for (const std::string &backend : backends)
    tests
        .emplace_back(suite, backend,
                      std::ranges::count(expected, backend) != 0,
                      throughNvcc && backend == "cuda", devices)
        .add();
  bool failed = RUN_ALL_TESTS() != 0;
  if (countEntries)
    std::ranges::for_each(tests, &BackendTests::printCounts);
  if (failed)
    return 1;
  const auto &all = *testing::UnitTest::GetInstance();
  bool onlySkips =
      all.skipped_test_count() > 0 && all.successful_test_count() == 0;
  return onlySkips ? skippedStatus : 0;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
