// Which entry point runs a launch, and in what groups.

#include "runtime/DeviceLimits.h"
#include "runtime/bundle/Text.h"
#include "runtime/core/PreparedLaunch.h"

#include <algorithm>

namespace jtg::detail {

static bool isCoarsened(const Entry &entry) {
  return std::ranges::any_of(entry.axes,
                             [](const Axis &axis) { return axis.items > 1; });
}

static bool areSameArray(const Binding &a, const Binding &b) {
  return !areDisjoint(a, b) && a.start() == b.start();
}

static void refuseRaces(const KernelInfo &kernel, const LaunchFacts &facts,
                        const Extent &localSize, GuardEvaluator &evaluator) {
  for (const Hazard &hazard : kernel.hazards)
    if ((hazard.sameArrays.empty() ||
         areSameArray(facts.bindings[hazard.sameArrays.front()],
                      facts.bindings[hazard.sameArrays.back()])) &&
        std::ranges::count(facts.global, 0U) == 0 &&
        evaluator.evaluate(hazard.when, kernel, facts, localSize))
      throw Error(
          {.kind = ErrorKind::Invocation,
           .blocker = "data-race",
           .summary = concat("this launch would race: ", hazard.summary),
           .help = hazard.help});
}

std::size_t PreparedLaunch::firstToTry() const {
  if (!driverVectorizes(kernel, session.info()))
    return 0;
  return std::find_if_not(kernel.entries.begin(), kernel.entries.end() - 1,
                          isCoarsened) -
         kernel.entries.begin();
}

void PreparedLaunch::chooseEntry(const Setting *tuned) {
  bound = false;
  isTuned = tuned && tuned->entry < kernel.entries.size() &&
            tryEntry(tuned->entry, &tuned->groupSize);
  // The last entry point has no conditions: it is taken, or says why not.
  for (std::size_t next = firstToTry(); !isTuned && !tryEntry(next);)
    ++next;
  refuseRaces(kernel, facts, mapping.localSize, hazardGuard);
  staging.planTransfers(kernel, entry().guard, guard, facts);
}

bool PreparedLaunch::tryEntry(std::size_t position, const Extent *groupSize) {
  chosen = position;
  const DeviceInfo &device = session.info();
  bool isLastResort = !groupSize && chosen + 1 == kernel.entries.size();
  auto mapWithin = [&](const backend::FunctionLimits &limits) {
    mapping = mapGrid(kernel, entry(), facts, device, limits, groupSize);
    if (!mapping.exact && isLastResort)
      throw localDoesNotDivide(facts);
    return mapping.exact &&
           guard.evaluate(entry().guard, kernel, facts, mapping.localSize);
  };

  // A function is worth making only if its guard holds.
  std::unique_ptr<backend::Function> &function = functions[chosen];
  if (!function) {
    if (!mapWithin({.maxGroupSize = device.maxGroupSize}))
      return false;
    function = loaded->takeFunction(chosen);
  }
  backend::FunctionLimits limits = function->limits();
  if (kernel.maxGroupSize != 0)
    limits.maxGroupSize = std::min(limits.maxGroupSize, kernel.maxGroupSize);
  if (!mapWithin(limits))
    return false;
  try {
    checkLimits(limits);
  } catch (const Error &) {
    if (isLastResort)
      throw;
    return false;
  }
  return true;
}

void PreparedLaunch::checkLimits(const backend::FunctionLimits &limits) const {
  const DeviceInfo &device = session.info();
  if (mapping.threadsPerGroup() > limits.maxGroupSize)
    throw groupTooLarge(mapping.localSize, limits.maxGroupSize, device);

  std::uint64_t localBytes = limits.staticLocalBytes;
  const Parameter *largest = nullptr;
  std::uint64_t largestBytes = 0;
  for (const Slot &slot : entry().slots) {
    backend::Argument value = valueOf(slot, {});
    if (value.kind != backend::Argument::Kind::Local)
      continue;
    localBytes += backend::alignUp(value.size);
    if (value.size > largestBytes) {
      largest = &kernel.parameterAt(slot.index);
      largestBytes = value.size;
    }
  }
  if (localBytes > device.localMemoryBytes)
    throw Error(
        {.kind = ErrorKind::Capability,
         .blocker = "local-memory-too-large",
         .summary = concat("the launch needs ", localBytes,
                           " bytes of local memory, but the device has ",
                           device.localMemoryBytes),
         .help = largest ? concat("shorten parameter '", largest->name,
                                  "', which takes ", largestBytes)
                         : "use another device"});

  // The optimizer's own barriers come with local memory.
  if (localBytes != 0)
    backend::requireSoundBarriers(device);
}

} // namespace jtg::detail
