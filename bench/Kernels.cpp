#include "bench/Kernels.h"

#include "bench/Cublas.h"
#include "bench/Precompile.h"
#include "bench/Table.h"

#include <algorithm>
#include <future>

namespace jtg::bench {
namespace {

void keepBest(Timing &best, const Timing &timing) {
  if (timing.seconds < best.seconds)
    best = timing;
}

bool hasKernel(const Bundle &bundle, const std::string &name) {
  return std::ranges::count(bundle.manifest().kernels, name,
                            &KernelInfo::qualifiedName) != 0;
}

class Bench {
public:
  explicit Bench(const Suite &suite)
      : suite(suite), options(suite.options), precompiler(suite),
        contexts(openDevices(options)) {
    if (contexts[0].device().backend == "vulkan")
      throw std::runtime_error("Vulkan has no peer to check the results "
                               "against; add CUDA or OpenCL");
    buildPeers();
    loadCublas();
    precompiler.wait();
  }

  void run() {
    double compiling = elapsedSeconds();
    copyBytesPerSecond =
        copyBandwidth(contexts[0], options.small ? 1 << 20 : 1 << 28);
    std::printf("- a copy on %s moves %.0f GB/s\n",
                contexts[0].device().id.c_str(), copyBytesPerSecond / 1e9);
    Table table;
    for (const Workload &workload : suite.workloads) {
      if (options.fastMath && workload.anyProblem().needsExactMath) {
        std::fprintf(stderr,
                     "jtg-bench: %s needs exact math, and is left out\n",
                     workload.name.c_str());
        continue;
      }
      const auto &[round, awkward] = workload.at(options.scaleOn(contexts[0]));
      measure(table, workload, round, /*isRound=*/true);
      measure(table, workload, awkward, /*isRound=*/false);
      loaded.clear();
    }
    table.printMeans();
    std::printf("\nThe run took %.0f s, of which %.0f s came before the first "
                "kernel.\n",
                elapsedSeconds(), compiling);
    if (failures != 0)
      throw std::runtime_error(std::to_string(failures) +
                               " of the measurements failed");
  }

private:
  using Clock = std::chrono::steady_clock;
  /// A row for jtg's own bundle, and then one for each rival.
  using Rows = std::vector<Row>;

  double elapsedSeconds() const {
    return Seconds(Clock::now() - start).count();
  }

  /// All at once, and before anything is timed.
  void buildPeers() {
    for (const Workload &workload : suite.workloads)
      for (const Context &context : contexts)
        peers[{&workload, &context}] =
            std::async(std::launch::async, &Suite::peerOf, &suite,
                       std::cref(workload), context.device());
    for (auto &peer : std::views::values(peers))
      peer.get();
  }

  void loadCublas() {
    if (contexts[0].device().backend != "cuda" || options.small ||
        std::ranges::none_of(suite.workloads, [](const Workload &workload) {
          return workload.anyProblem().product.has_value();
        }))
      return;
    try {
      cublas.emplace(contexts[0]);
    } catch (const Error &error) {
      std::printf("- products have no limit: %s\n", error.what());
    }
  }

  /// Reports a failure, and goes on.
  void attempt(const Row &row, const std::function<void()> &work) try {
    work();
  } catch (const std::exception &error) {
    ++failures;
    std::fprintf(stderr, "jtg-bench: error: %s at %s on %s: %s\n",
                 row.kernel.c_str(), row.size.c_str(), row.backend.c_str(),
                 error.what());
  }

  void measure(Table &table, const Workload &workload,
               std::span<const Problem> problems, bool isRound) {
    const Problem &first = problems.front();
    Row row{.kernel = workload.name,
            .size = first.size,
            .backend = "cuda",
            .isRound = isRound,
            .limitSeconds = first.bytesMoved / copyBytesPerSecond};
    if (cublas && first.product)
      attempt(row, [&] { row.limitSeconds = cublas->seconds(*first.product); });

    std::vector<Rows> rows;
    for (const Context &context : contexts) {
      row.backend = context.device().backend;
      rows.emplace_back(1 + suite.rivals.size(), row);
      for (std::size_t n = 0; n < suite.rivals.size(); ++n)
        rows.back()[1 + n].backend += ", " + options.rivals[n].stem().string();
    }
    for (Problem problem : problems) {
      constexpr double fastMathError = 1e-3;
      problem.tolerance.ofLargest += options.fastMath ? fastMathError : 0;
      Trial trial(std::move(problem), answer);
      Timing firstPeer;
      for (std::size_t c = 0; c < contexts.size(); ++c)
        attempt(rows[c][0], [&] {
          improve(rows[c], workload, contexts[c], trial, firstPeer);
        });
    }
    for (const Rows &ofBackend : rows)
      for (const Row &done : ofBackend)
        if (!done.jtg.setting.empty())
          table.add(done);
  }

  /// Keeps, for jtg and for the peer apart, the best time so far.
  void improve(Rows &rows, const Workload &workload, const Context &context,
               Trial &trial, Timing &firstPeer) {
    std::string name = workload.kernelName();
    auto load = [&](const Bundle &bundle) {
      return loaded.emplace_back(context.load(bundle, name));
    };
    // Vulkan has no peer of its own, and stands beside the first back end's.
    Timing peer = firstPeer;
    if (const auto &own = peers.at({&workload, &context}).get())
      peer = trial.timePeer(context, load(*own), suite.own.kernel(name),
                            /*sweeps=*/!options.small);
    if (peer.setting.empty())
      return;
    if (firstPeer.setting.empty())
      firstPeer = peer;

    for (std::size_t n = 0; n < rows.size(); ++n) {
      const Bundle &bundle = n == 0 ? suite.own : suite.rivals[n - 1];
      if (!hasKernel(bundle, name))
        continue;
      keepBest(rows[n].peer, peer);
      keepBest(rows[n].jtg, trial.timeJtg(context, load(bundle)));
    }
    const Bundle *unchecked = suite.uncheckedOn(context.device());
    if (unchecked && rows[0].isRound)
      keepBest(rows[0].unchecked, trial.timeJtg(context, load(*unchecked)));
  }

  const Clock::time_point start = Clock::now();
  const Suite &suite;
  const Options &options;
  Precompiler precompiler;
  const std::vector<Context> contexts;
  std::map<std::pair<const Workload *, const Context *>,
           std::shared_future<std::optional<Bundle>>>
      peers;
  std::optional<Cublas> cublas;
  double copyBytesPerSecond = 0;
  /// Kept through a workload, so that a driver compiles each only once.
  std::vector<Kernel> loaded;
  Answer answer;
  int failures = 0;
};

} // namespace

std::vector<Context> openDevices(const Options &options) {
  std::vector<Context> contexts;
  for (const std::string &backend : options.chosenBackends()) {
    if (options.backends.empty() && listDevices(backend).empty()) {
      std::printf("- %s: no device\n", backend.c_str());
      continue;
    }
    const DeviceInfo &device =
        contexts.emplace_back(ContextOptions{.backend = backend}).device();
    std::printf("- %s: %s, driver %s\n", backend.c_str(), device.name.c_str(),
                device.driverVersion.c_str());
  }
  if (contexts.empty())
    throw std::runtime_error("there is no device; 'jtg devices' says why");
  return contexts;
}

void printKernels(const Suite &suite) { Bench(suite).run(); }

} // namespace jtg::bench
