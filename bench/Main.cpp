// jtg-bench: times jtg's kernels beside the same kernels written by hand, and
// prints a Markdown table. docs/benchmarks.md has the method.

#include "bench/Cublas.h"
#include "bench/Functions.h"
#include "bench/Measure.h"
#include "bench/Overheads.h"
#include "bench/Peer.h"
#include "bench/Table.h"

#include <CLI/CLI.hpp>

#include <future>

using namespace jtg;
using namespace jtg::bench;

namespace {

struct Options {
  std::vector<std::string> kernels;
  std::vector<std::string> backends;
  bool small = false;
  bool fastMath = false;
  bool runtime = false;
  bool math = false;
  std::vector<std::filesystem::path> rivals;
  std::filesystem::path folder =
      std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() /
      "share/jtg/bench";
};

bool isChosen(const std::vector<std::string> &chosen, std::string_view name) {
  return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
}

/// The best device of each back end, those with peers first.
std::vector<Context> openDevices(const Options &options) {
  std::vector<Context> contexts;
  for (const char *backend : {"cuda", "opencl", "vulkan"}) {
    if (!isChosen(options.backends, backend))
      continue;
    if (options.backends.empty() && listDevices(backend).empty()) {
      std::printf("- %s: no device\n", backend);
      continue;
    }
    const DeviceInfo &device =
        contexts.emplace_back(ContextOptions{.backend = backend}).device();
    std::printf("- %s: %s, driver %s\n", backend, device.name.c_str(),
                device.driverVersion.c_str());
  }
  if (contexts.empty())
    throw std::runtime_error("there is no device; 'jtg devices' says why");
  return contexts;
}

class Bench {
public:
  explicit Bench(const Options &options)
      : options(options), contexts(openDevices(options)) {
    bundles.push_back(Bundle::load(
        options.folder / (options.fastMath ? "fast-math.jtgb" : "exact.jtgb")));
    if (!options.fastMath && !options.small)
      unchecked = Bundle::load(options.folder / "unchecked.jtgb");
    for (const std::filesystem::path &rival : options.rivals)
      bundles.push_back(Bundle::load(rival));
  }

  void run() {
    std::vector<const Workload *> chosen;
    for (const Workload &workload : allWorkloads())
      if (isChosen(options.kernels, workload.name))
        chosen.push_back(&workload);
    buildPeers(chosen);
    double copy = copyBandwidth(contexts[0], options.small ? 1 << 20 : 1 << 28);
    std::printf("- a copy on %s moves %.0f GB/s\n\n",
                contexts[0].device().id.c_str(), copy / 1e9);
    Table table(copy);
    for (const Workload *workload : chosen) {
      bool onCpu = contexts[0].device().deviceClass == DeviceClass::Cpu;
      int round = options.small ? workload->smallSize
                  : onCpu       ? workload->cpuSize
                                : workload->gpuSize;
      for (int size : {round, round - 1})
        for (Row &row : measure(*workload, size, size == round))
          table.add(row);
    }
    table.printMeans();
    for (const Workload *workload : chosen)
      if (workload->name == "MatMulNaive" &&
          contexts[0].device().backend == "cuda" && !options.small)
        printCublas(workload->gpuSize);
  }

private:
  void printCublas(int size) const {
    try {
      std::printf("\ncuBLAS takes %.4f ms for MatMulNaive's product in FP32.\n",
                  cublasSeconds(contexts[0], size) * 1e3);
    } catch (const Error &error) {
      std::printf("\ncuBLAS was not timed: %s\n", error.what());
    }
  }

  /// All at once, and before anything is timed.
  void buildPeers(std::span<const Workload *> workloads) {
    for (const Workload *workload : workloads)
      for (const Context &context : contexts)
        if (context.device().backend != "vulkan")
          peers[{workload, &context}] = std::async(
              std::launch::async, buildPeer, options.folder / workload->name,
              context.device(), options.fastMath);
    for (auto &[key, peer] : peers)
      peer.wait();
  }

  /// A row for each back end and bundle.
  std::vector<Row> measure(const Workload &workload, int size, bool isRound) {
    Problem problem = workload.problem(size);
    std::vector<Row> rows;
    for (const Context &context : contexts)
      for (std::size_t n = 0; n < bundles.size(); ++n)
        rows.push_back(
            {.kernel = workload.name,
             .size = size,
             .backend = context.device().backend +
                        (n ? ", " + options.rivals[n - 1].stem().string() : ""),
             .isRound = isRound,
             .bytesMoved = problem.bytesMoved});
    if (!workload.regroup)
      improve(rows, workload, problem);
    for (int edge : workload.groupEdges) {
      workload.regroup(problem, edge);
      improve(rows, workload, problem);
    }
    return rows;
  }

  /// Keeps, for jtg and for the peer apart, the best time so far.
  void improve(std::span<Row> rows, const Workload &workload,
               Problem &problem) {
    auto keep = [](Timing &best, const Timing &timing) {
      best = timing.seconds < best.seconds ? timing : best;
    };
    constexpr double fastMathError = 1e-3;
    Trial trial(problem,
                {workload.tolerance, options.fastMath ? fastMathError : 0});
    std::string name = std::string(workload.name) + ".kernel";
    const KernelInfo &twin = bundles.front().kernel(name);
    auto row = rows.begin();
    for (const Context &context : contexts) {
      auto load = [&](const Bundle &bundle) {
        return *loaded.insert(loaded.end(), context.load(bundle, name));
      };
      // Vulkan has no peer of its own, and stands beside the first back end's.
      Timing peer = rows.front().peer;
      if (auto own = peers.find({&workload, &context}); own != peers.end()) {
        peer = trial.timePeer(
            context,
            load(wrapPeer(own->second.get(), twin, problem.peersTakeSize)),
            twin);
        if (peer.setting.empty()) {
          row += static_cast<std::ptrdiff_t>(bundles.size());
          continue;
        }
      }
      if (unchecked && row->isRound && &context == &contexts.front())
        keep(row->unchecked, trial.timeJtg(context, load(*unchecked)));
      for (const Bundle &bundle : bundles) {
        keep(row->peer, peer);
        keep(row++->jtg, trial.timeJtg(context, load(bundle)));
      }
    }
  }

  const Options &options;
  const std::vector<Context> contexts;
  /// The first is jtg's own.
  std::vector<Bundle> bundles;
  std::optional<Bundle> unchecked;
  std::map<std::pair<const Workload *, const Context *>,
           std::shared_future<Module>>
      peers;
  /// Kept, so that a driver compiles each only once.
  std::vector<Kernel> loaded;
};

} // namespace

int main(int argc, char **argv) try {
  // What an earlier `jtg tune` remembered must not count as the default.
  setenv("JTG_CACHE", "off", /*replace=*/1);
  Options options;
  std::vector<std::string> names;
  for (const Workload &workload : allWorkloads())
    names.emplace_back(workload.name);

  CLI::App app("Times jtg's kernels beside hand-written CUDA C and OpenCL C");
  app.add_option("kernel", options.kernels,
                 "The kernels to run; all by default")
      ->check(CLI::IsMember(names));
  app.add_option("--backend", options.backends,
                 "A back end to use; by default each that has a device")
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"cuda", "opencl", "vulkan"}));
  app.add_flag("--small", options.small,
               "Use sizes that check the results but are too small to time");
  app.add_flag("--fast-math", options.fastMath,
               "Time fastMath kernels beside nvcc --use_fast_math");
  app.add_flag("--runtime", options.runtime,
               "Time launches and copies beside CUDA's driver, and no kernels");
  app.add_flag("--math", options.math,
               "Time Math's functions beside CUDA's, and no kernels");
  app.add_option("--compare", options.rivals,
                 "Another bundle of the same kernels, to time as well")
      ->allow_extra_args(false);
  app.add_option("--folder", options.folder, "Where the bundles and peers are");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  // Only CUDA's peers have such a mode.
  if (options.fastMath)
    options.backends = {"cuda"};
  if (options.runtime)
    printOverheads(options.folder);
  else if (options.math)
    printFunctions(options.folder, openDevices(options));
  else
    Bench(options).run();
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "jtg-bench: error: %s\n", error.what());
  return 1;
}
