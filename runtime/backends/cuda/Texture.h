// Textures, as CUDA arrays.

#ifndef JTG_RUNTIME_BACKENDS_CUDA_TEXTURE_H
#define JTG_RUNTIME_BACKENDS_CUDA_TEXTURE_H

#include "runtime/backends/cuda/Library.h"

namespace jtg::backend::cuda {

class CudaTexture final : public Texture {
public:
  CudaTexture(const PrimaryContext &context, const TextureShape &shape);

  static Extent maxSize(const PrimaryContext &context, bool isVolume);
  void upload(const Box &to, std::span<const std::byte> from) override;
  void download(const Box &from, std::span<std::byte> to) override;
  /// The surface object, to write, or else the texture object.
  std::uint64_t objectFor(bool isWritten) const {
    return reinterpret_cast<std::uint64_t>(
        (isWritten ? surface : texture).handle);
  }

private:
  void transfer(const Box &box, const std::byte *host, bool toDevice) const;

  std::size_t texelBytes;
  Owned array;
  Owned texture;
  Owned surface;
};

} // namespace jtg::backend::cuda

#endif // JTG_RUNTIME_BACKENDS_CUDA_TEXTURE_H
