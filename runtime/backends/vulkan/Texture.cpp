#include "runtime/backends/vulkan/Texture.h"

#include "protocol/VulkanConvention.h"
#include "runtime/support/Text.h"

#include <cstring>

namespace jtg::vulkan {

constexpr VkImageSubresourceRange wholeImage{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0,
                                             1};

static VkFormat formatOf(const Connection &connection,
                         const backend::TextureShape &shape) {
  constexpr std::array bytes{VK_FORMAT_R8_UINT, VK_FORMAT_R8G8_UINT,
                             VK_FORMAT_R8G8B8A8_UINT};
  constexpr std::array ints{VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT,
                            VK_FORMAT_R32G32B32A32_UINT};
  VkFormat format =
      (shape.channelBytes == 1 ? bytes : ints)[shape.channels / 2];
  VkFormatProperties properties;
  connection.api.vkGetPhysicalDeviceFormatProperties(connection.hardware.handle,
                                                     format, &properties);
  if (!(properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT))
    throw Error(
        {.kind = ErrorKind::Capability,
         .blocker = "image-format-unsupported",
         .summary = concat("the device has no images of ", shape.channels,
                           " channels of ", 8 * shape.channelBytes, " bits"),
         .help = "use an RGBA format"});
  return format;
}

Texture::Texture(const Connection &connection, Queue &queue,
                 const backend::TextureShape &shape)
    : connection(connection), queue(queue) {
  const Api &api = connection.api;
  VkDevice device = connection.device;
  VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = shape.isVolume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
      .format = formatOf(connection, shape),
      .extent = {shape.size[0], shape.size[1], shape.size[2]},
      .mipLevels = 1,
      .arrayLayers = 1,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
               VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
               VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  check(api.vkCreateImage(device, &info, nullptr,
                          image.receive(device, api.vkDestroyImage)),
        "create an image");
  VkMemoryRequirements requirements;
  api.vkGetImageMemoryRequirements(device, image.get(), &requirements);
  VkDeviceMemory block =
      memory.emplace(connection, requirements, Place::Device).get();
  check(api.vkBindImageMemory(device, image.get(), block, 0),
        "give an image its memory");
  VkImageViewCreateInfo viewInfo{
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = image.get(),
      .viewType =
          shape.isVolume ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D,
      .format = info.format,
      .subresourceRange = wholeImage};
  check(api.vkCreateImageView(device, &viewInfo, nullptr,
                              view.receive(device, api.vkDestroyImageView)),
        "create an image view");

  VkImageMemoryBarrier toGeneral{.sType =
                                     VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                 .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                 .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .image = image.get(),
                                 .subresourceRange = wholeImage};
  api.vkCmdPipelineBarrier(queue.record(), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                           VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                           nullptr, 1, &toGeneral);
  queue.finish();
}

backend::Extent Texture::maxSize(const Hardware &hardware, bool isVolume) {
  if (!hardware.hasImages())
    throw backend::noImages("it lacks VK_KHR_push_descriptor or "
                            "shaderStorageImageWriteWithoutFormat");
  const VkPhysicalDeviceLimits &limits = hardware.properties.limits;
  std::uint32_t most =
      isVolume ? limits.maxImageDimension3D : limits.maxImageDimension2D;
  return {most, most, isVolume ? most : 1};
}

static VkBufferImageCopy regionOf(const backend::Box &box) {
  auto at = [&](std::size_t axis) {
    return static_cast<std::int32_t>(box.origin[axis]);
  };
  return {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
          .imageOffset = {at(0), at(1), at(2)},
          .imageExtent = {box.size[0], box.size[1], box.size[2]}};
}

void Texture::upload(const backend::Box &to, std::span<const std::byte> from) {
  Buffer staging(connection, from.size(), Place::Host);
  std::memcpy(staging.host, from.data(), from.size());
  VkBufferImageCopy region = regionOf(to);
  connection.api.vkCmdCopyBufferToImage(queue.record(), staging.handle(),
                                        image.get(), VK_IMAGE_LAYOUT_GENERAL, 1,
                                        &region);
  queue.finish();
}

void Texture::download(const backend::Box &from, std::span<std::byte> to) {
  Buffer staging(connection, to.size(), Place::Host);
  VkBufferImageCopy region = regionOf(from);
  connection.api.vkCmdCopyImageToBuffer(queue.record(), image.get(),
                                        VK_IMAGE_LAYOUT_GENERAL,
                                        staging.handle(), 1, &region);
  queue.finish();
  std::memcpy(to.data(), staging.host, to.size());
}

static VkDescriptorType descriptorFor(bool isWritten) {
  return isWritten ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                   : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

PipelineLayout::PipelineLayout(const Connection &connection,
                               const KernelInfo &kernel)
    : connection(connection) {
  const Api &api = connection.api;
  VkDevice device = connection.device;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (std::uint32_t i = 0; i < kernel.parameters.size(); ++i)
    if (kernel.parameters[i].image && connection.hardware.hasImages())
      bindings.push_back({i, descriptorFor(kernel.parameters[i].written), 1,
                          VK_SHADER_STAGE_COMPUTE_BIT});
  VkDescriptorSetLayoutCreateInfo setInfo{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
      .bindingCount = static_cast<std::uint32_t>(bindings.size()),
      .pBindings = bindings.data()};
  if (!bindings.empty())
    check(api.vkCreateDescriptorSetLayout(
              device, &setInfo, nullptr,
              images.receive(device, api.vkDestroyDescriptorSetLayout)),
          "create a descriptor set layout");

  VkDescriptorSetLayout set = images.get();
  VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, pushConstantBytes};
  VkPipelineLayoutCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = set ? 1U : 0U,
      .pSetLayouts = &set,
      .pushConstantRangeCount = 1,
      .pPushConstantRanges = &range};
  check(api.vkCreatePipelineLayout(
            device, &info, nullptr,
            layout.receive(device, api.vkDestroyPipelineLayout)),
        "create a pipeline layout");
}

void PipelineLayout::pushImages(
    VkCommandBuffer commands, const Entry &entry,
    std::span<const backend::Argument> arguments) const {
  if (!images.get())
    return;
  // One call, since a driver may forget the descriptors of an earlier one.
  std::array<VkDescriptorImageInfo, maxImages> descriptors{};
  std::array<VkWriteDescriptorSet, maxImages> writes;
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].kind != backend::Argument::Kind::Texture)
      continue;
    descriptors.at(count) =
        static_cast<const Texture &>(*arguments[i].memory).descriptor();
    writes[count] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstBinding = entry.slots[i].index,
                     .descriptorCount = 1,
                     .descriptorType = descriptorFor(arguments[i].isWritten),
                     .pImageInfo = &descriptors[count]};
    ++count;
  }
  if (count != 0)
    connection.pushDescriptors(commands, VK_PIPELINE_BIND_POINT_COMPUTE, get(),
                               0, count, writes.data());
}

} // namespace jtg::vulkan
