#include "runtime/core/PreparedLaunch.h"

#include "runtime/bundle/Text.h"
#include "runtime/core/Script.h"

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
      kernel(loaded->info), buffers(kernel.countAll()),
      functions(kernel.entries.size()) {
  facts.bindings.resize(kernel.countAll());
  accesses.reserve(kernel.countAll());
}

PreparedLaunch::~PreparedLaunch() {
  auto lock = session.lock();
  for (std::size_t i = 0; i < functions.size(); ++i)
    loaded->giveBack(i, std::move(functions[i]));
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
        staging.place(session.memory, facts.bindings);
        chooseEntry(loaded->tuning.find(facts.global));
        listAccesses();
      },
      [&](Receipt &receipt) {
        Fields &fields = receipt.fields;
        fields["runtime.kernel.entry"] = entry().name;
        fields["runtime.work.globalShape"] = shapeOf(facts.global);
        fields["runtime.backend.prepare.groupSize"] =
            shapeOf(mapping.groupSize);
        fields["runtime.backend.prepare.groupCount"] =
            shapeOf(mapping.groupCount);
        fields["runtime.backend.prepare.tuned"] = isTuned ? "true" : "false";
        for (std::size_t i = 0; !isTuned && i < chosen; ++i)
          receipt.diagnostics.push_back(concat(
              "entry '", kernel.entries[i].name, "' does not suit ",
              i < firstToTry() ? "a CPU whose driver vectorizes the kernel"
                               : "this grid and these arguments"));
      });
  ready = true;
}

void PreparedLaunch::listAccesses() {
  accesses.clear();
  if (std::ranges::count(facts.global, 0) != 0)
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
void PreparedLaunch::forEachPart(const Visit &visit) const {
  const Extent &count = mapping.groupCount;
  const Extent &step = session.info().maxGroupCount;
  for (std::uint64_t z = 0; z < count[2]; z += step[2])
    for (std::uint64_t y = 0; y < count[1]; y += step[1])
      for (std::uint64_t x = 0; x < count[0]; x += step[0])
        visit(Extent{static_cast<std::uint32_t>(x),
                     static_cast<std::uint32_t>(y),
                     static_cast<std::uint32_t>(z)});
}

backend::Dispatch PreparedLaunch::dispatchOf(const Extent &groupOffset) {
  slotValues.clear();
  for (const Slot &slot : entry().slots)
    slotValues.push_back(valueOf(slot, groupOffset));
  backend::Dispatch dispatch{slotValues, mapping.groupSize};
  for (std::size_t a = 0; a < 3; ++a)
    dispatch.groupCount[a] = std::min(mapping.groupCount[a] - groupOffset[a],
                                      session.info().maxGroupCount[a]);
  return dispatch;
}

void PreparedLaunch::bindPart(const Extent &groupOffset) {
  bound = false;
  functions[chosen]->bind(dispatchOf(groupOffset));
  // Vulkan compiles for each group size.
  loaded->saveBinary();
  bound = groupOffset == Extent{};
}

void PreparedLaunch::requireReady(bool hostArraysAllowed) const {
  if (!ready)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "launch-not-prepared",
                 .summary = "the launch's last rebind failed",
                 .help = "rebind it with valid arguments"});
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

void PreparedLaunch::bind(bool hostArraysAllowed) {
  auto work = [&] {
    requireReady(hostArraysAllowed);
    session.markBusy();
    for (const Staging::Transfer &upload : staging.uploads)
      session.transfers.upload(*upload.memory, upload.offset, upload.host);
    uploadImages();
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
    session.beginCommand();
    session.watch(loaded->watches[chosen], accesses);
    ++session.invocationCount;
    forEachPart([&](const Extent &groupOffset) {
      if (parts++ > 0)
        bindPart(groupOffset);
      functions[chosen]->submit();
    });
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
      session.transfers.download(*download.memory, download.offset,
                                 download.host);
      session.markIdle();
    }
    session.wait();
    downloadImages();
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

void PreparedLaunch::recordIn(Script &script) {
  requireReady(/*hostArraysAllowed=*/false);
  for (const std::shared_ptr<Allocation> &buffer : buffers)
    script.keep(buffer);
  if (std::ranges::count(mapping.groupCount, 0) != 0)
    return;
  forEachPart([&](const Extent &groupOffset) {
    script.addLaunch(loaded, chosen, dispatchOf(groupOffset));
  });
  script.addAccesses(&loaded->watches[chosen], accesses);
}

void PreparedLaunch::submit() {
  if (session.recording)
    return recordIn(*session.recording);
  bind(/*hostArraysAllowed=*/false);
  invoke();
}

} // namespace detail

void Launch::run() const {
  auto lock = state->session.lockLive("run a launch");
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
