#include "bench/Overheads.h"

#include "bench/Data.h"
#include "bench/Peer.h"
#include "runtime/backends/cuda/Library.h"

#include <algorithm>
#include <fstream>

#include <unistd.h>

namespace jtg::bench {
namespace {

namespace cuda = backend::cuda;
using Work = std::function<void()>;

/// One row: the median time of a call of each. They alternate, so that both
/// meet the same machine.
void compare(
    const char *what, int calls, const Work &ours, const Work &raw,
    const Work &finish = [] {}) {
  constexpr std::size_t samples = 11;
  std::array<std::vector<double>, 2> times;
  for (std::size_t sample = 0; sample < 2 * (samples + 1); ++sample) {
    const Work &work = sample % 2 == 0 ? ours : raw;
    auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call)
      work();
    finish();
    if (sample >= 2)
      times[sample % 2].push_back(
          Seconds(std::chrono::steady_clock::now() - start).count() / calls);
  }
  for (std::vector<double> &some : times)
    std::ranges::sort(some);
  double mine = times[0][samples / 2];
  double theirs = times[1][samples / 2];
  std::printf("| %s | %.2f | %.2f | %.2f |\n", what, mine * 1e6, theirs * 1e6,
              theirs / mine);
}

void require(bool isRight, const char *what) {
  if (!isRight)
    throw std::runtime_error(concat(what, " gave a wrong result"));
}

long residentKibibytes() {
  long size = 0;
  long resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * sysconf(_SC_PAGESIZE) / 1024;
}

class Overheads {
public:
  explicit Overheads(const std::filesystem::path &folder)
      : transform(context.load(Bundle::load(folder / "exact.jtgb"),
                               "Transform.kernel")) {
    backend::SharedLibrary driver(platform::cudaLibrary.file,
                                  platform::cudaLibrary.help);
    driver.require(uploadRaw, "cuMemcpyHtoD_v2");
    driver.require(downloadRaw, "cuMemcpyDtoH_v2");
    Module peer =
        buildPeer(folder / "Transform", context.device(), /*fastMath=*/false);
    cuda::Handle module = nullptr;
    check(
        api.cuModuleLoadDataEx(&module, peer.code.data(), 0, nullptr, nullptr));
    check(api.cuModuleGetFunction(&function, module, "peer"));
  }

  void launches() {
    constexpr int calls = 2000;
    constexpr int recorded = 100;
    Launch launch = transform.prepare({}, input, output);
    compare(
        "A queued launch", calls, [&] { launch.submit(); },
        [&] { launchRaw(); }, [&] { waitRaw(); });
    compare(
        "A launch and a wait", calls, [&] { launch.run(); },
        [&] {
          launchRaw();
          waitRaw();
        });
    Recording recording = context.record([&] {
      for (int i = 0; i < recorded; ++i)
        launch.submit();
    });
    compare(
        "100 launches, recorded in jtg", calls / recorded,
        [&] { recording.submit(); },
        [&] {
          for (int i = 0; i < recorded; ++i)
            launchRaw();
        },
        [&] { waitRaw(); });
  }

  void roundTrip() {
    Array from = RandomArray{ScalarType::Float, items}.draw();
    Array ours = RandomArray{ScalarType::Float, items}.draw();
    Array theirs = RandomArray{ScalarType::Float, items}.draw();
    Launch launch = transform.prepare({}, from.view(), ours.view());
    compare(
        "4 KiB up, a launch, 4 KiB down", 1000, [&] { launch.run(); },
        [&] {
          check(uploadRaw(addresses[0], from.bytes.data(), from.bytes.size()));
          launchRaw();
          check(downloadRaw(theirs.bytes.data(), addresses[1],
                            theirs.bytes.size()));
        });
    for (std::size_t i = 0; i < items; ++i)
      require(std::abs(ours.at<float>(i) - theirs.at<float>(i)) < 1e-6,
              "the round trip");
  }

  void largeCopies() {
    constexpr std::size_t bytes = 1 << 30;
    Array from = randomBytes(bytes);
    Array to{from.type, std::vector<std::byte>(bytes)};
    HostBuffer pinned = context.allocateHost(from.type, bytes);
    Buffer buffer = context.upload(from.view());
    buffer.read(to.view());
    require(to.bytes == from.bytes, "a copy");
    cuda::Address address = buffer.deviceAddress();
    auto upRaw = [&] { check(uploadRaw(address, from.bytes.data(), bytes)); };
    auto wait = [&] { waitRaw(); };
    compare("1 GiB up", 1, [&] { buffer.write(from.view()); }, upRaw, wait);
    compare(
        "1 GiB down", 1, [&] { buffer.read(to.view()); },
        [&] { check(downloadRaw(to.bytes.data(), address, bytes)); });
    compare(
        "1 GiB up, pinned in jtg", 1, [&] { buffer.write(pinned); }, upRaw,
        wait);
  }

  void growth() {
    Launch launch = transform.prepare({}, input, output);
    long before = residentKibibytes();
    for (int i = 0; i < 1000000; ++i)
      launch.submit();
    context.wait();
    std::printf("\nA million launches grew the process by %ld KiB.\n",
                residentKibibytes() - before);
  }

private:
  void check(cuda::Result result) const { api.check(result, "run the peer"); }
  void waitRaw() const { check(api.cuStreamSynchronize(nullptr)); }
  void launchRaw() {
    constexpr unsigned group = 256;
    check(api.cuLaunchKernel(function, items / group, 1, 1, group, 1, 1, 0,
                             nullptr, arguments.data(), nullptr));
  }

  static constexpr std::size_t items = 1024;
  // The raw calls use the primary context, which this makes current.
  Context context{{.backend = "cuda"}};
  Kernel transform;
  Buffer input = context.allocate<float>(items);
  Buffer output = context.allocate<float>(items);

  cuda::Library api;
  cuda::Result (*uploadRaw)(cuda::Address, const void *, std::size_t) = nullptr;
  cuda::Result (*downloadRaw)(void *, cuda::Address, std::size_t) = nullptr;
  cuda::Handle function = nullptr;
  std::array<cuda::Address, 2> addresses{input.deviceAddress(),
                                         output.deviceAddress()};
  int itemCount = items;
  std::array<void *, 3> arguments{addresses.data(), &addresses[1], &itemCount};
};

} // namespace

void printOverheads(const std::filesystem::path &folder) {
  Overheads overheads(folder);
  std::printf("| Work | jtg, us | Driver, us | Ratio |\n|-|-:|-:|-:|\n");
  overheads.launches();
  overheads.roundTrip();
  overheads.largeCopies();
  overheads.growth();
}

} // namespace jtg::bench
