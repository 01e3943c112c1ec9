#include "tools/jtg/files/Png.h"

#include "tools/jtg/files/Images.h"

#include <algorithm>
#include <cmath>
#include <ostream>

#include <png.h>

namespace jtg::cli {
namespace {

/// Not libpng's simplified reader, which converts samples to sRGB.
class PngReader {
public:
  explicit PngReader(const std::string &file) : file(file) {}
  PngReader(const PngReader &) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  ImageShape readHeader() {
    stream.reset(std::fopen(file.c_str(), "rb"));
    if (!stream)
      refuse(std::strerror(errno));
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError,
                                 [](png_structp, png_const_charp) {});
    info = png_create_info_struct(png);
    if (!info)
      throw std::bad_alloc();
    png_init_io(png, stream.get());
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips profiles, text and all else that the samples do not depend on.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, info);
    std::uint32_t width = png_get_image_width(png, info);
    std::uint32_t height = png_get_image_height(png, info);
    requireFewPixels(file, width, height);
    bool isDeep = png_get_bit_depth(png, info) == 16;
    return {ImageKind::D2,
            {.type = isDeep ? ChannelType::Float : ChannelType::UNorm8},
            {width, height}};
  }

  /// Four samples a pixel, of one byte or of two with the high one first.
  std::vector<std::byte> readSamples() {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    std::size_t rowBytes = png_get_rowbytes(png, info);
    std::vector<std::byte> samples(rowBytes * png_get_image_height(png, info));
    for (int pass = 0; pass < passes; ++pass)
      for (std::size_t row = 0; row < samples.size(); row += rowBytes)
        png_read_row(png, reinterpret_cast<png_bytep>(&samples[row]), nullptr);
    return samples;
  }

private:
  [[noreturn]] void refuse(std::string_view problem) const {
    throw Failure(Exit::Refused,
                  concat("'", file, "' cannot be read as a PNG: ", problem));
  }

  /// libpng expects to be left by a long jump, so it is safe to unwind.
  static void onError(png_structp png, png_const_charp message) {
    const auto &self = *static_cast<PngReader *>(png_get_error_ptr(png));
    self.refuse(std::feof(self.stream.get()) ? "it is cut short" : message);
  }

  const std::string &file;
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> stream{nullptr, std::fclose};
  png_structp png = nullptr;
  png_infop info = nullptr;
};

std::vector<std::byte> fractionsOf(const std::vector<std::byte> &pairs) {
  std::vector<std::byte> floats(pairs.size() / 2 * sizeof(float));
  for (std::size_t i = 0; i < pairs.size() / 2; ++i) {
    int sample =
        to_integer<int>(pairs[2 * i]) << 8 | to_integer<int>(pairs[2 * i + 1]);
    float fraction = static_cast<float>(sample) / 0xFFFF;
    std::memcpy(&floats[i * sizeof fraction], &fraction, sizeof fraction);
  }
  return floats;
}

} // namespace

ImageShape readPng(const std::string &file, std::vector<std::byte> &texels) {
  PngReader reader(file);
  ImageShape shape = reader.readHeader();
  texels = reader.readSamples();
  if (shape.format.type == ChannelType::Float)
    texels = fractionsOf(texels);
  return shape;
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
  png_image png{.version = PNG_IMAGE_VERSION};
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
