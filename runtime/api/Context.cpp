// `Context` and `Kernel`: handles that lock and forward.

#include "runtime/launch/PreparedLaunch.h"

namespace jtg {

using namespace detail;

const KernelInfo &Kernel::info() const { return state->info; }

Launch Kernel::prepare(const Grid &grid,
                       std::span<const Argument> arguments) const {
  auto lock = state->session->lock();
  Launch launch(state->session->make<PreparedLaunch>(state));
  launch.rebind(grid, arguments);
  return launch;
}

Context::Context(const ContextOptions &options)
    : session(Session::create(options, Variants())) {}

Context::Context(const KernelInfo &kernel, const ContextOptions &options)
    : session(Session::create(options, std::array{&kernel})) {}

Context::Context(const Bundle &bundle, std::string_view name,
                 const ContextOptions &options)
    : session(Session::create(options, bundle.variants(name))) {}

const Selection &Context::selection() const { return session->open.selection; }

const DeviceInfo &Context::device() const { return session->info(); }

Kernel Context::load(const Bundle &bundle, std::string_view name) const {
  auto lock = session->lock();
  const KernelInfo &kernel =
      session->open.chooseVariant(bundle.variants(name), session->journal);
  return Kernel(LoadedKernel::get(session, bundle, kernel));
}

void Context::waitForStream(std::uintptr_t stream) const {
  auto lock = session->lockLive("wait for a stream");
  session->device().waitForStream(stream);
  session->markBusy();
}

void Context::signalStream(std::uintptr_t stream) const {
  auto lock = session->lockLive("signal a stream");
  session->device().signalStream(stream);
}

void Context::wait() const {
  auto lock = session->lockLive("wait");
  session->waitAsStage();
}

std::vector<Error> Context::drain() const {
  auto lock = session->lockLive("wait");
  std::vector<Error> errors;
  auto report = [&](const std::function<void()> &work) {
    try {
      session->journal.run(Stage::Readback, nullptr, work, [](Receipt &) {});
    } catch (const Error &error) {
      errors.push_back(error);
    }
  };
  std::vector<Error> faults;
  report([&] { faults = session->drain(); });
  // Each gains its phase, its device and a receipt, as at a wait.
  for (const Error &fault : faults)
    report([&] { throw Error(fault); });
  return errors;
}

Seconds Context::time(const std::function<void()> &work) const {
  auto clock = session->lockClock();
  auto lock = session->lockLive("wait");
  // The work may wait for other threads that use the context.
  auto elapsed = session->time([&] {
    lock.unlock();
    std::exception_ptr failure;
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure)
      std::rethrow_exception(failure);
  });
  session->waitAsStage();
  return elapsed;
}

} // namespace jtg
