#include "runtime/session/Session.h"

#include "runtime/platform/Platform.h"
#include "runtime/session/Printf.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <utility>

namespace jtg::detail {

constexpr std::size_t mebibyte = 1 << 20;
constexpr std::size_t mostSavedRecords = 32;

static void printToStdout(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

void clearReport(backend::Device &device, const backend::Memory &record) {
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

/// What chose the first device says nothing of the others.
static ContextOptions optionsForOther(ContextOptions options,
                                      const std::string &id) {
  options.backend = id.substr(0, id.find(':'));
  options.require = {.id = id};
  options.device.clear();
  options.filter = nullptr;
  options.exclude.clear();
  options.policy = {};
  options.otherDevices.clear();
  options.ownQueue = true;
  return options;
}

Session::Session(const ContextOptions &options, Variants variants,
                 bool diagnostic)
    : journal(options, diagnostic),
      open(selectDevice(options, variants, journal)),
      hostMemory(options.hostMemory),
      memory([this](std::size_t bytes) { return device().allocate(bytes); },
             [this] { settle(); }, info().globalMemoryBytes / 16,
             device().sharesHostMemory() ? 0 : options.memoryBudget),
      pinned(
          [this](std::size_t bytes) { return device().allocatePinned(bytes); },
          [this] { settle(); }, 32 * mebibyte),
      transfers(device(), info(), pinned),
      binaries(options.cacheFolder, "binaries", 256 * mebibyte),
      tunings(options.cacheFolder, "tuning", 256 * mebibyte),
      fusions(options.cacheFolder, "fusions", 256 * mebibyte),
      tokens(options, info()), forks(platform::countForks()),
      print(options.print ? options.print : printToStdout) {
  for (const std::string &id : options.otherDevices)
    others.push_back(create(optionsForOther(options, id), Variants()));
}

std::unique_lock<std::recursive_mutex> Session::lockLive(const char *what) {
  std::unique_lock held = lock();
  if (recording)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "not-recordable",
                 .summary = concat("cannot ", what, " while recording"),
                 .help = "a recording holds only 'submit' and 'copyFrom'; do "
                         "the rest before it"});
  return held;
}

Session::~Session() {
  // There is no caller left to tell.
  auto complain = [](const std::exception &error) {
    std::fprintf(stderr, "jtg: while closing a context: %s\n", error.what());
  };
  try {
    journal.run(
        Stage::Close, nullptr,
        [&] {
          std::vector<Error> errors = drain();
          for (std::size_t i = 0; i + 1 < errors.size(); ++i)
            complain(errors[i]);
          if (!errors.empty())
            throw Error(errors.back());
        },
        [&](Receipt &receipt) {
          receipt.fields["runtime.backend.compile.count"] =
              concat(compileCount);
          receipt.fields["runtime.backend.invocation.count"] =
              concat(invocationCount);
        });
  } catch (const std::exception &error) {
    complain(error);
  }
}

void Session::beginCommand() {
  Caller caller = currentCaller();
  bool isAnother = std::exchange(lastCaller, caller) != caller;
  if (faults.isCrowded() || (isAnother && pending.size() >= mostSavedRecords))
    collectReports();
  markBusy();
}

/// An entry point has one record, so the queue moves each thread's faults out
/// of it before the next thread's launch.
void Session::setAside(std::size_t position) {
  constexpr std::size_t size = sizeof(FaultRecord);
  if (!savedRecords) {
    const std::array<FaultRecord, mostSavedRecords + 1> empty{};
    auto fresh = device().allocate(sizeof empty);
    device().upload(*fresh, 0, std::as_bytes(std::span(empty)));
    savedRecords = std::move(fresh);
  }
  Pending &last = pending[position];
  device().copy(*savedRecords, position * size, *last.record, 0, size);
  device().copy(*last.record, 0, *savedRecords, mostSavedRecords * size, size);
  last.record = savedRecords.get();
  last.offset = position * size;
  last.watch->pending.reset();
}

void Session::watch(Watch &watch, std::span<const Access> accesses) {
  bool mayFault = !watch.entry->faultSites.empty();
  if (mayFault && watch.pending && pending[*watch.pending].caller != lastCaller)
    setAside(*watch.pending);
  if (!watch.pending && (mayFault || !watch.entry->printSites.empty())) {
    pending.push_back({&watch, lastCaller, watch.record.get()});
    watch.pending = pending.size() - 1;
  }
  faults.note(accesses, mayFault ? Faults::suspect(*watch.pending) : 0);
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
  clearReport(device(), *watch.printBuffer);
}

void Session::collectFault(std::size_t position) {
  const auto &[watch, caller, memory, offset] = pending[position];
  FaultRecord record;
  device().download(*memory, offset,
                    std::as_writable_bytes(std::span(&record, 1)));
  busy = record.site != 0;
  if (record.site == 0)
    return;
  faults.raise(Faults::suspect(position), caller, faultError(*watch, record));
  if (memory == watch->record.get())
    clearReport(device(), *memory);
}

void Session::collectReports() {
  // Every watch leaves the list, even if the driver fails: its kernel may be
  // about to go.
  for (std::size_t position = 0; position < pending.size(); ++position) {
    Watch &watch = *pending[position].watch;
    watch.pending.reset();
    try {
      if (!watch.entry->printSites.empty())
        collectText(watch);
      if (!watch.entry->faultSites.empty())
        collectFault(position);
    } catch (const Error &error) {
      faults.raiseForAnyone(error);
    }
  }
  pending.clear();
  faults.clearSuspects();
}

void Session::settle() {
  collectReports();
  try {
    if (std::exchange(busy, false))
      device().finish();
  } catch (const Error &error) {
    faults.raiseForAnyone(error);
  }
}

void Session::deliverReports() {
  awaitQueue();
  collectReports();
  if (!printed.empty())
    print(std::exchange(printed, {}));
  faults.deliver();
}

std::vector<Error> Session::drain() {
  settle();
  if (!printed.empty())
    print(std::exchange(printed, {}));
  return faults.takeUndelivered();
}

void Session::wait() {
  awaitQueue();
  settle();
  deliverReports();
}

void Session::waitAsStage() {
  journal.run(Stage::Readback, nullptr, [&] { wait(); }, [](Receipt &) {});
}

Allocation::~Allocation() {
  auto lock = session->lockToDestroy();
  session->faults.forget(memory.get());
  if (memory->host)
    session->transfers.removePinned(*memory);
  memory.reset();
}

} // namespace jtg::detail
