// Textures, as OpenCL images.

#ifndef JTG_RUNTIME_BACKENDS_OPENCL_TEXTURE_H
#define JTG_RUNTIME_BACKENDS_OPENCL_TEXTURE_H

#include "runtime/backends/opencl/Memory.h"

namespace jtg::backend::opencl {

class OpenClTexture final : public Texture {
public:
  OpenClTexture(Queue &queue, const TextureShape &shape);

  static Extent maxSize(const Hardware &hardware, bool isVolume);
  void upload(const Box &to, std::span<const std::byte> from) override;
  void download(const Box &from, std::span<std::byte> to) override;
  cl_mem handle() const { return image.get(); }

private:
  template <typename Enqueue, typename Data>
  void transfer(Enqueue function, const Box &box, Data *data);

  Queue &queue;
  cl_image_format format;
  /// Of a texel on the host, and on the device, which may have more channels.
  std::size_t hostBytes;
  std::size_t deviceBytes;
  Reservation reservation;
  Owned<cl_mem> image;
};

} // namespace jtg::backend::opencl

#endif // JTG_RUNTIME_BACKENDS_OPENCL_TEXTURE_H
