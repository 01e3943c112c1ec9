#include "bench/Suite.h"

#include "bench/Peer.h"

#include <algorithm>

namespace jtg::bench {

static bool isChosen(const std::vector<std::string> &chosen,
                     std::string_view name) {
  return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
}

Scale Options::scaleOn(const Context &context) const {
  if (small)
    return Scale::Small;
  return context.device().deviceClass == DeviceClass::Cpu ? Scale::Cpu
                                                          : Scale::Gpu;
}

std::vector<std::string> Options::chosenBackends() const {
  std::vector<std::string> chosen{"cuda", "opencl", "vulkan"};
  std::erase_if(chosen, [&](const std::string &backend) {
    return !isChosen(backends, backend);
  });
  return chosen;
}

Suite::Suite(const Options &options)
    : options(options),
      own(Bundle::load(options.folder /
                       (options.fastMath ? "fast-math.jtgb" : "exact.jtgb"))),
      workloads(readWorkloads(options.folder / "workloads.json", own)) {
  if (!options.fastMath && !options.small)
    unchecked = Bundle::load(options.folder / "unchecked.jtgb");
  for (const std::filesystem::path &rival : options.rivals)
    rivals.push_back(Bundle::load(rival));

  for (const std::string &name : options.kernels)
    if (std::ranges::find(workloads, name, &Workload::name) == workloads.end())
      throw UnknownKernel("there is no kernel '" + name +
                          "'; --list names them");
  std::erase_if(workloads, [&](const Workload &workload) {
    return !isChosen(options.kernels, workload.name);
  });
}

std::optional<Bundle> Suite::peerOf(const Workload &workload,
                                    const DeviceInfo &device) const {
  if (device.backend == "vulkan")
    return std::nullopt;
  return wrapPeer(
      buildPeer(options.folder / workload.name, device, options.fastMath),
      own.kernel(workload.kernelName()), workload.anyProblem().peerSizes);
}

const Bundle *Suite::uncheckedOn(const DeviceInfo &device) const {
  return unchecked && device.backend == "cuda" ? &*unchecked : nullptr;
}

} // namespace jtg::bench
