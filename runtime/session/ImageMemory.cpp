// Where an image's texels lie in its texture. docs/bundle.md has the
// places, which the compiler's passes/lower/ExpandImages.cpp must agree with.

#include "runtime/session/ImageMemory.h"

#include "runtime/planning/Mapping.h"
#include "runtime/support/Text.h"

#include <algorithm>

namespace jtg::detail {

using backend::Box;

/// The parts of the texture that hold the host's array, in its order.
static std::vector<Box> boxesOf(const ImageShape &shape,
                                std::optional<std::int64_t> level = {}) {
  Extent size{1, 1, 1};
  std::ranges::copy(shape.sizes, size.begin());
  auto [width, height, depth] = size;
  std::vector<Box> boxes;
  if (shape.sizes.size() == 1) {
    constexpr std::uint32_t row = 4096;
    if (width >= row)
      boxes.push_back({{}, {row, width / row, 1}});
    if (width % row != 0)
      boxes.push_back({{0, width / row, 0}, {width % row, 1, 1}});
    return boxes;
  }
  if (shape.kind != ImageKind::D2Mipmapped)
    return {{{}, size}};
  for (std::uint32_t each = 0; each < depth; ++each) {
    std::uint32_t across = width >> each;
    std::uint32_t down = height >> each;
    Extent origin{across, height + (across == 0 ? down : 0), 0};
    if (level.value_or(each) == each)
      boxes.push_back({each == 0 ? Extent{} : origin,
                       {std::max(across, 1U), std::max(down, 1U), 1}});
  }
  return boxes;
}

static backend::TextureShape textureOf(const ImageShape &shape) {
  backend::TextureShape texture{
      .isVolume =
          shape.sizes.size() == 3 && shape.kind != ImageKind::D2Mipmapped,
      .channels = shape.format.channels(),
      .channelBytes =
          static_cast<std::uint32_t>(sizeOf(shape.format.scalar()))};
  for (const Box &box : boxesOf(shape))
    for (std::size_t a = 0; a < 3; ++a)
      texture.size[a] = std::max(texture.size[a], box.origin[a] + box.size[a]);
  return texture;
}

ImageMemory::ImageMemory(std::shared_ptr<Session> owner, ImageShape wanted)
    : session(std::move(owner)), shape(std::move(wanted)) {
  shape.length();
  backend::TextureShape texture = textureOf(shape);
  Extent most = session->device().maxTextureSize(texture.isVolume);
  if (!std::ranges::equal(texture.size, most, std::less_equal()))
    throw Error(
        {.kind = ErrorKind::Capability,
         .blocker = "image-too-large",
         .summary = concat("a ", nameOf(shape), " needs a texture of ",
                           shapeOf(texture.size),
                           ", but the device's largest is ", shapeOf(most)),
         .help = "split the image, or use another device"});
  allocation = session->make<Allocation, Session::Ending::Waits>(
      session, session->memory.adopt(session->device().createTexture(texture)));
}

void ImageMemory::requireFit(const HostArray &array,
                             std::optional<std::int64_t> level) const {
  if (!allocation)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "image-closed",
                 .summary = "the image is closed"});
  ElementType type = shape.format.scalar();
  if (array.type != type || array.length != shape.length(level))
    throw Error(
        {.kind = ErrorKind::Invocation,
         .blocker = "image-data-mismatch",
         .summary = concat(level ? concat("level ", *level, " of ") : "", "a ",
                           nameOf(shape), " is ", spell(type), "[",
                           shape.length(level), "], but the array is ",
                           spell(array.type), "[", array.length, "]")});
  if (!array.data)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "argument-null",
                 .summary = "the image's array is null"});
}

template <typename Transfer>
static void forEachBox(const ImageMemory &image, const HostArray &array,
                       std::optional<std::int64_t> level, Transfer transfer) {
  auto &texture = static_cast<backend::Texture &>(*image.allocation->memory);
  std::byte *next = array.data;
  for (const Box &box : boxesOf(image.shape, level)) {
    std::size_t bytes =
        box.texels() * image.shape.format.channels() * array.type.size;
    (texture.*transfer)(box, {next, bytes});
    next += bytes;
  }
}

void ImageMemory::upload(const HostArray &from,
                         std::optional<std::int64_t> level) const {
  session->markBusy();
  forEachBox(*this, from, level, &backend::Texture::upload);
}

void ImageMemory::download(const HostArray &to,
                           std::optional<std::int64_t> level) const {
  forEachBox(*this, to, level, &backend::Texture::download);
}

} // namespace jtg::detail
