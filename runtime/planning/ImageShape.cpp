#include "jtg/ImageShape.h"

#include "runtime/support/Names.h"
#include "runtime/support/Text.h"

#include <bit>
#include <ranges>

namespace jtg {

template <>
inline constexpr auto enumNames<ChannelOrder> =
    nameList("r", "rg", "rgba", "depth");
template <>
inline constexpr auto enumNames<Sampler::Filter> =
    nameList("nearest", "linear");
template <>
inline constexpr auto enumNames<Sampler::Addressing> =
    nameList("none", "clamp-to-edge", "clamp", "repeat", "mirrored-repeat");

std::string nameOf(ImageFormat format) {
  return concat(enumName(format.order), "-", enumName(format.type));
}

std::string nameOf(const ImageShape &shape) {
  return concat(join(shape.sizes, "x"), " ", nameOf(shape.format), " ",
                nameOf(shape.kind), " image");
}

std::optional<ImageFormat> parseImageFormat(std::string_view name) {
  std::size_t dash = name.find('-');
  auto order = parseEnum<ChannelOrder>(name.substr(0, dash));
  auto type = parseEnum<ChannelType>(name.substr(dash + 1));
  if (!order || !type)
    return std::nullopt;
  return ImageFormat{*order, *type};
}

std::optional<ImageKind> parseImageKind(std::string_view name) {
  return parseEnum<ImageKind>(name);
}

std::vector<std::string_view> axesOf(ImageKind kind) {
  switch (kind) {
  case ImageKind::D1:
  case ImageKind::D1Buffer:
    return {"width"};
  case ImageKind::D1Array:
    return {"width", "layers"};
  case ImageKind::D2:
    return {"width", "height"};
  case ImageKind::D2Array:
    return {"width", "height", "layers"};
  case ImageKind::D2Mipmapped:
    return {"width", "height", "levels"};
  case ImageKind::D2Multisampled:
    return {"width", "height", "samples"};
  case ImageKind::D3:
    break;
  }
  return {"width", "height", "depth"};
}

/// The sizes that one mip level has.
static std::size_t rankOf(ImageKind kind) {
  return kind == ImageKind::D2Mipmapped ? 2 : axesOf(kind).size();
}

std::size_t ImageShape::length(std::optional<std::int64_t> level) const {
  auto require = [&](bool holds, const char *blocker, const auto &...problem) {
    if (!holds)
      throw Error({.kind = ErrorKind::Invocation,
                   .blocker = blocker,
                   .summary = concat("a ", nameOf(*this), " ", problem...)});
  };
  require(format.order != ChannelOrder::Depth ||
              format.type == ChannelType::Float,
          "image-format-invalid", "cannot be: a depth is a float");
  require(sizes.size() == axesOf(kind).size(), "image-size-invalid",
          "needs these sizes: ", join(axesOf(kind), ", "));
  require(std::ranges::min(sizes) > 0, "image-size-invalid",
          "cannot be: each size must be positive");
  std::int64_t levels = kind == ImageKind::D2Mipmapped ? sizes[2] : 1;
  if (levels > 1) {
    int most = std::bit_width<std::uint64_t>(std::max(sizes[0], sizes[1]));
    require(levels <= most, "image-size-invalid", "can have at most ", most,
            " levels");
  }
  require(!level || (*level >= 0 && *level < levels), "image-level-missing",
          "has no level ", level.value_or(0));

  // A double is exact as far as matters, and does not overflow.
  double total = 0;
  double wanted = 0;
  for (std::int64_t each = 0; each < levels; ++each) {
    double count = format.channels();
    for (std::int64_t size : sizes | std::views::take(rankOf(kind)))
      count *= static_cast<double>(std::max<std::int64_t>(size >> each, 1));
    total += count;
    wanted += level.value_or(each) == each ? count : 0;
  }
  require(total <= INT32_MAX, "image-too-large", "has more than ", INT32_MAX,
          " channels in all");
  return static_cast<std::size_t>(wanted);
}

std::vector<std::int64_t> ImageShape::arrayShape(std::int64_t level) const {
  length(level);
  std::vector<std::int64_t> dimensions{format.channels()};
  for (std::int64_t size : sizes | std::views::take(rankOf(kind)))
    dimensions.insert(dimensions.begin(),
                      std::max<std::int64_t>(size >> level, 1));
  return dimensions;
}

ImageShape ImageShape::ofArray(ImageKind kind, ChannelType type,
                               const std::vector<std::int64_t> &dimensions) {
  std::size_t rank = rankOf(kind);
  std::int64_t channels = dimensions.size() == rank       ? 1
                          : dimensions.size() == rank + 1 ? dimensions.back()
                                                          : 0;
  if (channels != 1 && channels != 2 && channels != 4) {
    std::vector<std::string_view> axes = axesOf(kind);
    axes.resize(rank);
    std::ranges::reverse(axes);
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "image-data-mismatch",
                 .summary = concat("a ", nameOf(kind),
                                   " image needs the shape (", join(axes, ", "),
                                   ", channels) with 1, 2 or 4 "
                                   "channels, but the array has (",
                                   join(dimensions, ", "), ")"),
                 .help = channels == 3 ? "add an alpha channel" : ""});
  }
  ImageShape shape{kind, {static_cast<ChannelOrder>(channels / 2), type}};
  shape.sizes.assign(dimensions.rend() - rank, dimensions.rend());
  shape.sizes.resize(axesOf(kind).size(), 1);
  shape.length();
  return shape;
}

Sampler parseSampler(std::string_view text) {
  std::optional<Sampler::Filter> filter;
  std::optional<Sampler::Addressing> addressing;
  bool normalized = false;
  std::string words = lowerCase(text);
  std::erase(words, ' ');
  for (auto part : std::views::split(words, ',')) {
    std::string_view word(part.begin(), part.end());
    auto fills = [&]<typename Enum>(std::optional<Enum> &choice) {
      return !choice && (choice = parseEnum<Enum>(word));
    };
    if (word == "normalized")
      normalized = true;
    else if (!fills(filter) && !fills(addressing))
      throw Error(
          {.kind = ErrorKind::Invocation,
           .blocker = "sampler-invalid",
           .summary =
               concat("'", word, "' has no place in the sampler '", text, "'"),
           .help = concat("give at most one of ",
                          join(enumNames<Sampler::Filter>, ", "), "; one of ",
                          join(enumNames<Sampler::Addressing>, ", "),
                          "; and normalized")});
  }
  return {filter.value_or(Sampler().filter),
          addressing.value_or(Sampler().addressing), normalized};
}

} // namespace jtg
