// The kernels that a run times, in each of their forms.

#ifndef JTG_BENCH_SUITE_H
#define JTG_BENCH_SUITE_H

#include "bench/Workloads.h"

namespace jtg::bench {

struct Options {
  Scale scaleOn(const Context &context) const;
  /// Those with peers come first.
  std::vector<std::string> chosenBackends() const;

  std::vector<std::string> kernels;
  std::vector<std::string> backends;
  bool small = false;
  bool fastMath = false;
  /// The processes that compile ahead for each back end.
  unsigned jobs = 0;
  std::vector<std::filesystem::path> rivals;
  std::filesystem::path folder;
};

/// Thrown for a kernel on the command line that the suite lacks.
struct UnknownKernel : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Suite {
  /// Reads the files, but opens no device.
  explicit Suite(const Options &options);

  /// The workload's peer. Vulkan has none.
  std::optional<Bundle> peerOf(const Workload &workload,
                               const DeviceInfo &device) const;
  /// The same kernels with `@GPUUnchecked`, if they are timed on `device`.
  const Bundle *uncheckedOn(const DeviceInfo &device) const;

  const Options &options;
  Bundle own;
  std::optional<Bundle> unchecked;
  /// From `--compare`, in its order.
  std::vector<Bundle> rivals;
  std::vector<Workload> workloads;
};

} // namespace jtg::bench

#endif // JTG_BENCH_SUITE_H
