// `Launch`: a handle that locks and forwards.

#include "runtime/recording/Script.h"

namespace jtg {

void Launch::run() const {
  auto lock = state->session.lockLive("run a launch");
  state->run();
}

void Launch::run(ArrayOwner &owner) const {
  auto lock = state->session.lockLive("run a launch");
  state->run(&owner);
}

void Launch::submit() const {
  auto lock = state->session.lock();
  if (detail::Script *script = state->session.recording)
    return script->addLaunch(state->freeze());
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
  return state->mapping().groupSize;
}

} // namespace jtg
