#include "runtime/session/LoadedKernel.h"

#include "runtime/bundle/Dispatches.h"
#include "runtime/session/Records.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <ranges>

namespace jtg::detail {

std::shared_ptr<LoadedKernel>
LoadedKernel::get(const std::shared_ptr<Session> &session, const Bundle &bundle,
                  const KernelInfo &original) {
  const Activation activation = session->tokens.activate(original);
  const KernelInfo &info = *activation.kernel;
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

  // A driver may wait for its running kernels before it loads another.
  session->awaitQueue();
  auto kernel = session->make<LoadedKernel, Session::Ending::Waits>(
      session, bundle, original, info);
  journal.run(
      Stage::Lower, &info,
      [&] { recordLowering(bundle.manifest(), activation, journal); },
      [](Receipt &) {});
  journal.run(
      Stage::Compile, &info, [&] { kernel->compile(); },
      [&](Receipt &receipt) { kernel->describeCompilation(receipt); });
  journal.run(
      Stage::Load, &info, [&] { kernel->loadMemory(); },
      [&](Receipt &receipt) {
        auto isHeld = [&](const Entry &entry) {
          return kernel->module->holds(entry);
        };
        receipt.fields["runtime.kernel.entries"] =
            join(info.entries | std::views::filter(isHeld), ",", &Entry::name);
        receipt.fields["runtime.kernel.table.count"] =
            concat(info.tables.size());
      });
  session->loaded[&info] = kernel;
  return kernel;
}

LoadedKernel::~LoadedKernel() {
  auto lock = session->lockToDestroy();
  session->settle();
  idleFunctions.clear();
  watches.clear();
  tables.clear();
  program.reset();
}

void LoadedKernel::compile() {
  module = &session->open.moduleFor(info);
  recordModule(info, *module, session->journal);
  if (!restore()) {
    program = session->device().compile(info, *module);
    compilerLog = program->log();
    saveBinary();
  }
  recordFeedback(info, *module, session->info().backend, compilerLog,
                 session->journal);
  ++session->compileCount;
  tuning = {session->tunings, cacheKey()};
}

std::string LoadedKernel::cacheKey() const {
  const DeviceInfo &device = session->info();
  return join(
      std::initializer_list<std::string_view>{
          JTG_VERSION, device.backend, device.name, device.version,
          device.driverVersion, nameOf(module->format),
          backend::textOf(*module)},
      "\n");
}

/// A cached value is the compiler's log, a zero, and the binary.
bool LoadedKernel::restore() {
  if (session->device().cachesBinariesItself()) {
    diskCache = "driver";
    return false;
  }
  if (!session->binaries.isOn())
    return false;
  diskCache = "miss";
  std::optional<std::string> cached = session->binaries.find(cacheKey());
  if (!cached)
    return false;
  compilerLog = cached->substr(0, cached->find('\0'));
  cached->erase(0, compilerLog.size() + 1);
  try {
    program = session->device().restore(info, *module, *cached);
  } catch (const Error &error) {
    cacheProblem = error.details().summary;
  }
  diskCache = program ? "hit" : "rejected";
  return program != nullptr;
}

void LoadedKernel::saveBinary() {
  if (!session->binaries.isOn() || session->device().cachesBinariesItself())
    return;
  try {
    if (std::string binary = program->takeBinary(); !binary.empty())
      session->binaries.put(cacheKey(), compilerLog + '\0' + binary);
  } catch (const Error &error) {
    // The kernel runs all the same.
    cacheProblem = error.details().summary;
  }
}

std::unique_ptr<backend::Function>
LoadedKernel::takeFunction(const Entry &entry) {
  auto &idle = idleFunctions[&entry];
  if (idle.empty())
    return program->instantiate(entry);
  std::unique_ptr<backend::Function> function = std::move(idle.back());
  idle.pop_back();
  return function;
}

void LoadedKernel::giveBack(const Entry &entry,
                            std::unique_ptr<backend::Function> function) {
  if (function)
    idleFunctions[&entry].push_back(std::move(function));
}

void LoadedKernel::describeCompilation(Receipt &receipt) const {
  Fields &fields = receipt.fields;
  fields["runtime.module.format"] = nameOf(module->format);
  bool restored = std::string_view(diskCache) == "hit";
  fields["runtime.backend.source.decision"] = receipt.status == Status::Skipped
                                                  ? "already-loaded"
                                              : restored ? "restore"
                                                         : "compile";
  fields["runtime.backend.compilation.format"] =
      nameOf(restored ? ModuleFormat::NativeBinary : module->format);
  fields["runtime.backend.cache.mode"] =
      session->binaries.isOn() ? "disk" : "context";
  fields["runtime.backend.cache.disk"] = diskCache;
  if (!cacheProblem.empty())
    receipt.diagnostics.push_back("the cache of binaries: " + cacheProblem);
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
    if (!module->holds(entry))
      continue;
    if (hasSlot(entry, Slot::Kind::FaultRecord)) {
      watch.record = device.allocate(sizeof(FaultRecord));
      clearReport(device, *watch.record);
    }
    if (hasSlot(entry, Slot::Kind::PrintBuffer)) {
      watch.printBuffer =
          device.allocate((2 + printCapacity) * sizeof(std::uint32_t));
      clearReport(device, *watch.printBuffer);
    }
  }
}

} // namespace jtg::detail
