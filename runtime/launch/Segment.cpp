#include "runtime/launch/Segment.h"

namespace jtg::detail {

Segment::~Segment() {
  replay.reset();
  for (Launched &launch : launches)
    launch.kernel->giveBack(*launch.entry, std::move(launch.function));
}

void Segment::addLaunch(std::shared_ptr<LoadedKernel> kernel,
                        const Entry &entry, const backend::Dispatch &dispatch) {
  std::unique_ptr<backend::Function> function = kernel->takeFunction(entry);
  function->bind(dispatch);
  kernel->saveBinary();
  steps.emplace_back([bound = function.get()] { bound->submit(); });
  launches.push_back({std::move(kernel), &entry, std::move(function)});
}

void Segment::seal(backend::Device &device) {
  allSteps = [this] {
    for (const std::function<void()> &step : steps)
      step();
  };
  replay = device.record(allSteps);
}

std::size_t Segment::submit() const {
  replay->submit();
  return launches.size();
}

} // namespace jtg::detail
