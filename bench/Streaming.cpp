#include "bench/Streaming.h"

#include "bench/Kernels.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <future>

namespace jtg::bench {
namespace {

constexpr int samples = 5;

/// The median, after a run to warm up.
double secondsOf(const std::function<void()> &work) {
  std::vector<double> times;
  for (int sample = 0; sample <= samples; ++sample) {
    auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(Seconds(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin() + 1, times.end());
  return times[1 + samples / 2];
}

/// Bytes a second, of one plain copy of pinned memory in the faster direction.
double rateOfLink(const std::string &device, std::size_t length) {
  Context context({.device = device});
  HostBuffer pinned = context.allocateHost<float>(length);
  Buffer buffer = context.allocate<float>(length);
  return static_cast<double>(length * sizeof(float)) /
         std::min(secondsOf([&] { buffer.write(pinned); }),
                  secondsOf([&] { buffer.read(pinned); }));
}

float sampleAt(std::size_t index) { return static_cast<float>(index % 1021); }

/// Runs `y += 2 * x`, so that two arrays go up and one comes down.
class Saxpy {
public:
  Saxpy(const Bundle &bundle, const ContextOptions &options, std::size_t length,
        bool isPinned)
      : context(options) {
    for (std::span<float> *array : {&x, &y})
      *array = isPinned
                   ? pinned.emplace_back(context.allocateHost<float>(length))
                         .values<float>()
                   : ordinary.emplace_back(length);
    for (std::size_t i = 0; i < length; ++i)
      x[i] = sampleAt(i);
    launch = context.load(bundle, "Saxpy.kernel").prepare(length, 2.0F, x, y);
    launch->keepCosts();
  }

  void run() {
    launch->run();
    ++runs;
  }

  void check() const {
    for (std::size_t i = 0; i < y.size(); ++i)
      if (y[i] != 2.0F * static_cast<float>(runs) * sampleAt(i))
        throw std::runtime_error(concat("y[", i, "] is wrong"));
  }

  std::size_t countPieces() const { return launch->countPieces(); }
  RunCosts costs() const { return launch->lastCosts(); }

private:
  Context context;
  std::vector<HostBuffer> pinned;
  std::vector<std::vector<float>> ordinary;
  std::span<float> x;
  std::span<float> y;
  std::optional<Launch> launch;
  int runs = 0;
};

void printRow(const DeviceInfo &device, const char *what, std::size_t pieces,
              const RunCosts &costs, double seconds, double link) {
  auto up = static_cast<double>(costs.uploads.bytes) / seconds;
  auto down = static_cast<double>(costs.readBacks.bytes) / seconds;
  std::printf("| %s | %s | %zu | %.1f | %.1f | %.1f | %.1f | %.0f%% |\n",
              device.id.c_str(), what, pieces, seconds * 1e3, up / 1e9,
              down / 1e9, link / 1e9, 100 * up / link);
}

} // namespace

void printStreaming(const Options &options) {
  std::size_t length = options.small ? 1 << 18 : 1 << 29;
  std::uint64_t budget = 2 * length * sizeof(float) / 4;
  Bundle bundle = Bundle::load(options.folder / "exact.jtgb");
  std::printf("| Device | Launch | Pieces | ms | Up, GB/s | Down, GB/s | "
              "Link, GB/s | Up, of the link |\n|-|-|-:|-:|-:|-:|-:|-:|\n");
  for (const Context &opened : openDevices(options)) {
    const DeviceInfo &device = opened.device();
    double link = rateOfLink(device.id, length / 2);
    auto measure = [&](const char *what, std::uint64_t most, bool isPinned) {
      Saxpy saxpy(bundle, {.device = device.id, .memoryBudget = most}, length,
                  isPinned);
      double seconds = secondsOf([&] { saxpy.run(); });
      saxpy.check();
      printRow(device, what, saxpy.countPieces(), saxpy.costs(), seconds, link);
    };
    measure("whole, pinned", 0, true);
    measure("streamed, pinned", budget, true);
    measure("whole, ordinary", 0, false);
    measure("streamed, ordinary", budget, false);

    constexpr std::size_t queues = 4;
    std::vector<Saxpy> parts;
    parts.reserve(queues);
    for (std::size_t i = 0; i < queues; ++i)
      parts.emplace_back(bundle,
                         ContextOptions{.device = device.id, .ownQueue = true},
                         length / queues / 8, true);
    double seconds = secondsOf([&] {
      std::vector<std::future<void>> threads;
      threads.reserve(queues);
      for (Saxpy &part : parts)
        threads.push_back(std::async(std::launch::async, [&] {
          for (int i = 0; i < 8; ++i)
            part.run();
        }));
      for (std::future<void> &thread : threads)
        thread.get();
    });
    std::ranges::for_each(parts, &Saxpy::check);
    RunCosts costs = parts.front().costs();
    costs.uploads.bytes *= 8 * queues;
    costs.readBacks.bytes *= 8 * queues;
    printRow(device, "32 whole ones on 4 queues, pinned", 1, costs, seconds,
             link);
  }
}

} // namespace jtg::bench
