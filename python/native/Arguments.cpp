// Grids, and the things that stand for a parameter.

#include "python/native/Bindings.h"

#include <algorithm>

namespace jtg::python {

HostView::HostView(ElementType type, nb::handle exporter) : type(type) {
  if (PyObject_GetBuffer(exporter.ptr(), &view, PyBUF_SIMPLE) != 0)
    throw nb::python_error();
}

HostArray HostView::array() const {
  std::size_t length = type.size ? view.len / type.size : 0;
  return {type, view.buf, length, !view.readonly};
}

std::vector<Argument> argumentsOf(const nb::list &values) {
  std::vector<Argument> arguments;
  arguments.reserve(values.size());
  for (nb::handle value : values) {
    if (nb::isinstance<Held<Buffer>>(value))
      arguments.emplace_back(*nb::cast<const Held<Buffer> &>(value));
    else if (nb::isinstance<HostView>(value))
      arguments.emplace_back(nb::cast<const HostView &>(value).array());
    else if (nb::isinstance<LocalArray>(value))
      arguments.emplace_back(nb::cast<LocalArray>(value));
    else if (nb::isinstance<Held<Image>>(value))
      arguments.emplace_back(*nb::cast<const Held<Image> &>(value));
    else if (nb::isinstance<HostImage>(value))
      arguments.emplace_back(nb::cast<const HostImage &>(value));
    else if (nb::isinstance<Sampler>(value))
      arguments.emplace_back(nb::cast<Sampler>(value));
    else
      arguments.emplace_back(nb::cast<Scalar>(value));
  }
  return arguments;
}

static void makeScalar(Scalar *self, ScalarType type, const nb::bytes &bits) {
  new (self) Scalar(std::int64_t{});
  self->type = type;
  std::memcpy(&self->bits, bits.data(), std::min(bits.size(), sizeOf(type)));
}

/// An empty extent is one that the caller left out.
static void makeGrid(Grid *self, std::vector<std::int64_t> global,
                     std::vector<std::int64_t> local) {
  new (self) Grid;
  self->dimensions = global.size();
  global.resize(3, 1);
  std::ranges::copy(global, self->global.begin());
  if (local.empty())
    return;
  local.resize(3, 1);
  *self = self->withLocal(local[0], local[1], local[2]);
}

void bindArguments(nb::module_ &module) {
  nb::class_<ElementType>(module, "ElementType")
      .def(nb::init<ScalarType>())
      .def_static("record", &ElementType::record);
  nb::class_<Grid>(module, "Grid").def("__init__", &makeGrid);
  nb::class_<Scalar>(module, "Scalar").def("__init__", &makeScalar);
  nb::class_<LocalArray>(module, "LocalArray").def(nb::init<std::size_t>());
  nb::class_<HostView>(module, "HostArray")
      .def(nb::init<ElementType, nb::handle>());

  using Self = const Held<Buffer> &;
  nb::class_<Held<Buffer>>(module, "Buffer")
      .def("slice",
           [](Self self, std::size_t first, std::size_t length) {
             return Held(self->slice(first, length));
           })
      .def(
          "write",
          [](Self self, const HostView &from) { self->write(from.array()); },
          Unlocked())
      .def(
          "read", [](Self self, const HostView &to) { self->read(to.array()); },
          Unlocked())
      .def(
          "copy_from", [](Self self, Self from) { self->copyFrom(*from); },
          Unlocked());
}

} // namespace jtg::python
