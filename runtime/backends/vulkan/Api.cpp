#include "runtime/backends/vulkan/Api.h"

#include "runtime/backends/common/DriverError.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

namespace jtg::vulkan {

Api::Api() {
  backend::SharedLibrary loader(platform::vulkanLibrary.file,
                                platform::vulkanLibrary.help);
#define JTG_LOAD(name) loader.require(name, #name);
  JTG_VULKAN_FUNCTIONS(JTG_LOAD)
#undef JTG_LOAD
}

static std::string nameOf(VkResult result) {
#define JTG_NAME(name)                                                         \
  case name:                                                                   \
    return #name
  switch (result) {
    JTG_NAME(VK_ERROR_DEVICE_LOST);
    JTG_NAME(VK_ERROR_EXTENSION_NOT_PRESENT);
    JTG_NAME(VK_ERROR_FEATURE_NOT_PRESENT);
    JTG_NAME(VK_ERROR_INCOMPATIBLE_DRIVER);
    JTG_NAME(VK_ERROR_INITIALIZATION_FAILED);
    JTG_NAME(VK_ERROR_LAYER_NOT_PRESENT);
    JTG_NAME(VK_ERROR_MEMORY_MAP_FAILED);
    JTG_NAME(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    JTG_NAME(VK_ERROR_OUT_OF_HOST_MEMORY);
    JTG_NAME(VK_ERROR_TOO_MANY_OBJECTS);
    JTG_NAME(VK_ERROR_UNKNOWN);
  default:
    return concat("VkResult ", static_cast<int>(result));
  }
#undef JTG_NAME
}

static backend::Trouble troubleOf(VkResult result) {
  using enum backend::Trouble;
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY ||
      result == VK_ERROR_OUT_OF_HOST_MEMORY ||
      result == VK_ERROR_TOO_MANY_OBJECTS)
    return OutOfMemory;
  return result == VK_ERROR_DEVICE_LOST ? DeviceLost : Other;
}

void check(VkResult result, const char *what, ErrorKind kind) {
  if (result != VK_SUCCESS)
    throw backend::driverError(
        troubleOf(result),
        {.kind = kind,
         .blocker = "vulkan-driver-error",
         .summary = concat("Vulkan could not ", what),
         .help = result == VK_ERROR_INCOMPATIBLE_DRIVER
                     ? "install a Vulkan driver for your device, or Mesa's "
                       "lavapipe (mesa-vulkan-drivers)"
                     : "",
         .cause = nameOf(result)});
}

} // namespace jtg::vulkan
