// Contexts, and the kernels and launches that live in them.

#include "python/native/Bindings.h"

namespace jtg::python {

static void bindLaunch(nb::module_ &module) {
  nb::class_<Measurement>(module, "Measurement",
                          "One way to run a launch, and its median time.")
      .def_ro("entry", &Measurement::entry)
      .def_ro("group_size", &Measurement::groupSize)
      .def_prop_ro("seconds",
                   [](const Measurement &self) { return self.time.count(); });

  using Self = const Held<Launch> &;
  nb::class_<Held<Launch>>(module, "Launch")
      .def(
          "run", [](Self self) { self->run(); }, Unlocked())
      .def(
          "submit", [](Self self) { self->submit(); }, Unlocked())
      .def(
          "entry", [](Self self) { return self->entry().name; }, Unlocked())
      .def(
          "group_size", [](Self self) { return self->groupSize(); }, Unlocked())
      .def(
          "measure",
          [](Self self, std::size_t samples) {
            std::vector<double> times;
            for (Seconds time : self->measure(samples))
              times.push_back(time.count());
            return times;
          },
          Unlocked())
      .def(
          "tune", [](Self self) { return self->tune(); }, Unlocked())
      .def("rebind", [](Self self, const Grid &grid, const nb::list &values) {
        std::vector<Argument> arguments = argumentsOf(values);
        MayWait unlocked;
        self->rebind(grid, arguments);
      });
}

static void bindKernel(nb::module_ &module) {
  using Self = const Held<Kernel> &;
  nb::class_<Held<Kernel>>(module, "Kernel")
      .def_prop_ro("name", [](Self self) { return self->info().qualifiedName; })
      .def_prop_ro("parameters",
                   [](Self self) { return self->info().parameters; })
      .def("prepare", [](Self self, const Grid &grid, const nb::list &values) {
        std::vector<Argument> arguments = argumentsOf(values);
        MayWait unlocked;
        return Held(self->prepare(grid, arguments));
      });
}

nb::class_<Held<Context>> bindContexts(nb::module_ &module) {
  bindLaunch(module);
  bindKernel(module);
  using Self = const Held<Context> &;
  return nb::class_<Held<Context>>(module, "Context")
      .def_static(
          "open",
          [](const ContextOptions &options) { return Held(Context(options)); },
          Unlocked())
      .def_static(
          "open",
          [](const ContextOptions &options, const Bundle &bundle,
             std::string_view name) {
            return Held(Context(bundle, name, options));
          },
          Unlocked())
      .def(
          "selection", [](Self self) { return self->selection(); }, Unlocked())
      .def_prop_ro("device", [](Self self) { return self->device(); })
      .def(
          "load",
          [](Self self, const Bundle &bundle, std::string_view name) {
            return Held(self->load(bundle, name));
          },
          Unlocked())
      .def(
          "allocate",
          [](Self self, ElementType type, std::size_t length) {
            return Held(self->allocate(type, length));
          },
          Unlocked())
      .def(
          "upload",
          [](Self self, const HostView &values) {
            return Held(self->upload(values.array()));
          },
          Unlocked())
      .def(
          "wait", [](Self self) { self->wait(); }, Unlocked())
      .def(
          "time",
          [](Self self, const std::function<void()> &work) {
            return self->time(work).count();
          },
          Unlocked());
}

} // namespace jtg::python
