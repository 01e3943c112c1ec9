// Bundles, and what they say of a kernel's parameters.

#include "python/native/Bindings.h"

#include "runtime/support/Files.h"

namespace jtg::python {

static void save(const Bundle &self, const std::filesystem::path &file) {
  std::vector<std::uint8_t> bytes = encodeBundle(self.manifest());
  if (std::error_code problem =
          detail::writeWhole(file, std::string(bytes.begin(), bytes.end()))) {
    errno = problem.value();
    PyErr_SetFromErrnoWithFilename(PyExc_OSError, file.c_str());
    throw nb::python_error();
  }
}

static void bindTypes(nb::module_ &module) {
  nb::enum_<ScalarType>(module, "ScalarType")
      .value("BOOLEAN", ScalarType::Boolean)
      .value("BYTE", ScalarType::Byte)
      .value("SHORT", ScalarType::Short)
      .value("FLOAT16", ScalarType::Float16)
      .value("BFLOAT16", ScalarType::Bfloat16)
      .value("CHAR", ScalarType::Char)
      .value("INT", ScalarType::Int)
      .value("LONG", ScalarType::Long)
      .value("FLOAT", ScalarType::Float)
      .value("DOUBLE", ScalarType::Double);
  nb::enum_<Layout::Kind>(module, "LayoutKind")
      .value("SCALAR", Layout::Kind::Scalar)
      .value("VECTOR", Layout::Kind::Vector)
      .value("ARRAY", Layout::Kind::Array)
      .value("STRUCT", Layout::Kind::Struct);
  nb::class_<Layout>(module, "Layout")
      .def_ro("kind", &Layout::kind)
      .def_ro("type", &Layout::type)
      .def_ro("count", &Layout::count)
      .def_ro("size", &Layout::size)
      .def_ro("name", &Layout::name)
      .def_ro("offset", &Layout::offset)
      .def_ro("members", &Layout::members);
  nb::class_<Parameter>(module, "Parameter")
      .def_ro("name", &Parameter::name)
      .def_ro("type", &Parameter::type)
      .def_ro("read", &Parameter::read)
      .def_ro("written", &Parameter::written)
      .def_ro("layout", &Parameter::layout)
      .def_prop_ro(
          "kind",
          [](const Parameter &self) { return nameOf(kindForCaller(self)); })
      .def_prop_ro("image_kind",
                   [](const Parameter &self) {
                     return self.image ? nameOf(self.image->kind) : "";
                   })
      .def_prop_ro("declaration", &declarationOf);
}

void bindBundles(nb::module_ &module) {
  bindTypes(module);
  nb::class_<Bundle>(module, "Bundle")
      .def_static("load", &Bundle::load, Unlocked())
      .def_static("decode",
                  [](const nb::bytes &bytes) {
                    const auto *data =
                        static_cast<const std::uint8_t *>(bytes.data());
                    return Bundle(decodeBundle({data, bytes.size()}));
                  })
      .def("encode",
           [](const Bundle &self) {
             std::vector<std::uint8_t> bytes = encodeBundle(self.manifest());
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("save", &save)
      .def("require_kernel",
           [](const Bundle &self, std::string_view name) { self.kernel(name); })
      .def_prop_ro("names", [](const Bundle &self) {
        std::vector<std::string> names;
        for (const KernelInfo &kernel : self.manifest().kernels)
          names.push_back(kernel.qualifiedName);
        return names;
      });
}

} // namespace jtg::python
