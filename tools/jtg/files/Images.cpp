#include "tools/jtg/files/Images.h"

#include "tools/jtg/files/Jpeg.h"
#include "tools/jtg/files/Png.h"

#include <algorithm>
#include <fstream>

namespace jtg::cli {
namespace {

Layout channelOf(ImageFormat format) {
  return layoutOf({.type = format.scalar()});
}

std::string extensionOf(const std::string &file) {
  return lowerCase(std::filesystem::path(file).extension().string());
}

bool namesJpeg(const std::string &file) {
  std::string extension = extensionOf(file);
  return extension == ".jpg" || extension == ".jpeg" || extension == ".jfif";
}

/// A downloaded picture often has the other format's extension.
bool holdsJpeg(const std::string &file) {
  constexpr int jpegStart = 0xFF;
  constexpr int pngStart = 0x89;
  int first = std::ifstream(file, std::ios::binary).get();
  return first == jpegStart || (first != pngStart && namesJpeg(file));
}

ImageShape readPicture(const std::string &file, ImageKind kind,
                       Array &storage) {
  if (kind != ImageKind::D2 && kind != ImageKind::D2Mipmapped)
    throw Failure(
        Exit::Usage,
        concat("a ", nameOf(kind), " image takes a .npy file, not a picture"));
  ImageShape shape =
      (holdsJpeg(file) ? readJpeg : readPng)(file, storage.bytes);
  return ImageShape::ofArray(kind, shape.format.type, shape.arrayShape(0));
}

ImageShape readTexels(const std::string &file, ImageKind kind, Array &storage) {
  using enum ChannelType;
  const std::map<std::string, ChannelType> types{{"f4", Float}, {"f8", Float},
                                                 {"i4", Int},   {"i8", Int},
                                                 {"u4", UInt},  {"u1", UNorm8}};
  std::string code = readNpyTypeCode(file);
  if (!types.contains(code))
    throw Failure(
        Exit::Usage,
        concat("'", file, "' holds '", code,
               "', but an image holds float32, int32, uint32 or uint8"));
  ChannelType type = types.at(code);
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

bool namesPng(const std::string &file) { return extensionOf(file) == ".png"; }

bool namesNpy(const std::string &file) {
  return extensionOf(file) == ".npy" || extensionOf(file).empty();
}

void requireFewPixels(const std::string &file, std::uint32_t width,
                      std::uint32_t height) {
  constexpr std::uint64_t maxPixels = std::uint64_t{1} << 28;
  if (std::uint64_t{width} * height > maxPixels)
    throw Failure(Exit::Refused,
                  concat("'", file, "' has ", width, "x", height,
                         " pixels, but the limit is ", maxPixels));
}

HostImage parseImage(const std::string &text, const ImageUse &use,
                     Array &storage) try {
  constexpr std::string_view zeros = "zeros:";
  bool isPicture = namesPng(text) || namesJpeg(text);
  if (!text.starts_with(zeros) && !isPicture && !namesNpy(text))
    throw Failure(Exit::Usage,
                  concat("expected a .png, .jpg or .npy file, or zeros:WxH, "
                         "but found '",
                         text, "'"));
  ImageShape shape = text.starts_with(zeros)
                         ? makeZeros(text.substr(zeros.size()), use, storage)
                     : isPicture ? readPicture(text, use.kind, storage)
                                 : readTexels(text, use.kind, storage);
  ImageFormat format = shape.format;
  storage.element = channelOf(format);
  if (format.type == ChannelType::UInt || format.type == ChannelType::UNorm8)
    storage.unsignedOffsets = {0};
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

} // namespace jtg::cli
