#include "runtime/launch/PreparedLaunch.h"

#include "runtime/launch/Segment.h"
#include "runtime/launch/SplitLaunch.h"
#include "runtime/memory/InPlace.h"
#include "runtime/support/Override.h"
#include "runtime/support/Text.h"

#include <algorithm>

namespace jtg::detail {

/// For a GPU whose driver does not count them.
constexpr std::uint32_t usualGpuUnits = 32;

static void describe(std::span<const Staging::Transfer> transfers,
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
      kernel(loaded->info), buffers(kernel.countAll()),
      staging(session.device().sharesHostMemory()) {
  const DeviceInfo &device = session.info();
  facts.isGpu = device.deviceClass != DeviceClass::Cpu;
  facts.computeUnits = device.computeUnits != 0 ? device.computeUnits
                       : facts.isGpu            ? usualGpuUnits
                                                : 1;
  obstacles.reserve(kernel.entries.size());
  facts.bindings.resize(kernel.countAll());
  accesses.reserve(kernel.countAll());
}

PreparedLaunch::~PreparedLaunch() {
  auto lock = session.lockToDestroy();
  for (auto &[code, function] : functions)
    loaded->giveBack(*code, std::move(function));
  split.reset();
  staging = Staging();
}

void PreparedLaunch::prepare(const Grid &grid,
                             std::span<const Argument> arguments) {
  ready = false;
  session.memory.allocations = {};
  session.journal.run(
      Stage::Prepare, &kernel,
      [&] {
        takeArguments(arguments);
        resolveGrid(grid, kernel, session.info(), facts);
        placeOrSplit(grid, arguments);
        if (!split)
          chooseEntry(loaded->tuning.find(facts.global));
      },
      [&](Receipt &receipt) {
        Fields &fields = receipt.fields;
        fields["runtime.kernel.entry"] = entry().name;
        fields["runtime.work.globalShape"] = shapeOf(facts.global);
        fields["runtime.backend.prepare.groupSize"] =
            shapeOf(mapping().groupSize);
        fields["runtime.backend.prepare.groupCount"] =
            shapeOf(mapping().groupCount);
        fields["runtime.backend.prepare.tuned"] = isTuned ? "true" : "false";
        if (split)
          split->describePlan(fields);
        for (std::size_t i = 0; i < obstacles.size(); ++i)
          if (obstacles[i].kind != Obstacle::Kind::OtherTarget)
            receipt.diagnostics.push_back(
                explain(kernel.entries[i], obstacles[i]));
      });
  allocations = session.memory.allocations;
  ready = true;
}

void PreparedLaunch::listAccesses() {
  accesses.clear();
  if (facts.isEmpty())
    return;
  for (std::uint32_t i = 0; i < buffers.size(); ++i) {
    const Parameter &parameter = kernel.parameterAt(i);
    const Binding &binding = facts.bindings[i];
    if (!buffers[i] ||
        (parameter.image ? images.at(i).host.has_value() : binding.bytes == 0))
      continue;
    accesses.push_back(
        {.memory = binding.memory,
         .begin = binding.offset,
         .end = parameter.image ? SIZE_MAX : binding.offset + binding.bytes,
         .reads = parameter.read,
         .writes = parameter.written,
         .replaces = guard.overwrites(entry().guard, i)});
  }
}

template <typename Visit>
void PreparedLaunch::forEachPart(const Dispatch &dispatch,
                                 const Visit &visit) const {
  const Extent &count = dispatch.mapping.groupCount;
  const Extent &step = session.info().maxGroupCount;
  const Extent &first = dispatch.firstGroup;
  for (std::uint64_t z = first[2]; z < count[2]; z += step[2])
    for (std::uint64_t y = first[1]; y < count[1]; y += step[1])
      for (std::uint64_t x = first[0]; x < count[0]; x += step[0])
        visit(Extent{static_cast<std::uint32_t>(x),
                     static_cast<std::uint32_t>(y),
                     static_cast<std::uint32_t>(z)});
}

backend::Dispatch PreparedLaunch::partOf(const Dispatch &dispatch,
                                         const Extent &groupOffset) {
  slotValues.clear();
  for (const Slot &slot : dispatch.code->slots)
    slotValues.push_back(valueOf(slot, groupOffset));
  const Mapping &whole = dispatch.mapping;
  backend::Dispatch part{slotValues, whole.groupSize};
  for (std::size_t a = 0; a < 3; ++a)
    part.groupCount[a] = std::min(whole.groupCount[a] - groupOffset[a],
                                  session.info().maxGroupCount[a]);
  return part;
}

void PreparedLaunch::bindPart(Dispatch &dispatch, const Extent &groupOffset) {
  dispatch.bound = false;
  dispatch.function->bind(partOf(dispatch, groupOffset));
  // Vulkan compiles for each group size.
  loaded->saveBinary();
  dispatch.bound = groupOffset == Extent{};
}

void PreparedLaunch::requirePrepared() const {
  if (!ready)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "launch-not-prepared",
                 .summary = "the launch's last rebind failed",
                 .help = "rebind it with valid arguments"});
}

void PreparedLaunch::requireReady(bool hostArraysAllowed) const {
  requirePrepared();
  requireImagesReady(hostArraysAllowed);
  if (!hostArraysAllowed && staging.anyParameter())
    throw Error(
        {.kind = ErrorKind::Invocation,
         .blocker = "submit-needs-buffers",
         .summary = concat("parameter '",
                           kernel.parameterAt(*staging.anyParameter()).name,
                           "' is a host array, which submit cannot take"),
         .help = "pass a Buffer, or call run"});
}

bool PreparedLaunch::borrowsArrays() const {
  return staging.sharesHostMemory && staging.anyParameter();
}

void PreparedLaunch::uploadArrays(HostArrays use) {
  runsDry = false;
  if (!borrowsArrays()) {
    session.markBusy();
    for (const Staging::Transfer &upload : staging.uploads())
      session.transfers.upload(*upload.memory, upload.offset, upload.host);
    return;
  }
  // The run also fails if an earlier launch has.
  session.settle();
  bool mustCopy = use == HostArrays::Kept || !session.faults.isClear();
  bool mayFault = !entry().faultSites.empty();
  runsDry = !mustCopy && mayFault && dispatches.front().function->hasDryRun() &&
            staging.writesMuch();
  staging.setCopying(mustCopy || (mayFault && !runsDry), session.memory);
  if (staging.uploads().empty())
    return;
  ArraysInUse arrays(staging, owner);
  for (const auto &[memory, offset, host, original] : staging.uploads())
    session.device().copy(*memory, offset, *original, offset, host.size());
}

void PreparedLaunch::downloadArrays() {
  if (!borrowsArrays()) {
    for (const Staging::Transfer &download : staging.downloads()) {
      session.transfers.download(*download.memory, download.offset,
                                 download.host);
      session.markIdle();
    }
  } else if (!staging.downloads().empty()) {
    ArraysInUse arrays(staging, owner);
    for (const auto &[memory, offset, host, original] : staging.downloads())
      session.device().copy(*original, offset, *memory, offset, host.size());
  }
}

void PreparedLaunch::bind(HostArrays use) {
  auto work = [&] {
    requireReady(use != HostArrays::Refused);
    if (use != HostArrays::Refused)
      session.awaitQueue();
    uploadArrays(use);
    session.markBusy();
    uploadImages();
    for (Dispatch &dispatch : dispatches)
      if (!dispatch.bound &&
          std::ranges::count(dispatch.mapping.groupCount, 0) == 0)
        bindPart(dispatch, {});
  };
  session.journal.run(Stage::Bind, &kernel, work, [&](Receipt &receipt) {
    describeBindings(kernel.parameters, receipt.fields);
    describe(staging.uploads(), "runtime.backend.invoke.upload",
             receipt.fields);
  });
}

std::uint64_t PreparedLaunch::submitParts(void (backend::Function::*submit)()) {
  std::uint64_t parts = 0;
  for (Dispatch &dispatch : dispatches)
    forEachPart(dispatch, [&](const Extent &groupOffset) {
      if (groupOffset != Extent{} || !dispatch.bound)
        bindPart(dispatch, groupOffset);
      (dispatch.function->*submit)();
      ++parts;
    });
  return parts;
}

void PreparedLaunch::invoke() {
  std::uint64_t parts = 0;
  auto work = [&] {
    session.beginCommand();
    session.watch(loaded->watches[chosen], accesses);
    ++session.invocationCount;
    std::optional<ArraysInUse> arrays;
    if (borrowsArrays())
      arrays.emplace(staging, owner);
    if (runsDry) {
      submitParts(&backend::Function::submitDryRun);
      FaultRecord record;
      session.device().download(*loaded->watches[chosen].record, 0,
                                std::as_writable_bytes(std::span(&record, 1)));
      if (record.site != 0)
        return;
    }
    parts = submitParts(&backend::Function::submit);
  };
  session.journal.run(Stage::Invoke, &kernel, work, [&](Receipt &receipt) {
    Fields &fields = receipt.fields;
    fields["runtime.kernel.entry"] = entry().name;
    fields["runtime.module.format"] = nameOf(loaded->module->format);
    fields["runtime.work.globalShape"] = shapeOf(facts.global);
    fields["runtime.backend.invoke.dispatch.count"] = concat(parts);
    if (runsDry)
      fields["runtime.backend.invoke.dryRun"] = "true";
    fields["runtime.backend.invocation.count"] =
        concat(session.invocationCount);
  });
}

void PreparedLaunch::readBack(const std::function<void()> &afterWait) {
  auto work = [&] {
    // First, so that a fault leaves the host's arrays as they were.
    session.deliverReports();
    if (afterWait) {
      session.wait();
      afterWait();
    }
    downloadArrays();
    session.wait();
    downloadImages();
  };
  session.journal.run(Stage::Readback, &kernel, work, [&](Receipt &receipt) {
    describe(staging.downloads(), "runtime.backend.invoke.readback",
             receipt.fields);
  });
}

void PreparedLaunch::run(ArrayOwner *arrayOwner) {
  if (arrayOwner && (!staging.sharesHostMemory || split))
    throw Error({.kind = ErrorKind::Capability,
                 .blocker = "host-memory-not-shared",
                 .summary = "this device cannot take arrays that move",
                 .help = "copy them to memory that stays"});
  if (split)
    return runPieces();
  Override lent(owner, arrayOwner);
  if (costs)
    return runTimed();
  bind(HostArrays::Updated);
  invoke();
  readBack();
}

std::unique_ptr<PreparedLaunch> PreparedLaunch::freeze() const {
  requireReady(/*hostArraysAllowed=*/false);
  auto copy = std::make_unique<PreparedLaunch>(loaded);
  copy->facts = facts;
  copy->buffers = buffers;
  copy->images = images;
  copy->scratch = scratch;
  Setting current{chosen, mapping().groupSize};
  copy->chooseEntry(&current);
  copy->ready = true;
  return copy;
}

void PreparedLaunch::adopt(const LaunchFacts &given) {
  facts = given;
  reconsider();
  ready = true;
}

void PreparedLaunch::recordIn(Segment &segment) {
  for (const Dispatch &dispatch : dispatches)
    forEachPart(dispatch, [&](const Extent &groupOffset) {
      segment.addLaunch(loaded, *dispatch.code, partOf(dispatch, groupOffset));
    });
}

void PreparedLaunch::submit() {
  bind(HostArrays::Refused);
  invoke();
}

} // namespace jtg::detail
