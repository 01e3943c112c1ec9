#include "runtime/core/Script.h"

#include "runtime/Override.h"
#include "runtime/bundle/Text.h"

namespace jtg {
namespace detail {

Script::~Script() {
  auto lock = session->lockToDestroy();
  session->settle();
  replay.reset();
  for (Launched &launch : launches)
    launch.kernel->giveBack(*launch.entry, std::move(launch.function));
}

void Script::addLaunch(std::shared_ptr<LoadedKernel> kernel, const Entry &entry,
                       const backend::Dispatch &dispatch) {
  std::unique_ptr<backend::Function> function = kernel->takeFunction(entry);
  function->bind(dispatch);
  kernel->saveBinary();
  steps.emplace_back([bound = function.get()] { bound->submit(); });
  launches.push_back({std::move(kernel), &entry, std::move(function)});
}

void Script::addCopy(const backend::Memory &to, std::size_t toOffset,
                     const backend::Memory &from, std::size_t fromOffset,
                     std::size_t bytes) {
  steps.emplace_back([=, this, &to, &from] {
    session->device().copy(to, toOffset, from, fromOffset, bytes);
  });
}

void Script::seal() {
  allSteps = [this] {
    for (const std::function<void()> &step : steps)
      step();
  };
  replay = session->device().record(allSteps);
}

void Script::submit() {
  session->journal.run(
      Stage::Invoke, nullptr,
      [&] {
        session->beginCommand();
        for (const auto &[watch, accesses] : commands)
          if (watch)
            session->watch(*watch, accesses);
          else
            session->faults.note(accesses);
        ++session->invocationCount;
        replay->submit();
      },
      [&](Receipt &receipt) {
        Fields &fields = receipt.fields;
        fields["runtime.backend.invoke.dispatch.count"] =
            concat(launches.size());
        fields["runtime.backend.invoke.recording.step.count"] =
            concat(steps.size());
        fields["runtime.backend.invocation.count"] =
            concat(session->invocationCount);
      });
}

} // namespace detail

Recording Context::record(const std::function<void()> &work) const {
  auto lock = session->lockLive("start another recording");
  auto script =
      session->make<detail::Script, detail::Session::Ending::Waits>(session);
  {
    Override listen(session->recording, script.get());
    work();
  }
  script->seal();
  return Recording(std::move(script));
}

void Recording::submit() const {
  auto lock = state->session->lockLive("replay a recording");
  state->submit();
}

void Recording::run() const {
  auto lock = state->session->lockLive("replay a recording");
  state->submit();
  state->session->waitAsStage();
}

} // namespace jtg
