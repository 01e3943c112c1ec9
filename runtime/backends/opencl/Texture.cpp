#include "runtime/backends/opencl/Texture.h"

#include <algorithm>
#include <cstring>

namespace jtg::backend::opencl {

static cl_mem_object_type typeOf(const TextureShape &shape) {
  return shape.isVolume ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
}

/// OpenCL promises only formats of four channels.
static cl_image_format formatOf(const Queue &queue, const TextureShape &shape) {
  auto list = [&](cl_uint room, cl_image_format *formats) {
    cl_uint count = 0;
    check(queue.api.clGetSupportedImageFormats(queue.context.get(),
                                               CL_MEM_READ_WRITE, typeOf(shape),
                                               room, formats, &count),
          "list its image formats");
    return count;
  };
  std::vector<cl_image_format> known(list(0, nullptr));
  list(known.size(), known.data());
  cl_channel_type type =
      shape.channelBytes == 1 ? CL_UNSIGNED_INT8 : CL_UNSIGNED_INT32;
  cl_channel_order narrow = shape.channels == 1 ? CL_R : CL_RG;
  bool hasNarrow = std::ranges::any_of(known, [&](cl_image_format format) {
    return format.image_channel_order == narrow &&
           format.image_channel_data_type == type;
  });
  return {shape.channels < 4 && hasNarrow ? narrow : CL_RGBA, type};
}

OpenClTexture::OpenClTexture(Queue &queue, const TextureShape &shape)
    : queue(queue), format(formatOf(queue, shape)),
      hostBytes(shape.texelBytes()),
      deviceBytes(format.image_channel_order == CL_RGBA
                      ? std::size_t{4} * shape.channelBytes
                      : hostBytes),
      reservation(queue, Box{{}, shape.size}.texels() * deviceBytes),
      image(nullptr, queue.api.clReleaseMemObject) {
  cl_image_desc description{.image_type = typeOf(shape),
                            .image_width = shape.size[0],
                            .image_height = shape.size[1],
                            .image_depth = shape.size[2]};
  cl_int status = CL_SUCCESS;
  image.reset(queue.api.clCreateImage(queue.context.get(), reservation.flags(),
                                      &format, &description, nullptr, &status));
  reservation.commit(handle(), status);
}

Extent OpenClTexture::maxSize(const Hardware &hardware, bool isVolume) {
  if (!hardware.get<cl_bool>(CL_DEVICE_IMAGE_SUPPORT))
    throw noImages("its OpenCL driver does not offer them");
  auto get = [&](cl_device_info what) -> std::uint32_t {
    return hardware.get<std::size_t>(what);
  };
  if (!isVolume)
    return {get(CL_DEVICE_IMAGE2D_MAX_WIDTH), get(CL_DEVICE_IMAGE2D_MAX_HEIGHT),
            1};
  return {get(CL_DEVICE_IMAGE3D_MAX_WIDTH), get(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
          get(CL_DEVICE_IMAGE3D_MAX_DEPTH)};
}

template <typename Enqueue, typename Data>
void OpenClTexture::transfer(Enqueue function, const Box &box, Data *data) {
  std::array<std::size_t, 3> origin{box.origin[0], box.origin[1],
                                    box.origin[2]};
  std::array<std::size_t, 3> size{box.size[0], box.size[1], box.size[2]};
  queue.enqueue("copy an image", function, handle(), CL_BLOCKING, origin.data(),
                size.data(), 0, 0, data);
  queue.ensureFinished();
}

void OpenClTexture::upload(const Box &to, std::span<const std::byte> from) {
  if (deviceBytes == hostBytes)
    return transfer(queue.api.clEnqueueWriteImage, to, from.data());
  std::vector<std::byte> wide(to.texels() * deviceBytes);
  for (std::size_t i = 0; i < to.texels(); ++i)
    std::memcpy(&wide[i * deviceBytes], &from[i * hostBytes], hostBytes);
  transfer(queue.api.clEnqueueWriteImage, to, wide.data());
}

void OpenClTexture::download(const Box &from, std::span<std::byte> to) {
  if (deviceBytes == hostBytes)
    return transfer(queue.api.clEnqueueReadImage, from, to.data());
  std::vector<std::byte> wide(from.texels() * deviceBytes);
  transfer(queue.api.clEnqueueReadImage, from, wide.data());
  for (std::size_t i = 0; i < from.texels(); ++i)
    std::memcpy(&to[i * hostBytes], &wide[i * deviceBytes], hostBytes);
}

} // namespace jtg::backend::opencl
