#include "tools/jtg/Images.h"

#include <algorithm>
#include <cmath>
#include <ostream>

#include <png.h>

namespace jtg::cli {
namespace {

/// Checked before any memory is taken for what a header claims.
constexpr std::uint64_t maxPngPixels = std::uint64_t{1} << 28;

struct Png : png_image {
  Png() : png_image{.version = PNG_IMAGE_VERSION} {}
  Png(const Png &) = delete;
  ~Png() { png_image_free(this); }
};

Layout channelOf(ImageFormat format) {
  return layoutOf({.type = format.scalar()});
}

ImageShape readPng(const std::string &file, ImageKind kind, Array &storage) {
  Png png;
  auto check = [&](int succeeded) {
    if (!succeeded)
      throw Failure(
          Exit::Refused,
          concat("'", file, "' cannot be read as a PNG: ", png.message));
  };
  check(png_image_begin_read_from_file(&png, file.c_str()));
  if (std::uint64_t{png.width} * png.height > maxPngPixels)
    throw Failure(Exit::Refused,
                  concat("'", file, "' has ", png.width, "x", png.height,
                         " pixels, but the limit is ", maxPngPixels));
  if (kind != ImageKind::D2 && kind != ImageKind::D2Mipmapped)
    throw Failure(Exit::Usage, concat("a ", nameOf(kind),
                                      " image takes a .npy file, not a PNG"));
  ImageShape shape = ImageShape::ofArray(kind, ChannelType::UNorm8,
                                         {png.height, png.width, 4});
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  storage.bytes.resize(shape.length());
  check(png_image_finish_read(&png, nullptr, storage.bytes.data(), 0, nullptr));
  return shape;
}

ImageShape readTexels(const std::string &file, ImageKind kind, Array &storage) {
  constexpr std::array<std::string_view, 4> codes{"f4", "i4", "u4", "u1"};
  std::string code = readNpyTypeCode(file);
  const auto *found = std::ranges::find(codes, code);
  if (found == codes.end())
    throw Failure(
        Exit::Usage,
        concat("'", file, "' holds '", code,
               "', but an image holds float32, int32, uint32 or uint8"));
  auto type = static_cast<ChannelType>(found - codes.begin());
  storage = readNpy(file, channelOf({.type = type}));
  return ImageShape::ofArray(kind, type,
                             {storage.shape.begin(), storage.shape.end()});
}

ImageShape makeZeros(std::string_view text, const ImageUse &use,
                     Array &storage) {
  std::string_view sizes = text.substr(0, text.find(','));
  ImageShape shape{use.kind, {.type = ChannelType::Float}};
  if (!use.channelTypes.empty())
    shape.format.type = use.channelTypes.front();
  if (sizes != text) {
    std::string_view name = text.substr(sizes.size() + 1);
    std::optional<ImageFormat> format = parseImageFormat(name);
    if (!format)
      throw Failure(Exit::Usage,
                    concat("'", name,
                           "' is not a format such as rgba-unorm8, "
                           "r-float, rg-int or depth-float"));
    shape.format = *format;
  }
  for (auto size : std::views::split(sizes, 'x'))
    shape.sizes.push_back(
        parseInteger({size.begin(), size.end()}, 1, maxLength));
  storage.bytes.resize(shape.length() * sizeOf(shape.format.scalar()));
  return shape;
}

} // namespace

bool namesPng(const std::string &file) {
  return lowerCase(file).ends_with(".png");
}

HostImage parseImage(const std::string &text, const ImageUse &use,
                     Array &storage) try {
  constexpr std::string_view zeros = "zeros:";
  ImageShape shape = text.starts_with(zeros)
                         ? makeZeros(text.substr(zeros.size()), use, storage)
                     : namesPng(text) ? readPng(text, use.kind, storage)
                                      : readTexels(text, use.kind, storage);
  ImageFormat format = shape.format;
  storage.element = channelOf(format);
  storage.isUnsigned =
      format.type == ChannelType::UInt || format.type == ChannelType::UNorm8;
  // Mip levels have no shape in common.
  if (shape.length(0) != shape.length())
    storage.shape = {shape.length()};
  else if (std::vector sizes = shape.arrayShape(0); storage.shape.empty())
    storage.shape.assign(sizes.begin(), sizes.end());
  return {shape,
          {format.scalar(), storage.bytes.data(), storage.length(),
           /*writable=*/true}};
} catch (const Error &error) {
  throw Failure(Exit::Usage, error.what());
}

bool fitsPng(const ImageShape &shape) {
  return (shape.kind == ImageKind::D2 ||
          shape.kind == ImageKind::D2Mipmapped) &&
         shape.format.order != ChannelOrder::Rg &&
         shape.format.scalar() != ScalarType::Int;
}

void writePng(const std::string &file, const HostImage &image) {
  const auto &[shape, texels] = image;
  std::vector<std::uint8_t> channels(shape.length(0));
  if (shape.format.type == ChannelType::UNorm8)
    std::memcpy(channels.data(), texels.data, channels.size());
  else
    std::transform(
        reinterpret_cast<const float *>(texels.data),
        reinterpret_cast<const float *>(texels.data) + channels.size(),
        channels.begin(), [](float value) {
          return value > 0 ? std::rint(std::min(value, 1.0F) * 255) : 0;
        });
  Png png;
  png.width = shape.sizes[0];
  png.height = shape.sizes[1];
  png.format = shape.format.channels() == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGBA;
  std::string encoded(PNG_IMAGE_PNG_SIZE_MAX(png), '\0');
  png_alloc_size_t size = encoded.size();
  if (!png_image_write_to_memory(&png, encoded.data(), &size, 0,
                                 channels.data(), 0, nullptr))
    throw Failure(Exit::Refused,
                  concat("cannot write '", file, "': ", png.message));
  writeFile(file, [&](std::ostream &out) { out.write(encoded.data(), size); });
}

} // namespace jtg::cli
