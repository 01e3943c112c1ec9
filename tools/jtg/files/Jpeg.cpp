#include "tools/jtg/files/Jpeg.h"

#include "tools/jtg/files/Images.h"

#include <algorithm>
#include <cstdio>

// jerror.h needs what jpeglib.h defines.
#include <jpeglib.h>

#include <jerror.h>

namespace jtg::cli {
namespace {

constexpr std::size_t pixelBytes = 4;

/// What a viewer does to the stored pixels. A camera stores them as its sensor
/// lay.
struct Orientation {
  bool transposes = false;
  bool mirrorsColumns = false;
  bool mirrorsRows = false;
};

/// `tiff` is a header, then a table of 12-byte fields.
Orientation orientationIn(std::span<const JOCTET> tiff) {
  constexpr unsigned orientationTag = 0x112;
  auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= tiff.size(); ++i)
      value = value << 8 | tiff[at + (tiff[0] == 'M' ? i : size - 1 - i)];
    return value;
  };
  std::size_t table = number(4, 4);
  for (std::size_t i = 0; i < number(table, 2); ++i)
    if (std::size_t field = table + 2 + 12 * i;
        number(field, 2) == orientationTag) {
      std::size_t code = number(field + 8, 2);
      auto isAny = [&](std::initializer_list<std::size_t> codes) {
        return std::ranges::count(codes, code) != 0;
      };
      return {isAny({5, 6, 7, 8}), isAny({2, 3, 7, 8}), isAny({3, 4, 6, 7})};
    }
  return {};
}

class JpegReader {
public:
  explicit JpegReader(const std::string &file) : file(file) {}
  JpegReader(const JpegReader &) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg); }

  ImageShape read(std::vector<std::byte> &texels) {
    readHeader();
    Orientation turn = orientation();
    std::uint32_t width = jpeg.image_width;
    std::uint32_t height = jpeg.image_height;
    jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    texels.resize(std::size_t{width} * height * pixelBytes);
    std::vector<JSAMPLE> row(width * pixelBytes);
    for (std::size_t y = 0; y < height; ++y) {
      JSAMPROW start = row.data();
      jpeg_read_scanlines(&jpeg, &start, 1);
      std::size_t down = turn.mirrorsRows ? height - 1 - y : y;
      for (std::size_t x = 0; x < width; ++x) {
        std::size_t across = turn.mirrorsColumns ? width - 1 - x : x;
        std::size_t pixel =
            turn.transposes ? across * height + down : down * width + across;
        std::memcpy(&texels[pixel * pixelBytes], &row[x * pixelBytes],
                    pixelBytes);
      }
    }
    if (turn.transposes)
      std::swap(width, height);
    return {ImageKind::D2, {.type = ChannelType::UNorm8}, {width, height}};
  }

private:
  static constexpr int exifMarker = JPEG_APP0 + 1;

  void readHeader() {
    stream.reset(std::fopen(file.c_str(), "rb"));
    if (!stream)
      refuse(std::strerror(errno));
    jpeg.err = jpeg_std_error(&errors);
    errors.error_exit = onError;
    errors.emit_message = onMessage;
    jpeg.client_data = this;
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, stream.get());
    jpeg_save_markers(&jpeg, exifMarker, UINT16_MAX);
    jpeg_read_header(&jpeg, /*require_image=*/TRUE);
    requireFewPixels(file, jpeg.image_width, jpeg.image_height);
    if (jpeg.jpeg_color_space == JCS_CMYK || jpeg.jpeg_color_space == JCS_YCCK)
      refuse("it is in CMYK; save it in RGB");
  }

  Orientation orientation() const {
    constexpr std::string_view exif("Exif\0\0", 6);
    for (jpeg_saved_marker_ptr it = jpeg.marker_list; it; it = it->next)
      if (std::span data(it->data, it->data_length);
          data.size() > exif.size() &&
          std::ranges::equal(data.first(exif.size()), exif))
        return orientationIn(data.subspan(exif.size()));
    return {};
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    throw Failure(Exit::Refused,
                  concat("'", file, "' cannot be read as a JPEG: ", problem));
  }

  /// libjpeg expects to be left by a long jump, so it is safe to unwind.
  static void onError(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    static_cast<JpegReader *>(jpeg->client_data)
        ->refuse(jpeg->err->msg_code == JWRN_JPEG_EOF ? "it is cut short"
                                                      : message.data());
  }

  /// After most warnings it would make up the pixels that it lacks.
  static void onMessage(j_common_ptr jpeg, int level) {
    constexpr std::array harmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR,
                                  JWRN_NOT_SEQUENTIAL};
    if (level < 0 && std::ranges::count(harmless, jpeg->err->msg_code) == 0)
      onError(jpeg);
  }

  const std::string &file;
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> stream{nullptr, std::fclose};
  jpeg_error_mgr errors{};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  jpeg_decompress_struct jpeg{};
};

} // namespace

ImageShape readJpeg(const std::string &file, std::vector<std::byte> &texels) {
  return JpegReader(file).read(texels);
}

} // namespace jtg::cli
