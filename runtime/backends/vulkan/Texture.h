// Textures, as Vulkan images, and the descriptors that give them to a kernel.

#ifndef JTG_RUNTIME_BACKENDS_VULKAN_TEXTURE_H
#define JTG_RUNTIME_BACKENDS_VULKAN_TEXTURE_H

#include "runtime/backends/vulkan/Queue.h"

namespace jtg::vulkan {

/// It is always in the general layout.
class Texture final : public backend::Texture {
public:
  Texture(const Connection &connection, Queue &queue,
          const backend::TextureShape &shape);

  static backend::Extent maxSize(const Hardware &hardware, bool isVolume);
  void upload(const backend::Box &to, std::span<const std::byte> from) override;
  void download(const backend::Box &from, std::span<std::byte> to) override;

  VkDescriptorImageInfo descriptor() const {
    return {.imageView = view.get(), .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  }

private:
  const Connection &connection;
  Queue &queue;
  std::optional<Allocation> memory;
  Owned<VkImage> image;
  Owned<VkImageView> view;
};

/// The push constants, and a pushed descriptor for each image of a kernel.
class PipelineLayout {
public:
  PipelineLayout(const Connection &connection, const KernelInfo &kernel);

  VkPipelineLayout get() const { return layout.get(); }
  /// Takes the textures among the arguments of `entry`.
  void pushImages(VkCommandBuffer commands, const Entry &entry,
                  std::span<const backend::Argument> arguments) const;

private:
  const Connection &connection;
  Owned<VkDescriptorSetLayout> images;
  Owned<VkPipelineLayout> layout;
};

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_TEXTURE_H
