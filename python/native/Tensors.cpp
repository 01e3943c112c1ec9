// CUDA memory that is shared with other libraries, through DLPack.

#include "python/native/Bindings.h"

#include <nanobind/ndarray.h>

namespace jtg::python {
namespace {

using Code = nb::dlpack::dtype_code;

/// NumPy's letters for the kinds of element.
constexpr std::array<std::pair<char, Code>, 5> kinds{{{'b', Code::Bool},
                                                      {'V', Code::Bfloat},
                                                      {'i', Code::Int},
                                                      {'u', Code::UInt},
                                                      {'f', Code::Float}}};

/// Another library's tensor, which stays allocated while this or a copy lives.
struct Tensor {
  explicit Tensor(nb::handle capsule) {
    nb::ndarray<> changeable;
    writable = nb::try_cast(capsule, changeable, /*convert=*/false);
    if (writable)
      memory = nb::ndarray<nb::ro>(changeable);
    else if (!nb::try_cast(capsule, memory, /*convert=*/false))
      throw nb::buffer_error("its __dlpack__ gave no DLPack tensor");
  }

  std::vector<std::int64_t> shape() const {
    return {memory.shape_ptr(), memory.shape_ptr() + memory.ndim()};
  }

  bool isContiguous() const {
    std::int64_t stride = 1;
    for (std::size_t axis = memory.ndim(); axis-- > 0 && memory.size() > 0;) {
      if (memory.shape(axis) != 1 && memory.stride(axis) != stride)
        return false;
      stride *= memory.shape(axis);
    }
    return true;
  }

  /// Such as `f4`; empty for what NumPy has no name for.
  std::string dtype() const {
    nb::dlpack::dtype type = memory.dtype();
    if (Code{type.code} == Code::Bfloat)
      return type.bits == 16 && type.lanes == 1 ? "bfloat16" : "";
    for (auto [letter, code] : kinds)
      if (code == Code{type.code} && type.lanes == 1 && type.bits % 8 == 0)
        return letter + std::to_string(type.bits / 8);
    return {};
  }

  nb::ndarray<nb::ro> memory;
  bool writable = false;
};

/// A view of a bfloat16 tensor in the host's memory; otherwise None.
nb::object bfloat16Bits(nb::pointer_and_handle<Tensor> tensor) {
  const nb::ndarray<nb::ro> &memory = tensor.p->memory;
  if (tensor.p->dtype() != "bfloat16" ||
      memory.device_type() != nb::device::cpu::value)
    return nb::none();
  std::vector<std::size_t> shape(memory.shape_ptr(),
                                 memory.shape_ptr() + memory.ndim());
  nb::object view = nb::cast(nb::ndarray<nb::numpy, std::uint16_t>(
      const_cast<void *>(memory.data()), shape.size(), shape.data(), tensor.h,
      memory.stride_ptr()));
  if (!tensor.p->writable)
    view.attr("flags").attr("writeable") = false;
  return view;
}

Held<Buffer> wrap(const Held<Context> &context, ElementType type,
                  const Tensor &tensor, std::size_t length) {
  auto owner = std::make_shared<Tensor>(tensor);
  return context->wrap(type,
                       reinterpret_cast<std::uintptr_t>(tensor.memory.data()),
                       length, std::move(owner));
}

nb::object exportTensor(nb::pointer_and_handle<Held<Buffer>> buffer,
                        const std::vector<std::size_t> &shape, char kind,
                        std::uint8_t bytes, int device) {
  nb::dlpack::dtype type{.bits = std::uint8_t(bytes * 8), .lanes = 1};
  for (auto [letter, code] : kinds)
    if (letter == kind)
      type.code = static_cast<std::uint8_t>(code);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): DLPack's form of an address
  auto *address = reinterpret_cast<void *>((*buffer.p)->deviceAddress());
  return nb::cast(nb::ndarray<nb::array_api>(
      address, shape.size(), shape.data(), buffer.h, nullptr, type,
      nb::device::cuda::value, device));
}

} // namespace

void bindTensors(nb::module_ &module, nb::class_<Held<Context>> &context) {
  nb::class_<Tensor>(module, "Tensor")
      .def(nb::init<nb::handle>())
      .def_ro("writable", &Tensor::writable)
      .def_prop_ro("shape", &Tensor::shape)
      .def_prop_ro("contiguous", &Tensor::isContiguous)
      .def_prop_ro("dtype", &Tensor::dtype)
      .def("bfloat16_bits", &bfloat16Bits);
  module.def(
      "export_tensor", &exportTensor,
      nb::sig("def export_tensor(buffer: Buffer, shape: tuple[int, ...], "
              "kind: str, size: int, device: int, /) -> typing.Any"));

  using Self = const Held<Context> &;
  context.def("wrap", &wrap, Unlocked())
      .def(
          "wait_for_stream",
          [](Self self, std::uintptr_t stream) { self->waitForStream(stream); },
          Unlocked())
      .def(
          "signal_stream",
          [](Self self, std::uintptr_t stream) { self->signalStream(stream); },
          Unlocked());
}

} // namespace jtg::python
