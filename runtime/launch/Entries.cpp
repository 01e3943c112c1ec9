// Which entry point runs a launch, and in what groups.

#include "runtime/backends/common/DeviceLimits.h"
#include "runtime/launch/PreparedLaunch.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <utility>

namespace jtg {
namespace detail {

static bool isCoarsened(const Entry &entry) {
  return entry.isScheduled() ||
         std::ranges::any_of(entry.axes,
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
        !facts.isEmpty() &&
        evaluator.evaluate(hazard.when, kernel, facts, localSize))
      throw Error(
          {.kind = ErrorKind::Invocation,
           .blocker = "data-race",
           .summary = concat("this launch would race: ", hazard.summary),
           .help = hazard.help});
}

static Error localMemoryTooLarge(std::uint64_t bytes, const DeviceInfo &device,
                                 std::string help = "use another device") {
  return Error({.kind = ErrorKind::Capability,
                .blocker = "local-memory-too-large",
                .summary = concat("the launch needs ", bytes,
                                  " bytes of local memory, but the device has ",
                                  device.localMemoryBytes),
                .help = std::move(help)});
}

void PreparedLaunch::chooseEntry(const Setting *tuned) {
  obstacles.clear();
  isTuned = tuned && tuned->entry < kernel.entries.size() &&
            !tryEntry(tuned->entry, &tuned->groupSize);
  if (!isTuned)
    chooseByDefault();
  adoptEntry();
}

void PreparedLaunch::chooseByDefault() {
  for (std::size_t position = 0; position < kernel.entries.size(); ++position) {
    Obstacle obstacle = tryEntry(position, nullptr, /*heedsAdvice=*/true);
    if (!obstacle)
      return;
    obstacles.push_back(std::move(obstacle));
  }
  // The last entry point has no conditions, so the launch itself is at fault.
  if (obstacles.back().error)
    std::rethrow_exception(obstacles.back().error);
  throw localDoesNotDivide(facts);
}

void PreparedLaunch::adoptEntry() {
  refuseRaces(kernel, facts,
              entry().isScheduled() ? facts.local.value_or(mapping().localSize)
                                    : mapping().localSize,
              hazardGuard);
  staging.planTransfers(kernel, entry().guard, guard, facts);
  listAccesses();
}

PreparedLaunch::Obstacle PreparedLaunch::tryEntry(std::size_t position,
                                                  const Extent *groupSize,
                                                  bool heedsAdvice) {
  const DeviceInfo &device = session.info();
  chosen = position;
  dispatches.assign(entry().countDispatches(), {});
  if (!loaded->module->holds(entry()))
    return {Obstacle::Kind::OtherTarget};
  if (heedsAdvice && position + 1 < kernel.entries.size() &&
      isCoarsened(entry()) && driverVectorizes(kernel, device))
    return {Obstacle::Kind::Vectorized};
  if (entry().isScheduled()) {
    // Its steps count the threads, so they come before the mapping.
    const auto &[x, y, z] = entry().axes;
    if (Obstacle obstacle =
            checkSteps({x.groupSize, y.groupSize, z.groupSize}, heedsAdvice))
      return obstacle;
    if (entry().localBytes > device.localMemoryBytes)
      return {.kind = Obstacle::Kind::Limit,
              .error = std::make_exception_ptr(
                  localMemoryTooLarge(entry().localBytes, device))};
  }
  for (std::size_t i = 0; i < entry().countDispatches(); ++i)
    if (Obstacle obstacle =
            planDispatch(i, i == 0 ? groupSize : nullptr, heedsAdvice))
      return obstacle;
  return allocateScratch();
}

PreparedLaunch::Obstacle PreparedLaunch::checkSteps(const Extent &localSize,
                                                    bool heedsAdvice) {
  if (!guard.evaluate(entry().guard, kernel, facts, localSize))
    return {Obstacle::Kind::Guard, *guard.findFalse(entry().guard.conditions)};
  if (std::optional step = guard.findFalse(entry().advice); step && heedsAdvice)
    return {Obstacle::Kind::Advice, *step};
  return {};
}

PreparedLaunch::Obstacle PreparedLaunch::planDispatch(std::size_t index,
                                                      const Extent *groupSize,
                                                      bool heedsAdvice) {
  const DeviceInfo &device = session.info();
  const Entry &code = entry().dispatchAt(index);
  std::optional<Extent> threads = countThreads(code, facts, guard);
  if (!threads)
    return {Obstacle::Kind::Grid};
  Dispatch &dispatch = dispatches[index] = {&code};
  auto mapWithin = [&](const backend::FunctionLimits &limits) -> Obstacle {
    dispatch.mapping =
        mapGrid(kernel, code, *threads, facts, device, limits, groupSize);
    if (!dispatch.mapping.exact)
      return {Obstacle::Kind::Grid};
    return code.isScheduled()
               ? Obstacle()
               : checkSteps(dispatch.mapping.localSize, heedsAdvice);
  };

  // A function is worth making only if its guard holds.
  std::unique_ptr<backend::Function> &function = functions[&code];
  if (!function) {
    if (Obstacle obstacle = mapWithin({.maxGroupSize = device.maxGroupSize}))
      return obstacle;
    function = loaded->takeFunction(code);
  }
  dispatch.function = function.get();
  backend::FunctionLimits limits = function->limits();
  if (kernel.maxGroupSize != 0)
    limits.maxGroupSize = std::min(limits.maxGroupSize, kernel.maxGroupSize);
  if (Obstacle obstacle = mapWithin(limits))
    return obstacle;
  try {
    checkLimits(dispatch, limits);
  } catch (const Error &) {
    return {.kind = Obstacle::Kind::Limit, .error = std::current_exception()};
  }
  return {};
}

void PreparedLaunch::checkLimits(const Dispatch &dispatch,
                                 const backend::FunctionLimits &limits) const {
  const DeviceInfo &device = session.info();
  if (dispatch.mapping.threadsPerGroup() > limits.maxGroupSize)
    throw groupTooLarge(dispatch.mapping.localSize, limits.maxGroupSize,
                        device);

  std::uint64_t localBytes = limits.staticLocalBytes;
  const Parameter *largest = nullptr;
  std::uint64_t largestBytes = 0;
  for (const Slot &slot : dispatch.code->slots) {
    if (slot.kind != Slot::Kind::Array)
      continue;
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
    throw largest
        ? localMemoryTooLarge(localBytes, device,
                              concat("shorten parameter '", largest->name,
                                     "', which takes ", largestBytes))
        : localMemoryTooLarge(localBytes, device);

  // The optimizer's own barriers come with local memory.
  if (localBytes != 0)
    backend::requireSoundBarriers(device);
}

PreparedLaunch::Obstacle PreparedLaunch::allocateScratch() {
  for (std::size_t i = 0; i < entry().scratch.size(); ++i) {
    std::uint32_t step = entry().scratch[i];
    std::int64_t bytes = guard.valueOf(step);
    if (!guard.hasValue(step) || bytes < 0)
      return {Obstacle::Kind::Grid};
    if (i == scratch.size())
      scratch.emplace_back();
    // A block's capacity is at least 1, and what it was asked for.
    if (scratch[i] &&
        std::cmp_less_equal(bytes, scratch[i]->memory.get_deleter().capacity))
      continue;
    scratch[i].reset();
    try {
      scratch[i] =
          session.make<Allocation>(loaded->session, session.memory.take(bytes));
    } catch (const Error &error) {
      if (!isForLackOfRoom(error))
        throw;
      return {.kind = Obstacle::Kind::Limit, .error = std::current_exception()};
    }
  }
  return {};
}

std::string PreparedLaunch::explain(const Entry &entry,
                                    const Obstacle &obstacle) const {
  std::string start = concat("entry '", entry.name, "' ");
  auto condition = [&] {
    return spellSteps(entry.guard, kernel)[obstacle.step];
  };
  switch (obstacle.kind) {
  case Obstacle::Kind::Vectorized:
    return start + "does not suit a CPU whose driver vectorizes the kernel";
  case Obstacle::Kind::Guard:
    return start + "does not suit this grid and these arguments: it needs " +
           condition();
  case Obstacle::Kind::Advice:
    return start + "is expected to be faster only if " + condition();
  case Obstacle::Kind::Limit:
    try {
      std::rethrow_exception(obstacle.error);
    } catch (const Error &error) {
      return start + "does not suit the device: " + error.details().summary;
    }
  default:
    return start + "cannot cover this grid with the device's groups";
  }
}

std::vector<std::string> PreparedLaunch::listLegalEntries() {
  requirePrepared();
  if (split)
    return {entry().name};
  Setting current{chosen, mapping().groupSize};
  std::vector<std::string> names;
  ready = false;
  for (std::size_t position = 0; position < kernel.entries.size(); ++position)
    if (!tryEntry(position))
      names.push_back(entry().name);
  chooseEntry(&current);
  ready = true;
  return names;
}

void PreparedLaunch::pinEntry(std::string_view name) {
  requirePrepared();
  requireWhole("pin an entry point of");
  Setting current{chosen, mapping().groupSize};
  std::string problem = concat("the module has no entry '", name, "'");
  ready = false;
  for (std::size_t position = 0; position < kernel.entries.size(); ++position) {
    const Entry &named = kernel.entries[position];
    if (named.name != name || !loaded->module->holds(named))
      continue;
    if (Obstacle obstacle = tryEntry(position)) {
      problem = explain(named, obstacle);
      continue;
    }
    adoptEntry();
    ready = true;
    return;
  }
  chooseEntry(&current);
  ready = true;
  throw Error({.kind = ErrorKind::Invocation,
               .blocker = "entry-not-legal",
               .summary = std::move(problem),
               .help = "name one of the launch's legal entries"});
}

} // namespace detail

std::vector<std::string> Launch::legalEntries() const {
  auto lock = state->session.lock();
  return state->listLegalEntries();
}

void Launch::pinEntry(std::string_view name) const {
  auto lock = state->session.lock();
  state->pinEntry(name);
}

} // namespace jtg
