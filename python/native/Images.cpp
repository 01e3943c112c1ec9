// Images and samplers.

#include "python/native/Bindings.h"

#include "runtime/support/Text.h"

namespace jtg::python {

template <typename T>
static T require(std::optional<T> parsed, const char *what,
                 std::string_view name, const char *help) {
  if (!parsed)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = concat("image-", what, "-invalid"),
                 .summary = concat("no image has the ", what, " '", name, "'"),
                 .help = help});
  return *parsed;
}

static ImageKind kindNamed(std::string_view name) {
  return require(parseImageKind(name), "kind", name,
                 "use 1d, 1d-array, 1d-buffer, 2d, 2d-array, 2d-mipmapped, "
                 "2d-multisampled or 3d");
}

static ImageFormat formatNamed(std::string_view name) {
  return require(parseImageFormat(name), "format", name,
                 "join r, rg or rgba to float, int, uint or unorm8, as in "
                 "rgba-unorm8; or use depth-float");
}

static void bindShape(nb::module_ &module) {
  using Sizes = std::vector<std::int64_t>;
  using Self = const ImageShape &;
  nb::class_<ImageShape>(module, "ImageShape")
      .def("__init__",
           [](ImageShape *self, std::string_view kind, std::string_view format,
              const Sizes &sizes) {
             new (self) ImageShape{kindNamed(kind), formatNamed(format), sizes};
           })
      .def_static("of_array",
                  [](std::string_view kind, const std::string &type,
                     const Sizes &dimensions) {
                    return ImageShape::ofArray(kindNamed(kind),
                                               formatNamed("r-" + type).type,
                                               dimensions);
                  })
      .def("array_shape", &ImageShape::arrayShape)
      .def("__str__", [](Self self) { return nameOf(self); })
      .def_prop_ro("kind", [](Self self) { return nameOf(self.kind); })
      .def_prop_ro("format", [](Self self) { return nameOf(self.format); })
      .def_ro("sizes", &ImageShape::sizes);
}

void bindImages(nb::module_ &module, nb::class_<Held<Context>> &context) {
  bindShape(module);
  nb::class_<Sampler>(module, "Sampler").def_static("parse", &parseSampler);
  nb::class_<HostImage>(module, "HostImage")
      .def(
          "__init__",
          [](HostImage *self, const ImageShape &shape, const HostView &texels) {
            new (self) HostImage{shape, texels.array()};
          },
          nb::keep_alive<1, 3>());

  using Self = const Held<Image> &;
  nb::class_<Held<Image>>(module, "Image")
      .def(
          "write",
          [](Self self, const HostView &from, std::int64_t level) {
            self->write(from.array(), level);
          },
          Unlocked())
      .def(
          "read",
          [](Self self, const HostView &to, std::int64_t level) {
            self->read(to.array(), level);
          },
          Unlocked())
      .def("close", [](Self self) { self->close(); }, Unlocked());
  context.def(
      "create_image",
      [](const Held<Context> &self, const ImageShape &shape) {
        return Held(self->createImage(shape));
      },
      Unlocked());
}

} // namespace jtg::python
