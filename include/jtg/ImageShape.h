// What describes an image and a sampler. docs/images.md is the manual.

#ifndef JTG_IMAGESHAPE_H
#define JTG_IMAGESHAPE_H

#include "jtg/Bundle.h"

namespace jtg {

enum class ChannelOrder : std::uint8_t { R, Rg, Rgba, Depth };

struct ImageFormat {
  ChannelOrder order = ChannelOrder::Rgba;
  ChannelType type = ChannelType::UNorm8;

  bool operator==(const ImageFormat &) const = default;
  std::uint32_t channels() const {
    return order == ChannelOrder::Rgba ? 4 : order == ChannelOrder::Rg ? 2 : 1;
  }
  /// What holds a channel in the host's arrays.
  ScalarType scalar() const {
    return type == ChannelType::UNorm8  ? ScalarType::Byte
           : type == ChannelType::Float ? ScalarType::Float
                                        : ScalarType::Int;
  }
};

/// `rgba-unorm8`, `r-float`, `rg-uint`, `depth-float` and so on.
JTG_API std::string nameOf(ImageFormat format);
JTG_API std::optional<ImageFormat> parseImageFormat(std::string_view name);
JTG_API std::optional<ImageKind> parseImageKind(std::string_view name);

/// What each of a kind's sizes is, such as `width`, `height` and `layers`.
JTG_API std::vector<std::string_view> axesOf(ImageKind kind);

/// On the host, an image is its channels, texel by texel, with the first size
/// running fastest. Each mip level is half as wide and high as the one before.
struct JTG_API ImageShape {
  ImageKind kind = ImageKind::D2;
  ImageFormat format;
  /// One for each of `axesOf(kind)`.
  std::vector<std::int64_t> sizes;

  bool operator==(const ImageShape &) const = default;
  /// The length of an array that holds one level, or all. Throws an `Error` if
  /// there is no such level, or no image can have this shape.
  std::size_t length(std::optional<std::int64_t> level = {}) const;

  /// One level as NumPy would hold it: the sizes in reverse, then the channels.
  std::vector<std::int64_t> arrayShape(std::int64_t level) const;
  /// The inverse. One channel needs no dimension, and there is one mip level.
  static ImageShape ofArray(ImageKind kind, ChannelType type,
                            const std::vector<std::int64_t> &dimensions);
};

/// `640x480 rgba-unorm8 2d image`.
JTG_API std::string nameOf(const ImageShape &shape);

struct Sampler {
  enum class Filter : std::uint8_t { Nearest, Linear };
  /// What lies outside an image.
  enum class Addressing : std::uint8_t {
    None, ///< as `ClampToEdge`
    ClampToEdge,
    Clamp, ///< zeros
    Repeat,
    MirroredRepeat,
  };

  Filter filter = Filter::Nearest;
  Addressing addressing = Addressing::ClampToEdge;
  /// Whether float coordinates run from 0 to 1, rather than count texels.
  bool normalized = false;
};

/// From words between commas, such as `linear,repeat,normalized`. Throws an
/// `Error` that lists the words.
JTG_API Sampler parseSampler(std::string_view text);

} // namespace jtg

#endif // JTG_IMAGESHAPE_H
