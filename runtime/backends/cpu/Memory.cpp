#include "runtime/backends/cpu/Memory.h"

#include "runtime/backends/common/DeviceLimits.h"
#include "runtime/backends/cpu/Processor.h"
#include "runtime/platform/Platform.h"

#include <cstring>

namespace jtg::backend::cpu {

void Free::operator()(std::byte *memory) const {
  platform::freeAligned(memory);
}

Bytes allocateBytes(std::size_t bytes) {
  HostRoom room(bytes);
  void *memory = platform::allocateAligned(bytes, cacheLine);
  if (!memory)
    throw noRoomOnHost(bytes);
  return {static_cast<std::byte *>(memory), Free{std::move(room)}};
}

std::byte *Scratch::reserve(std::size_t bytes) {
  if (bytes > capacity) {
    memory = allocateBytes(bytes);
    capacity = bytes;
  }
  return memory.get();
}

void Scratch::trim() {
  constexpr std::size_t mostKept = std::size_t{2} << 20;
  if (capacity > mostKept)
    *this = {};
}

namespace {

template <typename Kind>
class Owning : public Kind {
public:
  explicit Owning(std::size_t bytes) : memory(allocateBytes(bytes)) {
    this->host = memory.get();
  }

private:
  Bytes memory;
};

class ArrayTexture final : public Owning<Texture> {
public:
  ArrayTexture(const TextureShape &shape, const TextureHeader &header,
               std::size_t bytes)
      : Owning(bytes), shape(shape),
        pitch(header.texelWords * sizeof(std::uint32_t)) {
    std::memcpy(host, &header, sizeof header);
  }

  void upload(const Box &to, std::span<const std::byte> from) override {
    forEachRun(to, [&](std::byte *inside, std::size_t outside, std::size_t n) {
      std::memcpy(inside, &from[outside], n);
    });
  }

  void download(const Box &from, std::span<std::byte> to) override {
    forEachRun(from,
               [&](std::byte *inside, std::size_t outside, std::size_t n) {
                 std::memcpy(&to[outside], inside, n);
               });
  }

private:
  /// A run is a row, or a texel if those are padded to a word.
  template <typename Copy>
  void forEachRun(const Box &box, const Copy &copy) {
    std::size_t texels = pitch == shape.texelBytes() ? box.size[0] : 1;
    std::size_t bytes = texels * shape.texelBytes();
    std::size_t outside = 0;
    for (std::size_t z = 0; z < box.size[2]; ++z)
      for (std::size_t y = 0; y < box.size[1]; ++y) {
        std::size_t row =
            (box.origin[2] + z) * shape.size[1] + box.origin[1] + y;
        std::byte *start = host + sizeof(TextureHeader) +
                           (row * shape.size[0] + box.origin[0]) * pitch;
        for (std::size_t x = 0; x < box.size[0]; x += texels, outside += bytes)
          copy(start + x * pitch, outside, bytes);
      }
  }

  TextureShape shape;
  std::size_t pitch;
};

} // namespace

std::unique_ptr<Memory> allocateMemory(std::size_t bytes) {
  return std::make_unique<Owning<Memory>>(bytes);
}

std::unique_ptr<Texture> allocateTexture(const TextureShape &shape) {
  constexpr std::size_t word = sizeof(std::uint32_t);
  TextureHeader header{shape.size[0], shape.size[1],
                       shape.channelBytes == 1 ? 1 : shape.channels,
                       shape.channelBytes};
  std::size_t bytes =
      sizeof header + Box{{}, shape.size}.texels() * header.texelWords * word;
  // A kernel counts the words in an int.
  if (bytes > INT32_MAX * word)
    throw bufferTooLarge(bytes, INT32_MAX * word);
  return std::make_unique<ArrayTexture>(shape, header, bytes);
}

} // namespace jtg::backend::cpu
