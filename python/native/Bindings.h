// What the parts of the module `jtg._native` share. The module only forwards to
// the runtime; the package's Python code decides what a value means.

#ifndef JTG_PYTHON_NATIVE_BINDINGS_H
#define JTG_PYTHON_NATIVE_BINDINGS_H

#include "jtg/Runtime.h"

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <unistd.h>

namespace jtg::python {

namespace nb = nanobind;

/// Whatever takes a context's lock runs without the GIL, both to let other
/// threads run and because the lock's holder may be calling into Python.
class WithoutGil {
public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil &) = delete;
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state);
    } catch (...) {
      // At exit, Python before 3.14 ends a daemon thread by unwinding it, which
      // would abort the process here. Later versions park it, as this does.
      while (true)
        pause();
    }
  }

private:
  PyThreadState *state = PyEval_SaveThread();
};

/// Runs the handlers of pending signals, and tells whether one has raised.
bool hasSignalRaised();
/// Makes that the current exception, if there is one.
bool raiseForSignal();
/// The same for a destructor, which cannot raise: Python will, at its next
/// step.
void raiseLaterForSignal();
/// Set once Ctrl-C has ended the program, which then waits for no device.
inline bool isAbandoned = false;
struct UntilSignal : Interruptible {
  UntilSignal() : Interruptible(hasSignalRaised, Reach::Waits) {}
};
/// For a call that may run kernels, or wait for them.
struct MayWait {
  WithoutGil unlocked;
  UntilSignal interruptible;
};
using Unlocked = nb::call_guard<MayWait>;

/// One of the runtime's handles, owned by a Python object. Letting it go may
/// wait for the device.
template <typename T>
class Held {
public:
  Held(T handle) : handle(std::move(handle)) {}
  Held(Held &&other) noexcept : handle(std::exchange(other.handle, {})) {}
  ~Held() {
    if (!handle)
      return;
    if (isAbandoned) {
      std::ignore = std::make_unique<T>(std::move(*handle)).release();
      return;
    }
    {
      MayWait unlocked;
      handle.reset();
    }
    raiseLaterForSignal();
  }

  const T &operator*() const { return *handle; }
  const T *operator->() const { return &*handle; }

private:
  std::optional<T> handle;
};

/// The memory of a contiguous Python object, which stays put while this lives.
class HostView {
public:
  HostView(ElementType type, nb::handle exporter);
  HostView(const HostView &) = delete;
  ~HostView() { PyBuffer_Release(&view); }

  HostArray array() const;

private:
  ElementType type;
  Py_buffer view{};
};

/// The host arrays stay valid as long as `values` holds them.
std::vector<Argument> argumentsOf(const nb::list &values);

/// Drivers and class files do not promise valid UTF-8.
inline nb::str textOf(std::string_view bytes) {
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(bytes.data(), bytes.size(), "replace"));
}

void bindErrors(nb::module_ &module);
void bindDevices(nb::module_ &module);
void bindOptions(nb::module_ &module);
void bindBundles(nb::module_ &module);
void bindArguments(nb::module_ &module);
void bindImages(nb::module_ &module, nb::class_<Held<Context>> &context);
void bindTensors(nb::module_ &module, nb::class_<Held<Context>> &context);
void bindQueues(nb::module_ &module, nb::class_<Held<Context>> &context);
nb::class_<Held<Context>> bindContexts(nb::module_ &module);

} // namespace jtg::python

#endif // JTG_PYTHON_NATIVE_BINDINGS_H
