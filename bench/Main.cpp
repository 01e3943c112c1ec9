// jtg-bench: times jtg's kernels beside the same kernels written by hand, and
// prints a Markdown table. docs/benchmarks.md has the method.

#include "bench/Measure.h"
#include "bench/Peer.h"

#include <CLI/CLI.hpp>

using namespace jtg;
using namespace jtg::bench;

namespace {

struct Options {
  std::vector<std::string> kernels;
  std::vector<std::string> backends;
  bool small = false;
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
        contexts.emplace_back(ContextOptions{backend}).device();
    std::printf("- %s: %s, driver %s\n", backend, device.name.c_str(),
                device.driverVersion.c_str());
  }
  if (contexts.empty())
    throw std::runtime_error("there is no device; 'jtg devices' says why");
  return contexts;
}

void printRow(std::string_view kernel, int size, const DeviceInfo &device,
              const Timing &jtg, const Timing &peer, double shareOfCopy) {
  std::printf("| %s | %d | %s | %.4f | %s | %.4f | %s | %.2f | ",
              std::string(kernel).c_str(), size, device.backend.c_str(),
              jtg.seconds * 1e3, jtg.setting.c_str(), peer.seconds * 1e3,
              peer.setting.c_str(), peer.seconds / jtg.seconds);
  if (shareOfCopy > 0)
    std::printf("%.0f%% ", shareOfCopy * 100);
  std::puts("|");
  std::fflush(stdout);
}

void runWorkload(const Workload &workload, std::span<const Context> contexts,
                 double copyBytesPerSecond, const Options &options) {
  std::filesystem::path stem = options.folder / workload.name;
  Bundle bundle = Bundle::load(stem.string() + ".jtgb");
  std::map<std::string, Module> peers;
  for (const Context &context : contexts)
    if (const DeviceInfo &device = context.device(); device.backend != "vulkan")
      peers[device.id] = buildPeer(stem, device);

  int round = options.small ? workload.smallSize : workload.size;
  for (int size : {round, round - 1}) {
    Trial trial(workload.problem(size), workload.tolerance);
    // Vulkan has no peer of its own, and stands beside the first back end's.
    std::optional<Timing> firstPeer;
    for (const Context &context : contexts) {
      std::optional<Timing> peer = firstPeer;
      if (auto own = peers.find(context.device().id); own != peers.end())
        peer = trial.timePeer(context, own->second, bundle.kernel());
      firstPeer = firstPeer ? firstPeer : peer;
      Timing jtg = trial.timeJtg(context, bundle);
      printRow(workload.name, size, context.device(), jtg, peer.value(),
               trial.bytesMoved() / jtg.seconds / copyBytesPerSecond);
    }
  }
}

void run(const Options &options) {
  std::vector<Context> contexts = openDevices(options);
  double copy = copyBandwidth(contexts[0], options.small ? 1 << 20 : 1 << 28);
  std::printf("- a copy on %s moves %.0f GB/s\n\n",
              contexts[0].device().id.c_str(), copy / 1e9);
  std::puts("| Kernel | Size | Back end | jtg, ms | Entry, group | Peer, ms | "
            "Group | Ratio | Of the copy |\n|-|-:|-|-:|-|-:|-|-:|-:|");
  for (const Workload &workload : allWorkloads())
    if (isChosen(options.kernels, workload.name))
      runWorkload(workload, contexts, copy, options);
}

} // namespace

int main(int argc, char **argv) try {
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
  app.add_option("--folder", options.folder, "Where the bundles and peers are");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  run(options);
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "jtg-bench: error: %s\n", error.what());
  return 1;
}
