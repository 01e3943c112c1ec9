// The images of a launch.

#include "runtime/launch/PreparedLaunch.h"
#include "runtime/support/Text.h"

#include <algorithm>

namespace jtg::detail {

static void requireSuits(const ImageShape &shape, const Parameter &parameter) {
  const auto &[kind, types] = *parameter.image;
  if (shape.kind != kind)
    refuse(parameter, "argument-type-mismatch",
           concat("is a ", nameOf(kind), " image, but was given a ",
                  nameOf(shape)));
  auto name = [](ChannelType type) { return nameOf(type); };
  if (!types.empty() && std::ranges::count(types, shape.format.type) == 0)
    refuse(parameter, "image-format-mismatch",
           concat("needs channels of ", join(types, " or ", name),
                  ", but was given a ", nameOf(shape)));
}

static bool overlap(const HostArray &a, const HostArray &b) {
  return std::less()(a.data, b.data + b.bytes().size()) &&
         std::less()(b.data, a.data + a.bytes().size());
}

void PreparedLaunch::takeImage(std::uint32_t index, const Argument &argument) {
  const Parameter &parameter = kernel.parameters[index];
  BoundImage &image = images[index];
  if (const auto *host = std::get_if<HostImage>(&argument)) {
    requireSuits(host->shape, parameter);
    if (parameter.written && !host->texels.writable)
      refuse(parameter, "argument-not-writable",
             "is written by the kernel, but was given a const array");
    // A texture of the launch's own serves again for an image of its shape.
    if (!image.host || image.memory->shape != host->shape)
      image.memory =
          std::make_shared<ImageMemory>(loaded->session, host->shape);
    image.memory->requireFit(host->texels);
    image.host = host->texels;
  } else {
    image = {std::get<Image>(argument).memory};
    if (!image.memory->allocation)
      refuse(parameter, "image-closed", "was given an image that is closed");
    if (image.memory->session.get() != &session)
      refuse(parameter, "image-of-other-context",
             "was given an image of another context");
    requireSuits(image.memory->shape, parameter);
  }
  buffers[index] = image.memory->allocation;
  facts.bindings[index] = {.memory = buffers[index]->memory.get(),
                           .image = &image.memory->shape};

  for (const auto &[earlier, other] : images) {
    const Parameter &peer = kernel.parameters[earlier];
    if (earlier < index && (parameter.written || peer.written) &&
        (image.host && other.host ? overlap(*image.host, *other.host)
                                  : image.memory == other.memory))
      refuse(parameter, "argument-overlaps",
             concat("was given the same image as '", peer.name,
                    "', and the kernel writes to it"));
  }
}

void PreparedLaunch::requireImagesReady(bool hostImagesAllowed) const {
  for (const auto &[index, image] : images) {
    if (!image.memory->allocation)
      refuse(kernel.parameters[index], "image-closed",
             "has an image that is closed");
    if (image.host && !hostImagesAllowed)
      refuse(kernel.parameters[index], "submit-needs-buffers",
             "is an image on the host, which submit cannot take");
  }
}

void PreparedLaunch::uploadImages() const {
  for (const auto &[index, image] : images)
    if (image.host)
      image.memory->upload(*image.host);
}

void PreparedLaunch::downloadImages() const {
  for (const auto &[index, image] : images)
    if (image.host && kernel.parameters[index].written)
      image.memory->download(*image.host);
}

std::int64_t PreparedLaunch::propertyOf(const Slot &slot) const {
  constexpr std::array channelOrderCodes{0x10B0, 0x10B2, 0x10B5, 0x10BD};
  const auto &[kind, format, sizes] = *facts.bindings[slot.index].image;
  if (slot.kind == Slot::Kind::ChannelOrder)
    return channelOrderCodes[static_cast<std::size_t>(format.order)];
  if (slot.kind == Slot::Kind::ChannelType)
    return channelTypeCodes[static_cast<std::size_t>(format.type)];
  std::size_t axis = static_cast<std::size_t>(slot.kind) -
                     static_cast<std::size_t>(Slot::Kind::Width);
  return axis < sizes.size() ? sizes[axis] : 1;
}

} // namespace jtg::detail
