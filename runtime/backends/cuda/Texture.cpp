#include "runtime/backends/cuda/Texture.h"

namespace jtg::backend::cuda {

CudaTexture::CudaTexture(const PrimaryContext &context,
                         const TextureShape &shape)
    : texelBytes(shape.texelBytes()),
      array(context, context.api.cuArrayDestroy),
      texture(context, context.api.cuTexObjectDestroy),
      surface(context, context.api.cuSurfObjectDestroy) {
  Current api(context);
  ArrayDescriptor descriptor{.width = shape.size[0],
                             .height = shape.size[1],
                             .depth = shape.isVolume ? shape.size[2] : 0,
                             .format = shape.channelBytes == 1
                                           ? ArrayDescriptor::unsignedBytes
                                           : ArrayDescriptor::unsignedInts,
                             .channels = shape.channels};
  api->check(api->cuArray3DCreate_v2(&array.handle, &descriptor),
             "create an image");
  ResourceDescriptor resource{.array = array.handle};
  TextureDescriptor nearest;
  api->check(
      api->cuTexObjectCreate(&texture.handle, &resource, &nearest, nullptr),
      "create a texture object");
  api->check(api->cuSurfObjectCreate(&surface.handle, &resource),
             "create a surface object");
}

Extent CudaTexture::maxSize(const PrimaryContext &context, bool isVolume) {
  using enum DeviceAttribute;
  auto get = [&](DeviceAttribute which) {
    return context.api.attribute(context.device, which);
  };
  if (isVolume)
    return {get(MaxSurface3DWidth), get(MaxSurface3DHeight),
            get(MaxSurface3DDepth)};
  return {get(MaxSurface2DWidth), get(MaxSurface2DHeight), 1};
}

void CudaTexture::transfer(const Box &box, const std::byte *host,
                           bool toDevice) const {
  std::size_t rowBytes = box.size[0] * texelBytes;
  BoxCopy::Side onHost{.memoryType = BoxCopy::hostMemory,
                       .host = host,
                       .pitch = rowBytes,
                       .height = box.size[1]};
  BoxCopy::Side onDevice{.xBytes = box.origin[0] * texelBytes,
                         .y = box.origin[1],
                         .z = box.origin[2],
                         .memoryType = BoxCopy::arrayMemory,
                         .array = array.handle};
  BoxCopy copy{toDevice ? onHost : onDevice, toDevice ? onDevice : onHost,
               rowBytes, box.size[1], box.size[2]};
  Current api(array.context);
  Handle stream = array.context.stream;
  api->check(api->cuMemcpy3DAsync_v2(&copy, stream), "copy an image");
  api->check(api->cuStreamSynchronize(stream), "copy an image");
}

void CudaTexture::upload(const Box &to, std::span<const std::byte> from) {
  transfer(to, from.data(), /*toDevice=*/true);
}

void CudaTexture::download(const Box &from, std::span<std::byte> to) {
  transfer(from, to.data(), /*toDevice=*/false);
}

} // namespace jtg::backend::cuda
