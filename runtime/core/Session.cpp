#include "runtime/core/Session.h"

#include "runtime/bundle/Text.h"
#include "runtime/core/Printf.h"

#include <algorithm>
#include <utility>

namespace jtg::detail {

static void printToStdout(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

/// Zeroes a fault record, or as much of a print buffer: its header, and more.
static void clear(backend::Device &device, const backend::Memory &record) {
  const FaultRecord empty;
  device.upload(record, 0, std::as_bytes(std::span(&empty, 1)));
}

static std::string describe(const Fault &fault) {
  const std::string &detail = fault.site.detail;
  switch (fault.site.kind) {
  case FaultKind::IndexOutOfBounds:
    return concat("index ", fault.index, " is out of bounds for ",
                  detail.empty() ? "" : concat("'", detail, "' of "), "length ",
                  fault.length);
  case FaultKind::DivisionByZero:
    return "integer division by zero";
  case FaultKind::NullReference:
    return "null reference";
  case FaultKind::AssertionFailed:
    return concat("assertion failed", detail.empty() ? "" : ": ", detail);
  case FaultKind::Thrown:
    return concat("the kernel threw ",
                  detail.empty() ? "an exception" : detail);
  case FaultKind::Trap:
    break;
  }
  return "the kernel trapped";
}

static Error faultError(const Watch &watch, const FaultRecord &record) {
  ErrorDetails details{.kind = ErrorKind::Execution,
                       .context = {{"kernel", watch.kernel->qualifiedName}}};
  const std::vector<FaultSite> &sites = watch.entry->faultSites;
  if (record.site < 1 || std::cmp_greater(record.site, sites.size())) {
    details.blocker = "fault-record-damaged";
    details.summary = "the kernel overwrote its fault record";
    details.help = "look for a bad index in code that opts out of checks";
    return Error(std::move(details));
  }
  const Fault &fault = details.fault.emplace(Fault{
      sites[record.site - 1], record.workItem, record.index, record.length});
  details.blocker = nameOf(fault.site.kind);
  if (!fault.site.frames.empty()) {
    const SourceFrame &top = fault.site.frames.front();
    details.summary =
        concat(top.file, top.line ? concat(":", top.line) : "", ": ");
  }
  details.summary += concat(describe(fault), ", in work-item (",
                            join(fault.workItem, ", "), ")");
  return Error(std::move(details));
}

Session::Session(const ContextOptions &options, const KernelInfo *kernel)
    : journal(options.journal), dumpFolder(options.dumpFolder),
      open(selectDevice(options, kernel, journal)),
      placeholder(device().allocate(backend::memoryAlignment)),
      print(options.print ? options.print : printToStdout) {}

Session::~Session() {
  try {
    journal.run(
        Stage::Close, nullptr, [&] { wait(); },
        [&](Receipt &receipt) {
          receipt.fields["runtime.backend.compile.count"] =
              concat(compileCount);
          receipt.fields["runtime.backend.invocation.count"] =
              concat(invocationCount);
        });
  } catch (const std::exception &error) {
    // There is no caller left to tell.
    std::fprintf(stderr, "jtg: while closing a context: %s\n", error.what());
  }
}

void Session::watch(Watch &watch) {
  if (watch.pending ||
      (watch.entry->faultSites.empty() && watch.entry->printSites.empty()))
    return;
  pending.push_back(&watch);
  watch.pending = true;
}

void Session::collectText(const Watch &watch) {
  struct {
    std::uint32_t words = 0;
    std::uint32_t dropped = 0;
  } header;
  device().download(*watch.printBuffer, 0,
                    std::as_writable_bytes(std::span(&header, 1)));
  busy = header.words != 0;
  if (header.words == 0)
    return;
  std::vector<std::uint32_t> words(std::min(header.words, printCapacity));
  device().download(*watch.printBuffer, sizeof header,
                    std::as_writable_bytes(std::span(words)));
  printed += formatRecords(watch.entry->printSites, words);
  if (header.dropped)
    printed +=
        concat(printed.ends_with('\n') ? "" : "\n", "jtg: the output of ",
               watch.kernel->qualifiedName, " was cut: its print buffer of ",
               printCapacity, " words is full\n");
  clear(device(), *watch.printBuffer);
}

void Session::collectFault(const Watch &watch) {
  FaultRecord record;
  device().download(*watch.record, 0,
                    std::as_writable_bytes(std::span(&record, 1)));
  busy = record.site != 0;
  if (record.site == 0)
    return;
  clear(device(), *watch.record);
  throw faultError(watch, record);
}

void Session::collectReports() {
  // Every watch leaves the list, even if the driver fails: its kernel may be
  // about to go.
  for (Watch *watch : pending) {
    watch->pending = false;
    try {
      if (!watch->entry->printSites.empty())
        collectText(*watch);
      if (!watch->entry->faultSites.empty())
        collectFault(*watch);
    } catch (const Error &error) {
      firstFailure = firstFailure.value_or(error);
    }
  }
  pending.clear();
}

void Session::settle() {
  collectReports();
  try {
    if (std::exchange(busy, false))
      device().finish();
  } catch (const Error &error) {
    firstFailure = firstFailure.value_or(error);
  }
}

void Session::deliverReports() {
  collectReports();
  if (!printed.empty())
    print(std::exchange(printed, {}));
  if (firstFailure)
    throw Error(*std::exchange(firstFailure, std::nullopt));
}

void Session::wait() {
  settle();
  deliverReports();
}

void Session::waitAsStage() {
  journal.run(Stage::Readback, nullptr, [&] { wait(); }, [](Receipt &) {});
}

Allocation::Allocation(std::shared_ptr<Session> owner, std::size_t bytes)
    : session(std::move(owner)),
      memory(session->device().allocate(std::max<std::size_t>(bytes, 1))) {}

Allocation::~Allocation() {
  auto lock = session->lock();
  session->settle();
  memory.reset();
}

std::shared_ptr<LoadedKernel>
LoadedKernel::get(const std::shared_ptr<Session> &session, const Bundle &bundle,
                  const KernelInfo &info) {
  const Journal &journal = session->journal;
  std::erase_if(session->loaded,
                [](const auto &item) { return item.second.expired(); });
  if (auto kernel = session->loaded[&info].lock()) {
    journal.run(
        Stage::Compile, &info, [&] { ++session->compileHitCount; },
        [&](Receipt &receipt) {
          receipt.status = Status::Skipped;
          receipt.diagnostics.emplace_back("the kernel is already loaded");
          kernel->describeCompilation(receipt);
        });
    return kernel;
  }

  auto kernel = std::make_shared<LoadedKernel>(session, bundle, info);
  const Manifest &manifest = bundle.manifest();
  journal.run(
      Stage::Lower, &info, [] {},
      [&](Receipt &receipt) {
        receipt.fields.insert(manifest.lowerFields.begin(),
                              manifest.lowerFields.end());
        receipt.fields["runtime.compilation.compiler"] = manifest.compiler;
        receipt.diagnostics = manifest.lowerDiagnostics;
      });
  journal.run(
      Stage::Compile, &info, [&] { kernel->compile(); },
      [&](Receipt &receipt) { kernel->describeCompilation(receipt); });
  journal.run(
      Stage::Load, &info, [&] { kernel->loadMemory(); },
      [&](Receipt &receipt) {
        receipt.fields["runtime.kernel.entries"] =
            join(info.entries, ",", &Entry::name);
        receipt.fields["runtime.kernel.table.count"] =
            concat(info.tables.size());
      });
  session->loaded[&info] = kernel;
  return kernel;
}

LoadedKernel::~LoadedKernel() {
  auto lock = session->lock();
  session->settle();
  watches.clear();
  tables.clear();
  program.reset();
}

void LoadedKernel::compile() {
  module = &session->open.moduleFor(info);
  std::string stem = info.qualifiedName;
  std::ranges::replace(stem, '/', '_');
  dump(session->dumpFolder, concat(stem, ".", nameOf(module->format)),
       {reinterpret_cast<const char *>(module->code.data()),
        module->code.size()});
  program = session->device().compile(info, *module);
  ++session->compileCount;
}

void LoadedKernel::describeCompilation(Receipt &receipt) const {
  Fields &fields = receipt.fields;
  fields["runtime.module.format"] = nameOf(module->format);
  for (const auto &[key, value] : module->fields)
    fields["runtime.module." + key] = value;
  fields["runtime.backend.cache.mode"] = "context";
  fields["runtime.backend.cache.compiledKernel.count"] =
      concat(session->loaded.size());
  fields["runtime.backend.cache.compileHit.count"] =
      concat(session->compileHitCount);
  fields["runtime.backend.compile.count"] = concat(session->compileCount);
}

void LoadedKernel::loadMemory() {
  backend::Device &device = session->device();
  session->markBusy();
  for (const std::vector<std::uint8_t> &table : info.tables) {
    tables.push_back(device.allocate(std::max<std::size_t>(table.size(), 1)));
    if (!table.empty())
      device.upload(*tables.back(), 0, std::as_bytes(std::span(table)));
  }
  for (const Entry &entry : info.entries) {
    Watch &watch = watches.emplace_back(Watch{&info, &entry});
    if (std::ranges::count(entry.slots, Slot::Kind::FaultRecord, &Slot::kind)) {
      watch.record = device.allocate(sizeof(FaultRecord));
      clear(device, *watch.record);
    }
    if (std::ranges::count(entry.slots, Slot::Kind::PrintBuffer, &Slot::kind)) {
      watch.printBuffer =
          device.allocate((2 + printCapacity) * sizeof(std::uint32_t));
      clear(device, *watch.printBuffer);
    }
  }
}

} // namespace jtg::detail
