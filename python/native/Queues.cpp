// What keeps a queue full: events, recordings and pinned memory.

#include "python/native/Bindings.h"

#include <nanobind/ndarray.h>

namespace jtg::python {

using Bytes = nb::ndarray<nb::numpy, std::uint8_t, nb::ndim<1>>;

static Bytes allocatePinned(const Held<Context> &context, ElementType type,
                            std::size_t length) {
  auto memory = [&] {
    MayWait unlocked;
    return Held(context->allocateHost(type, length));
  }();
  std::span<std::byte> bytes = HostArray(*memory).bytes();
  return {bytes.data(), {bytes.size()}, nb::cast(std::move(memory))};
}

void bindQueues(nb::module_ &module, nb::class_<Held<Context>> &context) {
  nb::class_<Held<HostBuffer>> pinned(module, "PinnedMemory");
  nb::class_<Held<Event>>(module, "Event", "A place in a context's queue.")
      .def(
          "is_done", [](const Held<Event> &self) { return self->isDone(); },
          Unlocked(), "Whether the work before it has ended. It does not wait.")
      .def(
          "wait", [](const Held<Event> &self) { self->wait(); }, Unlocked(),
          "Waits for the work before it, and raises its first fault.");
  nb::class_<Held<Recording>>(module, "Recording")
      .def(
          "submit", [](const Held<Recording> &self) { self->submit(); },
          Unlocked())
      .def(
          "run", [](const Held<Recording> &self) { self->run(); }, Unlocked())
      .def(
          "set",
          [](const Held<Recording> &self, const std::string &name,
             const Scalar &value) { self->set(name, value); },
          Unlocked())
      .def(
          "parameters_named",
          [](const Held<Recording> &self, const std::string &name) {
            return self->parametersNamed(name);
          },
          Unlocked())
      .def(
          "count_kernels",
          [](const Held<Recording> &self) { return self->countKernels(); },
          Unlocked());

  using Self = const Held<Context> &;
  context.def("allocate_pinned", &allocatePinned)
      .def(
          "trim", [](Self self) { self->trim(); }, Unlocked())
      .def(
          "mark", [](Self self) { return Held(self->mark()); }, Unlocked())
      .def(
          "record",
          [](Self self, const std::function<void()> &work,
             std::vector<std::string> compiler) {
            return Held(self->record(work, {std::move(compiler)}));
          },
          Unlocked());
}

} // namespace jtg::python
