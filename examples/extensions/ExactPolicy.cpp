// A device policy: it takes only devices whose arithmetic is the JVM's, and
// scores them by their memory.

#include "jtg/Extension.h"

static jtg::DeviceAdvice advise(const jtg::DeviceInfo &device,
                                const jtg::KernelInfo *,
                                const jtg::WorkloadHints &) {
  if (!device.departures.empty())
    return {.reject = true, .reason = "it has " + device.departures.front()};
  int gibibytes = static_cast<int>(device.globalMemoryBytes >> 30);
  return {.score = gibibytes,
          .reason = "a point for each GiB",
          .facts = {{"memoryGiB", std::to_string(gibibytes)}}};
}

JTG_PLUGIN(registry) {
  registry.add(jtg::makeExtension("example.exact", jtg::DevicePolicy{advise}));
}
