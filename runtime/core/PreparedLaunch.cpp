#include "runtime/core/PreparedLaunch.h"

#include "runtime/bundle/Text.h"

#include <algorithm>

namespace jtg {
namespace detail {

static void describe(const std::vector<Staging::Transfer> &transfers,
                     std::string_view prefix, Fields &fields) {
  std::size_t bytes = 0;
  for (const Staging::Transfer &transfer : transfers)
    bytes += transfer.host.size();
  fields[concat(prefix, ".count")] = concat(transfers.size());
  fields[concat(prefix, ".bytes")] = concat(bytes);
}

static void describeBindings(const std::vector<Parameter> &parameters,
                             Fields &fields) {
  auto count = [&](ParameterKind kind) {
    return std::ranges::count(parameters, kind, kindForCaller);
  };
  const std::string prefix = "runtime.invocation.binding.";
  fields[prefix + "argument.count"] = concat(parameters.size());
  fields[prefix + "buffer.count"] =
      concat(count(ParameterKind::Global) + count(ParameterKind::Constant));
  fields[prefix + "local.count"] = concat(count(ParameterKind::Local));
  fields[prefix + "scalar.count"] = concat(count(ParameterKind::Value));
}

PreparedLaunch::PreparedLaunch(std::shared_ptr<LoadedKernel> source)
    : loaded(std::move(source)), session(*loaded->session),
      kernel(loaded->info), buffers(kernel.parameters.size()),
      singles(kernel.parameters.size()), functions(kernel.entries.size()) {
  facts.bindings.resize(kernel.parameters.size());
}

PreparedLaunch::~PreparedLaunch() {
  auto lock = session.lock();
  session.settle();
  functions.clear();
  singles.clear();
  staging = {};
}

void PreparedLaunch::prepare(const Grid &grid,
                             std::span<const Argument> arguments) {
  ready = bound = false;
  session.journal.run(
      Stage::Prepare, &kernel,
      [&] {
        takeArguments(arguments);
        resolveGrid(grid, kernel, session.info(), facts);
        staging.place(session.device(), facts.bindings);
        chooseEntry();
        staging.planTransfers(kernel, entry().guard, guard, facts.bindings);
      },
      [&](Receipt &receipt) {
        Fields &fields = receipt.fields;
        fields["runtime.kernel.entry"] = entry().name;
        fields["runtime.work.globalShape"] = shapeOf(facts.global);
        fields["runtime.backend.prepare.groupSize"] =
            shapeOf(mapping.groupSize);
        fields["runtime.backend.prepare.groupCount"] =
            shapeOf(mapping.groupCount);
        for (std::size_t i = 0; i < chosen; ++i)
          receipt.diagnostics.push_back(
              concat("entry '", kernel.entries[i].name,
                     "' does not suit this grid and these arguments"));
      });
  ready = true;
}

void PreparedLaunch::chooseEntry() {
  // The last entry point has no conditions: it is taken, or says why not.
  chosen = 0;
  while (!tryEntry())
    ++chosen;
}

bool PreparedLaunch::tryEntry() {
  const DeviceInfo &device = session.info();
  bool isLast = chosen + 1 == kernel.entries.size();
  auto mapWithin = [&](std::uint32_t maxGroupSize) {
    mapping = mapGrid(kernel, entry(), facts, device, maxGroupSize);
    if (!mapping.exact && isLast)
      throw localDoesNotDivide(facts);
    return mapping.exact &&
           guard.evaluate(entry().guard, kernel, facts, mapping.localSize);
  };
  if (!mapWithin(device.maxGroupSize))
    return false;

  // Only now is the function worth making; its registers may limit the group.
  std::unique_ptr<backend::Function> &function = functions[chosen];
  if (!function)
    function = loaded->program->instantiate(entry());
  backend::FunctionLimits limits = function->limits();
  if (kernel.maxGroupSize != 0)
    limits.maxGroupSize = std::min(limits.maxGroupSize, kernel.maxGroupSize);
  if (mapping.threadsPerGroup() > limits.maxGroupSize &&
      !mapWithin(limits.maxGroupSize))
    return false;
  try {
    checkLimits(limits);
  } catch (const Error &) {
    if (isLast)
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
      largest = &kernel.parameters[slot.index];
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
}

void PreparedLaunch::bindPart(const Extent &groupOffset) {
  slotValues.clear();
  for (const Slot &slot : entry().slots)
    slotValues.push_back(valueOf(slot, groupOffset));
  backend::Dispatch dispatch{slotValues, mapping.groupSize};
  for (std::size_t a = 0; a < 3; ++a)
    dispatch.groupCount[a] = std::min(mapping.groupCount[a] - groupOffset[a],
                                      session.info().maxGroupCount[a]);
  bound = false;
  functions[chosen]->bind(dispatch);
  bound = groupOffset == Extent{};
}

void PreparedLaunch::bind(bool hostArraysAllowed) {
  auto work = [&] {
    if (!ready)
      throw Error({.kind = ErrorKind::Invocation,
                   .blocker = "launch-not-prepared",
                   .summary = "the launch's last rebind failed",
                   .help = "rebind it with valid arguments"});
    if (!hostArraysAllowed && staging.anyParameter())
      throw Error(
          {.kind = ErrorKind::Invocation,
           .blocker = "submit-needs-buffers",
           .summary = concat("parameter '",
                             kernel.parameters[*staging.anyParameter()].name,
                             "' is a host array, which submit cannot take"),
           .help = "pass a Buffer, or call run"});
    session.markBusy();
    for (const Staging::Transfer &upload : staging.uploads)
      session.device().upload(*upload.memory, upload.offset, upload.host);
    if (!bound && std::ranges::count(mapping.groupCount, 0) == 0)
      bindPart({});
  };
  session.journal.run(Stage::Bind, &kernel, work, [&](Receipt &receipt) {
    describeBindings(kernel.parameters, receipt.fields);
    describe(staging.uploads, "runtime.backend.invoke.upload", receipt.fields);
  });
}

void PreparedLaunch::invoke() {
  std::uint64_t parts = 0;
  auto work = [&] {
    session.watch(loaded->watches[chosen]);
    ++session.invocationCount;
    const Extent &count = mapping.groupCount;
    const Extent &step = session.info().maxGroupCount;
    for (std::uint64_t z = 0; z < count[2]; z += step[2])
      for (std::uint64_t y = 0; y < count[1]; y += step[1])
        for (std::uint64_t x = 0; x < count[0]; x += step[0]) {
          if (parts++ > 0)
            bindPart({static_cast<std::uint32_t>(x),
                      static_cast<std::uint32_t>(y),
                      static_cast<std::uint32_t>(z)});
          functions[chosen]->submit();
        }
  };
  session.journal.run(Stage::Invoke, &kernel, work, [&](Receipt &receipt) {
    Fields &fields = receipt.fields;
    fields["runtime.kernel.entry"] = entry().name;
    fields["runtime.module.format"] = nameOf(loaded->module->format);
    fields["runtime.work.globalShape"] = shapeOf(facts.global);
    fields["runtime.backend.invoke.dispatch.count"] = concat(parts);
    fields["runtime.backend.invocation.count"] =
        concat(session.invocationCount);
  });
}

void PreparedLaunch::readBack() {
  auto work = [&] {
    // First, so that a fault leaves the host's arrays as they were.
    session.deliverReports();
    for (const Staging::Transfer &download : staging.downloads) {
      session.device().download(*download.memory, download.offset,
                                download.host);
      session.markIdle();
    }
    session.wait();
  };
  session.journal.run(Stage::Readback, &kernel, work, [&](Receipt &receipt) {
    describe(staging.downloads, "runtime.backend.invoke.readback",
             receipt.fields);
  });
}

void PreparedLaunch::run() {
  bind(/*hostArraysAllowed=*/true);
  invoke();
  readBack();
}

void PreparedLaunch::submit() {
  bind(/*hostArraysAllowed=*/false);
  invoke();
}

} // namespace detail

void Launch::run() const {
  auto lock = state->session.lock();
  state->run();
}

void Launch::submit() const {
  auto lock = state->session.lock();
  state->submit();
}

void Launch::rebind(const Grid &grid,
                    std::span<const Argument> arguments) const {
  auto lock = state->session.lock();
  state->prepare(grid, arguments);
}

const Entry &Launch::entry() const {
  auto lock = state->session.lock();
  return state->entry();
}

std::array<std::uint32_t, 3> Launch::groupSize() const {
  auto lock = state->session.lock();
  return state->mapping.groupSize;
}

} // namespace jtg
