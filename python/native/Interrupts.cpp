// Lets Ctrl-C end a wait for a device, or a kernel on the calling thread.

#include "python/native/Bindings.h"

#include <chrono>

namespace jtg::python {

/// What a signal's handler has raised, until the launch has stopped.
static thread_local std::optional<nb::python_error> raised;

bool hasSignalRaised() {
  // Taking the GIL may mean waiting for another thread.
  constexpr std::chrono::milliseconds interval(50);
  static std::chrono::steady_clock::time_point next;
  // Python runs handlers only in the main thread.
  if (gettid() != getpid() || std::chrono::steady_clock::now() < next ||
      !Py_IsInitialized())
    return false;
  nb::gil_scoped_acquire locked;
  if (PyErr_CheckSignals() != 0)
    raised.emplace();
  next = std::chrono::steady_clock::now() + interval;
  return raised.has_value();
}

bool raiseForSignal() {
  if (!raised)
    return false;
  raised->restore();
  raised.reset();
  return true;
}

void raiseLaterForSignal() {
  if (raised)
    Py_AddPendingCall([](void *) { return raiseForSignal() ? -1 : 0; },
                      nullptr);
}

} // namespace jtg::python
