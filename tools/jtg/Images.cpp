#include "tools/jtg/Images.h"

#include "tools/jtg/Png.h"

#include <algorithm>

namespace jtg::cli {
namespace {

Layout channelOf(ImageFormat format) {
  return layoutOf({.type = format.scalar()});
}

ImageShape readPicture(const std::string &file, ImageKind kind,
                       Array &storage) {
  if (kind != ImageKind::D2 && kind != ImageKind::D2Mipmapped)
    throw Failure(Exit::Usage, concat("a ", nameOf(kind),
                                      " image takes a .npy file, not a PNG"));
  ImageShape shape = readPng(file, storage.bytes);
  return ImageShape::ofArray(kind, shape.format.type, shape.arrayShape(0));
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

bool namesOtherFormat(const std::string &file) {
  std::string extension =
      lowerCase(std::filesystem::path(file).extension().string());
  return !extension.empty() && extension != ".png" && extension != ".npy";
}

HostImage parseImage(const std::string &text, const ImageUse &use,
                     Array &storage) try {
  constexpr std::string_view zeros = "zeros:";
  if (!text.starts_with(zeros) && namesOtherFormat(text))
    throw Failure(Exit::Usage,
                  concat("expected a .png or .npy file, or zeros:WxH, but "
                         "found '",
                         text, "'"));
  ImageShape shape = text.starts_with(zeros)
                         ? makeZeros(text.substr(zeros.size()), use, storage)
                     : namesPng(text) ? readPicture(text, use.kind, storage)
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

} // namespace jtg::cli
