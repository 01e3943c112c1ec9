#include "runtime/session/OpenDevice.h"

#include "runtime/support/Text.h"

namespace jtg::detail {

static void describeDevice(const DeviceInfo &device, Fields &fields) {
  fields["runtime.device.id"] = device.id;
  fields["runtime.device.label"] = device.label();
  fields["runtime.device.vendor"] = device.vendor;
  fields["runtime.device.class"] = nameOf(device.deviceClass);
  fields["runtime.device.driverVersion"] = device.driverVersion;
  fields["runtime.device.departures"] = join(device.departures, ",");
  for (const char *feature :
       {"fp64", "images", "image3d-writes", "int64-atomics"})
    fields[concat("runtime.device.capability.", feature)] = "false";
  for (const std::string &feature : device.features)
    fields["runtime.device.capability." + feature] = "true";
  for (const auto &[key, value] : device.facts)
    fields[concat("runtime.device.", device.backend, ".", key)] = value;
}

static void describeCandidate(const Candidate &candidate,
                              const std::string &prefix, Fields &fields) {
  auto add = [&](const std::string &key, std::string value) {
    if (!value.empty())
      fields[prefix + key] = std::move(value);
  };
  add("device", candidate.device.label());
  add("variant", candidate.variant);
  add("blocker", candidate.blocker);
  add("reason", candidate.reason);
  add("quirks", join(candidate.quirks, ","));
  for (const auto &[key, value] : candidate.facts)
    add("fact." + key, value);
  if (!candidate.blocker.empty())
    return;
  add("score", concat(candidate.score()));
  add("scoreParts", join(candidate.scoreParts, ",", [](const ScorePart &part) {
        return concat(part.source, ":", part.points);
      }));
}

static Fields describe(const Selection &selection, Variants variants) {
  const Candidate *winner = selection.winner();
  Fields fields{
      {"runtime.selection.status", winner ? "selected" : "no-match"},
      {"runtime.selection.ranking",
       selection.rankedByScore ? "score" : "order"},
      {"runtime.selection.candidate.count",
       concat(selection.candidates.size())},
      {"runtime.backend.selection.matched", winner ? "true" : "false"},
      {"runtime.fallback.decision", selection.fallback}};
  for (unsigned i = 0; const Candidate &candidate : selection.candidates)
    describeCandidate(candidate,
                      concat("runtime.selection.candidate.", i++, "."), fields);
  for (unsigned i = 0; const std::string &line : rejectionsOf(selection))
    fields[concat("runtime.selection.rejected.", i++)] = line;
  if (!winner)
    return fields;
  describeDevice(winner->device, fields);
  for (const KernelInfo *kernel : variants) {
    if (kernel->qualifiedName != winner->kernel)
      continue;
    fields["runtime.kernel.name"] = kernel->qualifiedName;
    if (const std::optional<Variant> &variant = kernel->variant) {
      fields["runtime.fallback.group"] = variant->group;
      fields["runtime.fallback.variant"] = variant->id;
      fields["runtime.fallback.note"] = variant->note;
    }
  }
  return fields;
}

/// Records the selection, and throws if it has no winner.
static const Candidate &conclude(const Selection &selection, Variants variants,
                                 const Journal &journal) {
  if (journal.isOn(Stage::Select) || journal.isDumping()) {
    Fields fields = describe(selection, variants);
    // A later choice of a variant leaves the record of the device as it is.
    if (!journal.hasDevice())
      journal.dumpProperties("runtime-device-selection", fields);
    journal.note(std::move(fields), selection.diagnostics);
  }
  for (const std::string &failure : selection.diagnostics)
    journal.warn(failure, failure);
  if (!selection.winner())
    throw noMatchError(selection, variants);
  return *selection.winner();
}

/// The kernel that a receipt or an error names.
static const KernelInfo *soleKernelOf(Variants variants) {
  return variants.size() == 1 ? variants.front() : nullptr;
}

const KernelInfo &OpenDevice::chooseVariant(Variants variants,
                                            const Journal &journal) const {
  const KernelInfo *chosen = soleKernelOf(variants);
  if (chosen)
    return *chosen;
  auto work = [&] {
    Selection ranked = selector->rank(variants, &info);
    const Candidate &winner = conclude(ranked, variants, journal);
    chosen =
        *std::ranges::find(variants, winner.kernel, &KernelInfo::qualifiedName);
  };
  journal.run(Stage::Select, nullptr, work, [](Receipt &) {});
  return *chosen;
}

OpenDevice selectDevice(const ContextOptions &options, Variants variants,
                        Journal &journal) {
  OpenDevice open;
  journal.run(
      Stage::Discover, nullptr,
      [&] {
        open.selector = std::make_unique<Selector>(
            withEnvironment(options), journal.extensions(), variants);
      },
      [&](Receipt &receipt) {
        std::size_t count = 0;
        for (const BackendInfo *backend : open.selector->discoveries()) {
          count += backend->devices.size();
          receipt.diagnostics.push_back(
              concat(backend->name, ": ", backend->unavailableReason,
                     join(backend->devices, ", ", &DeviceInfo::label)));
        }
        receipt.fields["runtime.device.discovery.available"] =
            count > 0 ? "true" : "false";
        receipt.fields["runtime.device.discovery.count"] = concat(count);
      });

  auto work = [&] {
    open.selection = open.selector->rank(variants);
    open.info = conclude(open.selection, variants, journal).device;
    journal.setDevice(open.info);
    // A device that fails to open is an error, not a reason to use a worse one.
    open.device = open.selector->open(open.info);
    if (options.ownQueue)
      open.device->leaveSharedQueue();
    if (options.cpuThreads != 0) {
      open.device->limitThreads(options.cpuThreads);
      if (open.device->sharesHostMemory())
        open.info.computeUnits =
            std::min(open.info.computeUnits, options.cpuThreads);
    }
    open.survivesFork = open.selector->driverOf(open.info).survivesFork();
    open.placeholder = open.device->allocate(backend::memoryAlignment);
  };
  journal.run(Stage::Select, soleKernelOf(variants), work, [](Receipt &) {});
  return open;
}

} // namespace jtg::detail
