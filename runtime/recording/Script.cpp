#include "runtime/recording/Script.h"

#include "runtime/support/Override.h"
#include "runtime/support/Text.h"

namespace jtg {
namespace detail {

Script::Script(std::shared_ptr<Session> owner, const RecordOptions &options)
    : session(std::move(owner)),
      variables(options.variables.begin(), options.variables.end()),
      fuser(*session, options.compiler) {}

Script::~Script() {
  auto lock = session->lockToDestroy();
  session->settle();
  steps.clear();
  launches.clear();
}

void Script::addLaunch(std::unique_ptr<PreparedLaunch> launch) {
  std::size_t count = launch->loaded->info.countAll();
  launches.push_back(
      {launches.size(), std::move(launch), std::vector<bool>(count)});
}

void Script::addCopy(std::function<void()> queue,
                     std::span<const Access> accesses) {
  copies.push_back(
      {launches.size(), std::move(queue), {accesses.begin(), accesses.end()}});
}

void Script::plan() {
  for (const std::string &name : variables)
    for (auto [launch, parameter] : placesNamed(name))
      launches[launch].isVariable[parameter] = true;
  if (!steps.empty())
    session->settle();
  steps.clear();
  std::vector<RecordedLaunch *> all;
  for (RecordedLaunch &each : launches) {
    if (each.hasChanged)
      each.launch->reconsider();
    each.hasChanged = false;
    all.push_back(&each);
  }
  std::vector<std::string> findings;
  auto work = [&] {
    std::size_t done = 0;
    for (const Copy &copy : copies) {
      addSteps(Neighbours(all).first(copy.after).subspan(done), findings);
      steps.push_back({.copy = &copy});
      done = copy.after;
    }
    addSteps(Neighbours(all).subspan(done), findings);
    recordSegments();
  };
  session->journal.run(Stage::Prepare, nullptr, work, [&](Receipt &receipt) {
    receipt.fields["runtime.backend.prepare.recording.launch.count"] =
        concat(launches.size());
    receipt.fields["runtime.backend.prepare.recording.kernel.count"] =
        concat(steps.size() - copies.size());
    receipt.diagnostics = findings;
  });
  isPlanned = true;
}

void Script::addSteps(Neighbours run, std::vector<std::string> &findings) {
  while (!run.empty()) {
    std::size_t number = run.front()->number;
    std::string obstacle;
    Step &step = steps.emplace_back();
    try {
      step.fused = run.size() > 1 ? fuser.fuse(run, obstacle) : nullptr;
    } catch (const Error &error) {
      // The launches are as right apart.
      if (error.details().blocker == "interrupted")
        throw;
      obstacle = error.details().summary;
    }
    step.runsFused = step.fused != nullptr;
    std::size_t count = step.fused ? step.fused->countParts() : 1;
    if (step.fused)
      findings.push_back(concat("launches ", number, " to ", number + count - 1,
                                " are one kernel, which runs as '",
                                step.fused->launch.entry().name, "'"));
    else if (!obstacle.empty())
      findings.push_back(concat("launches ", number, " and ", number + 1,
                                " are not fused: ", obstacle));
    for (RecordedLaunch *part : run.first(count)) {
      step.parts.push_back(part);
      step.isVariable |= std::ranges::count(part->isVariable, true) != 0;
    }
    run = run.subspan(count);
  }
}

void Script::recordSegments() {
  std::unique_ptr<Segment> open;
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    if (step->isVariable)
      continue;
    if (!open)
      open = std::make_unique<Segment>();
    if (step->copy)
      open->addCopy(step->copy->queue);
    else
      (step->fused ? step->fused->launch : *step->parts.front()->launch)
          .recordIn(*open);
    if (step + 1 == steps.end() || step[1].isVariable) {
      open->seal(session->device());
      step->segment = std::exchange(open, nullptr);
    }
  }
}

void Script::update(Step &step) {
  if (std::ranges::none_of(step.parts, &RecordedLaunch::hasChanged))
    return;
  for (RecordedLaunch *part : step.parts)
    if (part->hasChanged)
      part->launch->reconsider();
  step.runsFused = step.fused && step.fused->follow(step.parts);
  for (RecordedLaunch *part : step.parts)
    part->hasChanged = false;
}

std::size_t Script::queue(Step &step) {
  update(step);
  if (step.copy)
    session->faults.note(step.copy->accesses);
  for (RecordedLaunch *part : step.parts)
    part->launch->announce();
  if (!step.isVariable)
    return step.segment ? step.segment->submit() : 0;
  if (step.runsFused)
    return step.fused->launch.queue();
  std::size_t dispatches = 0;
  for (RecordedLaunch *part : step.parts)
    dispatches += part->launch->queue();
  return dispatches;
}

void Script::submit() {
  if (!isPlanned)
    plan();
  std::size_t dispatches = 0;
  session->journal.run(
      Stage::Invoke, nullptr,
      [&] {
        session->beginCommand();
        ++session->invocationCount;
        for (Step &step : steps)
          dispatches += queue(step);
      },
      [&](Receipt &receipt) {
        Fields &fields = receipt.fields;
        fields["runtime.backend.invoke.dispatch.count"] = concat(dispatches);
        fields["runtime.backend.invoke.recording.step.count"] =
            concat(dispatches + copies.size());
        fields["runtime.backend.invocation.count"] =
            concat(session->invocationCount);
      });
}

std::vector<Script::Place> Script::placesNamed(std::string_view name) const {
  std::vector<Place> places;
  for (const RecordedLaunch &each : launches) {
    const std::vector<Parameter> &all = each.launch->loaded->info.parameters;
    for (std::size_t i = 0; i < all.size(); ++i)
      if (all[i].name == name && all[i].kind == ParameterKind::Value)
        places.emplace_back(each.number, i);
  }
  return places;
}

[[noreturn]] static void refuseMissing(std::string summary) {
  throw Error({.kind = ErrorKind::Invocation,
               .blocker = "parameter-not-found",
               .summary = std::move(summary),
               .help = "only numbers and booleans can change between replays"});
}

const Parameter &Script::parameterAt(Place place) const {
  auto [launch, parameter] = place;
  if (launch < launches.size())
    if (const auto &all = launches[launch].launch->loaded->info.parameters;
        parameter < all.size() && all[parameter].kind == ParameterKind::Value)
      return all[parameter];
  refuseMissing(concat("the recording has no launch ", launch,
                       " with a scalar parameter ", parameter));
}

void Script::set(std::span<const Place> places, const Scalar &value) {
  for (Place place : places)
    requireSuits(value, parameterAt(place));
  for (auto [position, parameter] : places) {
    RecordedLaunch &recorded = launches[position];
    if (recorded.launch->getFacts().bindings[parameter].bits == value.bits)
      continue;
    isPlanned &= recorded.isVariable[parameter];
    recorded.isVariable[parameter] = recorded.hasChanged = true;
    recorded.launch->setScalar(parameter, value.bits);
  }
}

std::size_t Script::countKernels() {
  if (!isPlanned)
    plan();
  std::size_t count = 0;
  for (Step &step : steps) {
    update(step);
    count += step.runsFused ? 1 : step.parts.size();
  }
  return count;
}

} // namespace detail

Recording Context::record(const std::function<void()> &work,
                          const RecordOptions &options) const {
  auto lock = session->lockLive("start another recording");
  auto script = session->make<detail::Script, detail::Session::Ending::Waits>(
      session, options);
  {
    Override listen(session->recording, script.get());
    work();
  }
  script->plan();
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

void Recording::set(std::string_view name, const Scalar &value) const {
  auto lock = state->session->lock();
  std::vector<detail::Script::Place> places = state->placesNamed(name);
  if (places.empty())
    detail::refuseMissing(concat(
        "no launch of the recording has a scalar parameter '", name, "'"));
  state->set(places, value);
}

void Recording::set(std::size_t launch, std::size_t parameter,
                    const Scalar &value) const {
  auto lock = state->session->lock();
  state->set(std::array{detail::Script::Place(launch, parameter)}, value);
}

std::vector<Parameter> Recording::parametersNamed(std::string_view name) const {
  auto lock = state->session->lock();
  std::vector<Parameter> parameters;
  for (detail::Script::Place place : state->placesNamed(name))
    parameters.push_back(state->parameterAt(place));
  return parameters;
}

std::size_t Recording::countKernels() const {
  auto lock = state->session->lockLive("count a recording's kernels");
  return state->countKernels();
}

} // namespace jtg
